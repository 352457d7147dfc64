package dev.batchscope.ui.view.outline;

import dev.batchscope.core.Words;
import dev.batchscope.core.browse.LineListing;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Store;
import dev.batchscope.core.result.Check;
import dev.batchscope.core.result.Finding;
import dev.batchscope.core.result.Ref;
import dev.batchscope.core.result.Result;
import dev.batchscope.core.result.Severity;
import dev.batchscope.core.result.Table;
import dev.batchscope.core.result.Topic;
import dev.batchscope.report.CheckTables;
import dev.batchscope.report.text.Cells;
import dev.batchscope.ui.model.Analyzed;
import dev.batchscope.ui.view.Navigation;
import dev.batchscope.ui.view.Place;
import dev.batchscope.ui.view.View;
import dev.batchscope.ui.view.ViewSite;
import dev.batchscope.ui.view.entities.ListPart;
import dev.batchscope.ui.widget.Card;
import dev.batchscope.ui.widget.CardList;
import dev.batchscope.ui.widget.Widgets;
import jakarta.inject.Inject;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.swt.layout.GridLayout;
import org.eclipse.swt.widgets.Composite;

/** What this case has, with counts. A click or Enter shows it. */
public final class OutlinePart {
  private final ViewSite site;
  private final CardList<Entry> list;

  /** {@code list} is the id of a list of entities or of a table, or empty. */
  private record Entry(View view, String list, Card card) {}

  @Inject
  public OutlinePart(ViewSite site) {
    this.site = site;
    Composite page = site.page();
    ((GridLayout) page.getLayout()).marginWidth = 3;
    list = new CardList<>(page, "outline", site);
    list.onFollow(
        entry ->
            site.navigation()
                .go(
                    entry.view(),
                    entry.list().isEmpty()
                        ? Place.ANY
                        : new Place.At(
                            entry.view() == View.TABLES
                                ? new Ref.ToTable(entry.list())
                                : new Ref.ToListing(entry.list(), "", ""))));
    site.followCase(
        () -> {
          list.show(
              site.analyzed()
                  .map(this::entriesOf)
                  .orElseGet(
                      () ->
                          List.of(
                              new Entry(
                                  View.SUMMARY, "", Card.of(View.SUMMARY.id(), "Welcome", "")),
                              entry(View.FIT, ""),
                              entry(View.MANUAL, ""))),
              Entry::card,
              "");
          markCurrent();
        });
    Widgets.watch(page, site.navigation().moved, this::markCurrent);
  }

  private void markCurrent() {
    Navigation navigation = site.navigation();
    Place place = navigation.destination().place();
    String shownList =
        place instanceof ListPart.InList own
            ? own.list()
            : place instanceof Place.At at
                    && at.ref() instanceof Ref.ToTable table
                    && navigation.current() == View.TABLES
                    && site.analyzed()
                        .filter(one -> one.result().topicOf(table.id()) == Topic.INVENTORY)
                        .isPresent()
                ? table.id()
                : "";
    list.mark(entry -> entry.view() == navigation.current() && entry.list().equals(shownList));
  }

  private Entry entry(View view, String count) {
    return new Entry(
        view, "", Card.of(view.id(), site.navigation().partOf(view).getLabel(), count));
  }

  /** It is left out where there is nothing to count. */
  private Stream<Entry> counted(View view, long count) {
    return count == 0 ? Stream.empty() : Stream.of(entry(view, shortly(count)));
  }

  private static Stream<Entry> heading(String title) {
    return Stream.of(new Entry(View.OUTLINE, "", Card.heading(title)));
  }

  private static String shortly(long count) {
    return count < 1_000_000
        ? Words.number(count)
        : String.format(Locale.ROOT, "%.1f M", count / 1e6);
  }

  private List<Entry> entriesOf(Analyzed analyzed) {
    Result result = analyzed.result();
    Case opened = analyzed.opened();
    boolean hasLogs = !opened.logs().isEmpty();
    Optional<Table> streams = result.table(View.STREAMS_TABLE);
    String worst =
        result.findings().stream()
            .map(Finding::severity)
            .max(Comparator.naturalOrder())
            .map(Severity::label)
            .orElse(View.FINDINGS.id());
    return Stream.of(
            Stream.of(
                new Entry(View.SUMMARY, "", Card.of(View.SUMMARY.id(), "Summary", "")),
                new Entry(
                    View.FINDINGS,
                    "",
                    Card.of(worst, "Findings", Words.number(result.findings().size()))),
                entry(
                    View.CHECKS,
                    CheckTables.passedIds(result)
                        + " of "
                        + result.checks().stream().map(Check::id).distinct().count())),
            analyzed.lists().stream()
                .map(
                    one ->
                        new Entry(
                            View.LIST,
                            one.id(),
                            Card.of(one.id(), one.title(), countOf(one.id(), result)))),
            inventory(result),
            streams.stream().map(table -> entry(View.STREAMS, countOf("jobStreams", result))),
            Stream.of(entry(View.SIZES, ""))
                .filter(unused -> hasLogs || !opened.stores().isEmpty()),
            Stream.of(
                    entry(
                        View.DUPLICATES,
                        Words.number(
                            result
                                .table("duplicatesByName")
                                .map(table -> table.rows().size())
                                .orElse(0))))
                .filter(unused -> hasLogs || !opened.stores().isEmpty()),
            counted(
                View.STATE,
                opened.newestStores().stream()
                    .mapToLong(store -> store.total(Store.Family::keys))
                    .sum()),
            heading("Explore"),
            Stream.of(entry(View.TIMELINE, ""))
                .filter(unused -> hasLogs || !opened.textLogs().isEmpty()),
            counted(
                View.BATCHES, opened.logs().stream().mapToLong(log -> log.batches().count()).sum()),
            counted(
                View.RECORDS, opened.logs().stream().mapToLong(log -> log.records().count()).sum()),
            counted(View.LINES, new LineListing(opened).count()),
            counted(
                View.SETTINGS,
                result.table("settings").map(table -> table.rows().size()).orElse(0)),
            Stream.of(entry(View.SQL, "")),
            counted(View.TABLES, result.tables().size()),
            counted(View.INPUTS, opened.inputs().size()),
            heading("Try"),
            Stream.of(entry(View.LAB, "")).filter(unused -> hasLogs || streams.isPresent()),
            Stream.of(entry(View.FIT, ""), entry(View.COMPARE, ""), entry(View.REPLY, "")))
        .flatMap(entries -> entries)
        .toList();
  }

  private static String countOf(String id, Result result) {
    return result.keyFigures().stream()
        .filter(figure -> figure.id().equals(id))
        .map(figure -> figure.value().isNil() ? "?" : Cells.readable(figure))
        .findFirst()
        .orElse("");
  }

  @Focus
  void focus() {
    list.control().setFocus();
  }

  private static Stream<Entry> inventory(Result result) {
    return result.tables().stream()
        .filter(table -> result.topicOf(table.id()) == Topic.INVENTORY)
        .map(
            table -> {
              String count = countOf(table.id(), result);
              return new Entry(
                  View.TABLES,
                  table.id(),
                  Card.of(
                      View.TABLES.id(),
                      table.title(),
                      count.isEmpty() ? Words.number(table.rows().size()) : count));
            });
  }
}
