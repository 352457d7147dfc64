package dev.batchscope.ui.view.sql;

import dev.batchscope.core.Words;
import dev.batchscope.core.app.Sql;
import dev.batchscope.core.io.OutputFiles;
import dev.batchscope.core.result.Table;
import dev.batchscope.core.sql.SavedQuery;
import dev.batchscope.report.RowFormat;
import dev.batchscope.report.chart.ResultChart;
import dev.batchscope.ui.model.OpenCase;
import dev.batchscope.ui.model.Scope;
import dev.batchscope.ui.view.Destination;
import dev.batchscope.ui.view.Place;
import dev.batchscope.ui.view.ViewSite;
import dev.batchscope.ui.widget.PictureView;
import dev.batchscope.ui.widget.Widgets;
import dev.batchscope.ui.widget.grid.TableView;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.jface.resource.JFaceResources;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.CTabFolder;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Text;

/** A query on the left of its tables and of useful queries, with its result below. */
public final class SqlPart implements Destination {
  private static final int MAX_ROWS = 10_000;
  private static final int TITLE_PIXELS = 100;
  private static final int BAR_PIXELS = 20;

  private record Shown(String sql, Table table, long count, List<String> caveats, long millis) {}

  private final ViewSite site;
  private final Text editor;
  private final Text name;
  private final Label status;
  private final Label problem;
  private final Button stop;
  private final SqlShelf shelf;
  private final TableView table;
  private final PictureView chart;
  private final Button export;
  private Optional<Shown> latest = Optional.empty();

  @Inject
  public SqlPart(ViewSite site) {
    this.site = site;
    SashForm rows = Widgets.filling(Widgets.split(site.page(), SWT.VERTICAL));
    SashForm top = Widgets.split(rows, SWT.HORIZONTAL);
    Composite left = Widgets.grid(top, 1, 0);
    editor =
        Widgets.filling(
            Widgets.named(
                new Text(left, SWT.MULTI | SWT.BORDER | SWT.V_SCROLL | SWT.WRAP), "sql.editor"));
    editor.setFont(JFaceResources.getTextFont());
    editor.addListener(SWT.Traverse, event -> event.doit |= event.detail == SWT.TRAVERSE_TAB_NEXT);
    editor.addListener(
        SWT.KeyDown,
        event -> {
          if ((event.keyCode == SWT.CR || event.keyCode == SWT.KEYPAD_CR)
              && (event.stateMask & SWT.MOD1) != 0) {
            event.doit = false;
            run();
          }
        });
    Composite buttons = Widgets.wide(Widgets.grid(left, 4, 0));
    Widgets.button(buttons, "sql.run", "Run", this::run).setToolTipText("Ctrl+Enter");
    stop = Widgets.button(buttons, "sql.stop", "Stop", () -> fail("The query was stopped."));
    name = Widgets.field(buttons, "sql.name", "A name to keep it under", typed -> keep());
    Widgets.button(buttons, "sql.keep", "Keep", this::keep)
        .setToolTipText("It is saved with the case. An empty query removes the name.");
    shelf =
        new SqlShelf(
            top,
            site,
            this::open,
            text -> {
              editor.insert(text);
              editor.setFocus();
            });
    Composite below = Widgets.grid(rows, 1, 0);
    problem = Widgets.problem(below, "sql.problem");
    CTabFolder tabs = Widgets.filling(Widgets.tabs(below));
    table = new TableView(tabs, "sql.result", site);
    table.forgetHiddenColumns();
    chart = new PictureView(tabs, "sql.chart", site);
    Widgets.tab(tabs, "Result", table.control());
    Widgets.tab(tabs, "Chart", chart.control());
    tabs.setSelection(0);
    chart.control().addListener(SWT.Resize, event -> draw());
    Composite footer = Widgets.wide(Widgets.grid(below, 2, 0));
    status = Widgets.wide(Widgets.named(Widgets.label(footer, "quiet", ""), "sql.status"));
    export = Widgets.button(footer, "sql.export", "Export All Rows…", this::export);
    site.keep(rows, "sql", 42, 58);
    site.keep(top, "sql.top", 56, 44);
    site.followCase(() -> fail(""));
  }

  private void open(SavedQuery query) {
    if (!editor.getText().isBlank()) {
      shelf.remember(editor.getText());
    }
    editor.setText(query.sql());
    name.setText(site.workbench().openCase().setup().queries().contains(query) ? query.name() : "");
    run();
  }

