package dev.batchscope.ui.view.entities;

import dev.batchscope.core.InputException;
import dev.batchscope.core.Progress;
import dev.batchscope.core.browse.Dimension;
import dev.batchscope.core.browse.EntityList;
import dev.batchscope.core.browse.Excerpt;
import dev.batchscope.core.browse.FilterTerm;
import dev.batchscope.core.browse.Range;
import dev.batchscope.core.browse.SpilledTable;
import dev.batchscope.core.result.Ref;
import dev.batchscope.ui.model.Analyzed;
import dev.batchscope.ui.view.Destination;
import dev.batchscope.ui.view.ListingPane;
import dev.batchscope.ui.view.Place;
import dev.batchscope.ui.view.ViewSite;
import dev.batchscope.ui.widget.Widgets;
import dev.batchscope.ui.widget.grid.LongListing;
import jakarta.inject.Inject;
import java.util.Optional;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;

/** The live entities of one kind, such as the jobs. Each leads to its story. */
public final class ListPart implements Destination {
  private final ViewSite site;
  private final ListingPane pane;
  private final Label note;
  private volatile String list = "";

  /** A place in one of the lists. */
  public record InList(String list, ListingPane.Position position) implements Place {}

  @Inject
  public ListPart(ViewSite site) {
    this.site = site;
    Composite page = site.page();
    pane = new ListingPane(page, "list", site, this::find);
    pane.filter.setMessage("Filter: any text, or COLUMN:VALUE");
    note = Widgets.wide(Widgets.named(Widgets.label(page, "quiet", ""), "list.note"));
    site.followScope(this::choose);
  }

  private Optional<EntityList> chosenIn(Analyzed analyzed) {
    return analyzed.lists().stream()
        .filter(one -> one.id().equals(list))
        .findFirst()
        .or(() -> analyzed.lists().stream().findFirst());
  }

  private void choose() {
    site.analyzed()
        .ifPresent(
            analyzed ->
                chosenIn(analyzed)
                    .ifPresent(
                        chosen -> {
                          list = chosen.id();
                          site.setLabel(chosen.title());
                          site.tasks()
                              .run(
                                  note,
                                  progress -> chosen.reader().apply(progress).note(),
                                  text -> Widgets.say(note, text),
                                  unused -> {});
                        }));
    pane.refresh();
  }

  private LongListing.Wanted find(
      Analyzed analyzed, Excerpt excerpt, String filter, Ref target, Progress progress) {
    EntityList chosen =
        chosenIn(analyzed)
            .orElseThrow(
                () ->
                    new InputException(
                        "These inputs have no instances, jobs or the like to list."));
    SpilledTable rows = chosen.reader().apply(progress);
    String terms =
        filter
            + (excerpt.logs().equals(analyzed.opened().logs())
                ? ""
                : " " + new FilterTerm(Dimension.LOG.id(), excerpt.name()).text());
    return new LongListing.Wanted(
        new LongListing.Items(
            analyzed.opened(),
            chosen.id(),
            chosen.title(),
            rows.count(),
            () -> rows.columns(chosen.id()),
            terms.isEmpty() && excerpt.times().equals(Range.ALL)
                ? Optional.empty()
                : Optional.of(filtering -> rows.matching(terms, excerpt.times(), filtering)),
            ListingPane.whyEmpty(
                terms,
                excerpt,
                "The inputs show no " + chosen.id() + " that are still there at their end.")),
        -1);
  }

  @Override
  public void go(Place place) {
    list =
        place instanceof InList own
            ? own.list()
            : place instanceof Place.At at && at.ref() instanceof Ref.ToListing rows
                ? rows.listing()
                : list;
    pane.reset();
    choose();
    pane.go(place instanceof InList own ? own.position() : place);
  }

  @Override
  public Place place() {
    return new InList(list, pane.place());
  }

  @Override
  public boolean focusFilter() {
    return pane.focusFilter();
  }

  @Focus
  void focus() {
    pane.table().control().setFocus();
  }
}
