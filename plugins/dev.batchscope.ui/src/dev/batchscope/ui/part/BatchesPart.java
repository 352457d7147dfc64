package dev.batchscope.ui.part;

import dev.batchscope.core.Top;
import dev.batchscope.core.browse.Listings;
import dev.batchscope.core.model.Batches;
import dev.batchscope.core.model.Limit;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.Ref;
import dev.batchscope.core.service.Arguments;
import dev.batchscope.core.service.Query;
import dev.batchscope.core.service.Services;
import dev.batchscope.ui.model.Analyzed;
import dev.batchscope.ui.model.OpenCase;
import dev.batchscope.ui.model.Tasks;
import dev.batchscope.ui.widget.ChartView;
import dev.batchscope.ui.widget.LogChoice;
import dev.batchscope.ui.widget.PagedTable;
import dev.batchscope.ui.widget.ValueTree;
import dev.batchscope.ui.widget.Widgets;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;

/** A log's size chart, its batches, the selected batch's records and one record decoded. */
public final class BatchesPart {
  private final OpenCase model;
  private final Tasks tasks;
  private final LogChoice log;
  private final ChartView chart;
  private final PagedTable batches;
  private final Button largestFirst;
  private final PagedTable records;
  private final ValueTree record;
  private final Services services;
  private final Composite actions;
  private long selectedPosition = -1;

  /** The record to select once its batch is shown. */
  private Place wanted = Place.START;

  private record Place(long batch, long placeInBatch, Ref record) {
    static final Place START = new Place(0, 0, Ref.NONE);
  }

  @Inject
  public BatchesPart(Composite parent, OpenCase model, Tasks tasks, Services services) {
    this.services = services;
    this.model = model;
    this.tasks = tasks;
    Composite page = Widgets.grid(parent, 1, 8);
    SashForm columns = Widgets.filling(Widgets.split(page, SWT.HORIZONTAL));
    Composite left = Widgets.grid(columns, 1, 0);
    Composite choices = Widgets.grid(left, 2, 0);
    log = new LogChoice(choices, "batches.log", () -> showLog(Place.START));
    largestFirst = Widgets.named(new Button(choices, SWT.CHECK), "batches.largestFirst");
    largestFirst.setText("Largest first");
    largestFirst.addListener(SWT.Selection, event -> showLog(Place.START));
    SashForm overview = Widgets.filling(Widgets.split(left, SWT.VERTICAL));
    chart = new ChartView(overview, "batches.chart", this::reveal);
    batches = new PagedTable(overview, "batches", tasks, model::report);
    overview.setWeights(45, 55);
    SashForm detail = Widgets.split(columns, SWT.VERTICAL);
    records = new PagedTable(detail, "records", tasks, model::report);
    Composite inspector = Widgets.grid(detail, 1, 0);
    record = new ValueTree(inspector, "record");
    Widgets.filling(record.control());
    actions = Widgets.grid(inspector, Math.max(1, services.queries().size()), 0);
    detail.setWeights(45, 55);
    columns.setWeights(52, 48);
    batches.table().onSelect(row -> showBatch(((Ref.ToBatch) row.ref()).batch()));
    records.table().onSelect(row -> showRecord(((Ref.ToRecord) row.ref()).position()));
    model.watchCase(
        page,
        () -> {
          log.offer(model.current().map(analyzed -> analyzed.opened().logs()).orElse(List.of()));
          showLog(Place.START);
        });
  }

  /** Goes to a batch or a record. */
  void reveal(Ref ref) {
    if (ref instanceof Ref.ToBatch batch) {
      goTo(batch.log(), new Place(batch.batch(), 0, Ref.NONE));
    } else if (ref instanceof Ref.ToRecord target) {
      Log holder = model.current().orElseThrow().opened().log(target.log());
      tasks.run(
          this,
          progress -> {
            long row = Math.max(0, holder.records().rowAtOrBefore(target.position()));
            long batch = holder.batches().ofRow(row);
            return new Place(batch, row - holder.batches().firstRow(batch), ref);
          },
          place -> goTo(target.log(), place),
          model::report);
    }
  }

  private void goTo(String logName, Place place) {
    log.choose(logName);
    largestFirst.setSelection(false);
    showLog(place);
  }

  private void showLog(Place place) {
    wanted = place;
    batches.clear();
    records.clear();
    tasks.cancel(record);
    record.show(Value.nil());
    Optional<Log> chosen = log.chosen();
    offerActions(chosen);
    chart.explain(
        model.current().isEmpty()
            ? "Open an input to see its batches."
            : chosen.isEmpty() ? "The input holds no log." : "The log holds no batch.");
    chosen.ifPresent(
        shown -> {
          Analyzed analyzed = model.current().orElseThrow();
          analyzed.result().charts().stream()
              .filter(one -> one.id().equals("batch-sizes/" + shown.name()))
              .findFirst()
              .ifPresent(chart::show);
          Limit limit = analyzed.options().limitOf(shown);
          long count = shown.batches().count();
          if (largestFirst.getSelection()) {
            batches.show(
                "Largest batches",
                Math.min(count, PagedTable.PAGE_ROWS),
                (from, to, progress) ->
                    Listings.batches(shown, limit)
                        .of(
                            Top.rows(
                                count, PagedTable.PAGE_ROWS, shown.batches()::charged, progress)),
                0,
                Ref.NONE);
          } else {
            batches.show(
                "Batches",
                count,
                (from, to, progress) -> Listings.batches(shown, limit).of(numbers(from, to)),
                place.batch(),
                new Ref.ToBatch(shown.name(), place.batch()));
          }
        });
  }

  private void showBatch(long batch) {
    Log shown = log.chosen().orElseThrow();
    Batches all = shown.batches();
    long first = all.firstRow(batch);
    Place place = wanted.batch() == batch ? wanted : Place.START;
    records.show(
        "Records of batch " + (batch + 1),
        all.records(batch),
        (from, to, progress) -> Listings.records(shown).of(numbers(first + from, first + to)),
        place.placeInBatch(),
        place.record());
  }

  private void offerActions(Optional<Log> chosen) {
    selectedPosition = -1;
    Stream.of(actions.getChildren()).forEach(Control::dispose);
    for (Query query : services.queries()) {
      if (query instanceof Query.OnLog onLog) {
        chosen
            .flatMap(onLog::recordAction)
            .ifPresent(
                action ->
                    Widgets.button(
                        actions,
                        "record." + query.name(),
                        action.label(),
                        () -> ask(onLog, action)));
      }
    }
    Widgets.show(actions, actions.getChildren().length > 0);
  }

  private void ask(Query.OnLog query, Query.RecordAction action) {
    Analyzed analyzed = model.current().orElseThrow();
    Log shown = log.chosen().orElseThrow();
    Arguments arguments =
        Arguments.NONE.with(action.position().name(), Long.toString(selectedPosition));
    if (selectedPosition >= 0) {
      tasks.run(
          query,
          progress -> query.run(analyzed.opened(), shown, arguments, analyzed.options(), progress),
          result ->
              ResultWindow.open(actions.getShell(), model, action.label(), result, this::reveal),
          model::report);
    }
  }

  private void showRecord(long position) {
    selectedPosition = position;
    Log shown = log.chosen().orElseThrow();
    tasks.run(
        record,
        progress -> shown.decode(shown.records().rowOf(position)),
        record::show,
        model::report);
  }

  private static List<Long> numbers(long from, long to) {
    return LongStream.range(from, to).boxed().toList();
  }

  @Focus
  void focus() {
    batches.table().control().setFocus();
  }
}
