package dev.batchscope.ui.view.duplicates;

import dev.batchscope.analysis.model.DuplicateGroup;
import dev.batchscope.analysis.model.DuplicateSum;
import dev.batchscope.analysis.model.Duplicates;
import dev.batchscope.analysis.tables.CopyList;
import dev.batchscope.analysis.tables.DuplicateRollUp;
import dev.batchscope.core.Bytes;
import dev.batchscope.core.Words;
import dev.batchscope.core.browse.ByteShares;
import dev.batchscope.core.browse.Excerpt;
import dev.batchscope.core.browse.Range;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.Anatomy;
import dev.batchscope.core.result.Finding;
import dev.batchscope.core.result.Ref;
import dev.batchscope.core.result.Result;
import dev.batchscope.core.result.Severity;
import dev.batchscope.core.result.Table;
import dev.batchscope.replay.CommonSettings;
import dev.batchscope.ui.model.Analyzed;
import dev.batchscope.ui.support.Inspected;
import dev.batchscope.ui.view.Destination;
import dev.batchscope.ui.view.Place;
import dev.batchscope.ui.view.View;
import dev.batchscope.ui.view.ViewSite;
import dev.batchscope.ui.widget.Prose;
import dev.batchscope.ui.widget.ProseView;
import dev.batchscope.ui.widget.Widgets;
import dev.batchscope.ui.widget.grid.TableView;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.widgets.Composite;

/** The duplicated payloads summed up, with the story and the copies of the selected row. */
public final class DuplicatesPart implements Destination {
  private final ViewSite site;
  private final ProseView choices;
  private final SashForm split;
  private final TableView sums;
  private final ProseView story;
  private final TableView copies;
  private DuplicateRollUp by = DuplicateRollUp.NAME;
  private List<Runnable> stories = List.of();

  private record RolledUp(DuplicateRollUp by) implements Place {}

  private record Listed(List<DuplicateSum> sums, Table table) {}

  /** The copies of one payload in a batch that was refused, and so never reached the log. */
  private record Refused(Finding finding, Anatomy.Piece piece) {}

  @Inject
  public DuplicatesPart(ViewSite site) {
    this.site = site;
    Composite page = site.page();
    choices = ProseView.line(page, "duplicates.by", site);
    split = Widgets.filling(Widgets.split(page, SWT.VERTICAL));
    sums = new TableView(split, "duplicates", site);
    Composite below = Widgets.grid(split, 1, 0);
    story = ProseView.line(below, "duplicates.story", site);
    copies = new TableView(below, "duplicates.copies", site);
    Widgets.filling(copies.control());
    site.keep(split, "duplicates", 45, 55);
    sums.onSelect(
        row -> {
          sums.inspect(row);
          stories.get(sums.placeOf(row)).run();
        });
    site.followScope(this::refresh);
  }

  private void refresh() {
    var links = new Prose().add("By", Prose.Look.QUIET);
    for (DuplicateRollUp one : DuplicateRollUp.values()) {
      String title = StringUtils.capitalize(one.noun());
      if (one == by) {
        links.add("   " + title, Prose.Look.BOLD);
      } else {
        links
            .add("   ")
            .link(title, () -> site.navigation().go(View.DUPLICATES, new RolledUp(one)));
      }
    }
    choices.show(links);
    explain(site.analyzed().isEmpty() ? "Open an input to see its duplicates." : "Comparing…");
    Excerpt excerpt = site.excerpt();
    DuplicateRollUp wanted = by;
    site.analyzed()
        .ifPresent(
            analyzed ->
                site.tasks()
                    .run(
                        this,
                        progress -> {
                          progress.begin("Comparing payloads");
                          Duplicates found =
                              Duplicates.in(
                                  analyzed.opened(),
                                  excerpt,
                                  analyzed.options().minPayload(),
                                  progress);
                          List<DuplicateSum> all = wanted.sumsOf(found);
                          // Each row's preview is read from the input.
                          List<DuplicateSum> listed =
                              all.stream().limit(ByteShares.MAX_LISTED).toList();
                          return new Listed(
                              listed,
                              wanted
                                  .columns(true)
                                  .of(listed)
                                  .withNote(
                                      wanted.note(found)
                                          + (all.size() > listed.size()
                                              ? " These are the first "
                                                  + listed.size()
                                                  + " rows of "
                                                  + Words.number(all.size())
                                                  + "."
                                              : "")));
                        },
                        listed -> show(listed, analyzed),
                        this::explain));
  }

  private void explain(String text) {
    site.tasks().cancel(copies);
    sums.explain(text);
    split.setMaximizedControl(sums.control());
    site.inspect(Inspected.NOTHING);
  }