  private void run() {
    String sql = editor.getText();
    fail("");
    site.analyzed()
        .ifPresent(
            analyzed -> {
              stop.setEnabled(true);
              table.explain("Running…");
              site.tasks()
                  .run(
                      this,
                      progress -> {
                        long start = System.nanoTime();
                        return new Sql(site.services())
                            .run(
                                sql,
                                analyzed.opened(),
                                analyzed.options(),
                                progress,
                                answer ->
                                    new Shown(
                                        sql,
                                        new Table(
                                            "result",
                                            "Result",
                                            "",
                                            answer.headings(),
                                            answer.rows().limit(MAX_ROWS).toList()),
                                        answer.count(),
                                        answer.caveats(),
                                        (System.nanoTime() - start) / 1_000_000));
                      },
                      shown -> {
                        shelf.remember(sql);
                        show(shown);
                      },
                      this::fail);
            });
  }

  private void show(Shown shown) {
    stop.setEnabled(false);
    export.setEnabled(true);
    latest = Optional.of(shown);
    draw();
    boolean isCut = shown.count() > MAX_ROWS;
    if (isCut) {
      table.showFirstRows(
          shown.table(),
          this::export,
          order ->
              site.workbench()
                  .openCase()
                  .confirm("These are only the first rows. ORDER BY sorts them all."));
    } else {
      table.show(shown.table());
    }
    Widgets.say(
        status,
        (isCut ? "The first " + Words.number(MAX_ROWS) + " of " : "")
            + Words.count(shown.count(), "row")
            + " in "
            + Words.duration((double) shown.millis())
            + ". "
            + (site.workbench().scope().choice().equals(Scope.Choice.ALL)
                ? ""
                : "A query covers all logs and all their time. ")
            + String.join(" ", shown.caveats()));
  }

  private void draw() {
    int bars = Math.max(1, (chart.control().getSize().y - TITLE_PIXELS) / BAR_PIXELS);
    latest.ifPresent(
        shown ->
            ResultChart.of(shown.table(), bars)
                .ifPresentOrElse(
                    chart::show,
                    () ->
                        chart.explain(
                            "A chart needs a first column of names, times or numbers, and a further one of numbers.")));
  }

  /** Ends the query and empties the result, so that no old rows stand beside an error. */
  private void fail(String reason) {
    site.tasks().cancel(this);
    stop.setEnabled(false);
    export.setEnabled(false);
    latest = Optional.empty();
    Widgets.say(problem, reason);
    status.setText("");
    String hint =
        site.analyzed().isEmpty()
            ? "Open an input to ask about it."
            : reason.isEmpty()
                ? "Write a query and press Ctrl+Enter, or click a question on the right."
                : "There is no result.";
    table.explain(hint);
    chart.explain(hint);
  }

  private void keep() {
    OpenCase model = site.workbench().openCase();
    String title = name.getText().strip();
    if (title.isEmpty() || model.current().isEmpty()) {
      model.confirm(title.isEmpty() ? "First give the query a name." : "First open a case.");
      return;
    }
    model.setQueries(
        Stream.concat(
                model.setup().queries().stream().filter(query -> !query.name().equals(title)),
                Stream.of(new SavedQuery(title, editor.getText()))
                    .filter(query -> !query.sql().isBlank()))
            .toList());
    model.confirm(
        editor.getText().isBlank()
            ? "The query is removed."
            : "The query will be saved with the case.");
    shelf.refresh();
  }

  /** It runs the query of the shown result again, whatever has been typed since. */
  private void export() {
    String sql = latest.orElseThrow().sql();
    site.analyzed()
        .ifPresent(
            analyzed ->
                site.export(
                    "Export the whole result",
                    "result.csv",
                    (file, progress) ->
                        new Sql(site.services())
                            .run(
                                sql,
                                analyzed.opened(),
                                analyzed.options(),
                                progress,
                                answer -> {
                                  OutputFiles.replace(
                                      file,
                                      out ->
                                          RowFormat.CSV.write(
                                              answer.headings(), answer.rows(), out));
                                  return answer.count();
                                })));
  }

  @Override
  public void go(Place place) {
    if (place instanceof Place.Typed typed) {
      open(new SavedQuery("", typed.text()));
    }
  }

  @Focus
  void focus() {
    editor.setFocus();
  }
}
