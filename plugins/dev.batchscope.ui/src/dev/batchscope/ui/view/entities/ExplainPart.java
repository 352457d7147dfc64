package dev.batchscope.ui.view.entities;

import dev.batchscope.core.browse.Range;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.Ref;
import dev.batchscope.core.result.Result;
import dev.batchscope.core.result.Table;
import dev.batchscope.ui.model.Analyzed;
import dev.batchscope.ui.support.Inspected;
import dev.batchscope.ui.view.Destination;
import dev.batchscope.ui.view.Place;
import dev.batchscope.ui.view.ResultTabs;
import dev.batchscope.ui.view.ViewSite;
import dev.batchscope.ui.widget.Prose;
import dev.batchscope.ui.widget.ProseView;
import dev.batchscope.ui.widget.Widgets;
import dev.batchscope.ui.widget.grid.TableView;
import jakarta.inject.Inject;
import java.util.stream.Stream;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.SashForm;

/** The story of one key: what it waits for, the findings that concern it, and its history. */
public final class ExplainPart implements Destination {
  private final ViewSite site;
  private final ProseView story;
  private final SashForm split;
  private final ResultTabs tabs;
  private final TableView history;
  private Ref shown = Ref.NONE;

  @Inject
  public ExplainPart(ViewSite site) {
    this.site = site;
    split = Widgets.filling(Widgets.split(site.page(), SWT.VERTICAL));
    story = ProseView.page(split, "explain.story", site);
    tabs = new ResultTabs(split, "explain", site);
    history = new TableView(split, "explain.history", site);
    site.keep(split, "explain", 33, 25, 42);
    site.followScope(() -> go(place()));
  }

  @Override
  public void go(Place place) {
    shown = place instanceof Place.At at ? at.ref() : shown;
    tabs.clear();
    history.explain("");
    site.inspect(Inspected.NOTHING);
    if (shown instanceof Ref.ToEntity entity && site.analyzed().isPresent()) {
      Analyzed analyzed = site.analyzed().get();
      story.show(new Prose().add("Looking for " + entity.key() + "…", Prose.Look.QUIET));
      site.tasks()
          .run(
              this,
              progress ->
                  site.services()
                      .explain(
                          analyzed.opened(),
                          entity.key(),
                          analyzed.withContent(),
                          analyzed::result,
                          progress),
              this::show,
              problem -> story.show(new Prose().add(problem)));
    } else {
      story.show(
          new Prose()
              .add("Paste a key into the search box, or open a row of a list.", Prose.Look.QUIET));
    }
  }

  private void show(Result answer) {
    var prose = new Prose().add(answer.headline().get(0), Prose.Look.HEADING);
    answer.headline().stream().skip(1).forEach(sentence -> prose.line().add(sentence));
    answer
        .table("concerns")
        .ifPresent(
            findings ->
                findings
                    .rows()
                    .forEach(
                        row -> {
                          Value finding = findings.fieldsOf(row);
                          (row.equals(findings.rows().get(0)) ? prose.gap() : prose.line())
                              .link(finding.get("id").text(), () -> site.reveal(row.ref()))
                              .add("  " + finding.get("summary").text());
                        }));
    story.show(prose);
    tabs.show(
        Stream.of("waits", "facts", "related", "lines")
            .flatMap(id -> answer.table(id).stream())
            .toList());
    Range times = site.excerpt().times();
    answer
        .table("history")
        .map(
            all ->
                all.withRows(
                    all.rows().stream()
                        .filter(row -> times.contains(all.fieldsOf(row).get("timestamp").number()))
                        .toList()))
        .ifPresentOrElse(
            this::showHistory, () -> history.explain("The logs hold no record with this key."));
  }

  /** The last record is selected, since it tells most of where the entity stands. */
  private void showHistory(Table steps) {
    if (steps.rows().isEmpty()) {
      history.explain("None of its records lies in the selected range.");
    } else {
      history.show(steps);
      history.select(steps.rows().get(steps.rows().size() - 1)::equals);
    }
  }

  @Override
  public Place place() {
    return new Place.At(shown);
  }

  @Focus
  void focus() {
    history.control().setFocus();
  }
}