  private void show(Listed listed, Analyzed analyzed) {
    List<Refused> refused = by == DuplicateRollUp.OWNER ? List.of() : refusedIn(analyzed.result());
    Table table = listed.table();
    if (table.rows().isEmpty() && refused.isEmpty()) {
      explain(
          analyzed.result().notChecked().stream()
              .filter(check -> check.id().equals("duplicate-payload"))
              .map(check -> "Duplicates could not be looked for. " + check.reason())
              .findFirst()
              .orElse(
                  "No payload of "
                      + Bytes.exact(analyzed.options().minPayload())
                      + " or more is stored twice"
                      + (site.excerpt().times().equals(Range.ALL)
                          ? "."
                          : " in the selected range.")));
      return;
    }
    stories =
        Stream.<Runnable>concat(
                refused.stream().map(one -> () -> tell(one)),
                listed.sums().stream().map(sum -> () -> tell(sum, table.note())))
            .toList();
    split.setMaximizedControl(null);
    sums.show(
        table.withRows(
            Stream.concat(refused.stream().map(one -> rowOf(one, table)), table.rows().stream())
                .toList()));
    sums.select(row -> true);
  }

  private List<Refused> refusedIn(Result result) {
    Range times = site.excerpt().times();
    return result.findings().stream()
        .filter(
            finding ->
                finding.severity() == Severity.ERROR
                    && finding
                        .span()
                        .map(span -> span.from() <= times.to() && span.to() >= times.from())
                        .orElse(true))
        .flatMap(
            finding ->
                finding.anatomy().stream()
                    .flatMap(batch -> batch.bars().stream())
                    .filter(bar -> bar.chargedBytes() >= bar.limitBytes())
                    .flatMap(
                        bar ->
                            Anatomy.Piece.merged(
                                bar.blocks().stream().flatMap(block -> block.payloads().stream()))
                                .stream())
                    .filter(piece -> piece.copies() > 1)
                    .map(piece -> new Refused(finding, piece)))
        .toList();
  }

  /** Nothing of it was written, so it adds nothing to the totals. */
  private static Table.Row rowOf(Refused refused, Table table) {
    Map<String, Value> cells =
        Map.of(
            "payload",
            new Value.Text(refused.piece().label() + " (refused)"),
            "mostInOneBatch",
            new Value.Whole(refused.piece().copies()));
    return new Table.Row(
        table.headings().stream()
            .map(heading -> cells.getOrDefault(heading.id(), Value.nil()))
            .toList(),
        new Ref.ToFinding(refused.finding().ref()));
  }

  private void tell(Refused refused) {
    Anatomy.Piece piece = refused.piece();
    var text =
        new Prose()
            .add(
                "The system would have written it "
                    + Words.count(piece.copies(), "time")
                    + " into one batch, "
                    + Bytes.rounded(piece.bytes())
                    + " in all, and so refused that batch.")
            .line()
            .link(
                "Show the finding", () -> site.reveal(new Ref.ToFinding(refused.finding().ref())));
    refused
        .finding()
        .whatIf()
        .ifPresent(
            whatIf ->
                text.add("     ")
                    .link(
                        "Simulate a fix",
                        () -> site.navigation().go(View.LAB, new Place.Suggested(whatIf))));
    story.show(text);
    site.tasks().cancel(copies);
    copies.explain("These copies never reached the log.");
  }

  private void tell(DuplicateSum sum, String note) {
    DuplicateGroup heaviest = sum.heaviest();
    var text = new Prose().add(DuplicateRollUp.describe(sum)).line();
    if (heaviest.isRepeatedInLogs()) {
      var whatIf =
          new Finding.WhatIf(
              heaviest.first().source().name(),
              List.of(CommonSettings.REFERENCES.name() + "=true"));
      text.link(
              "What if these were references?",
              () -> site.navigation().go(View.LAB, new Place.Suggested(whatIf)))
          .add("     ");
    }
    if (sum.crowded().mostInOneBatch() > 1) {
      text.link("Show that batch", () -> site.reveal(sum.crowded().fullestBatch()));
    }
    story.show(
        text.line()
            .add(
                note
                    + (sum.payloads() > 1
                        ? " The copies below are those of the payload that would save most."
                        : ""),
                Prose.Look.QUIET));
    Excerpt excerpt = site.excerpt();
    copies.explain(
        heaviest.logCopies() == 0 ? "Its copies are all in the state." : "Looking for its copies…");
    site.tasks()
        .run(
            copies,
            progress -> CopyList.of(excerpt, heaviest, progress),
            table -> {
              if (!table.rows().isEmpty()) {
                copies.show(table);
              }
            },
            copies::explain);
  }

  @Override
  public void go(Place place) {
    if (place instanceof RolledUp rolled && rolled.by() != by) {
      by = rolled.by();
      refresh();
    }
  }

  @Override
  public Place place() {
    return new RolledUp(by);
  }

  @Focus
  void focus() {
    sums.control().setFocus();
  }
}
