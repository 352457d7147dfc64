package dev.batchscope.ui.view.search;

import static java.util.stream.Collectors.groupingBy;

import dev.batchscope.core.Words;
import dev.batchscope.core.app.CaseSearch;
import dev.batchscope.core.result.Ref;
import dev.batchscope.report.text.Cells;
import dev.batchscope.ui.model.Analyzed;
import dev.batchscope.ui.model.Question;
import dev.batchscope.ui.view.Destination;
import dev.batchscope.ui.view.Place;
import dev.batchscope.ui.view.View;
import dev.batchscope.ui.view.ViewSite;
import dev.batchscope.ui.widget.Card;
import dev.batchscope.ui.widget.CardList;
import dev.batchscope.ui.widget.Widgets;
import jakarta.inject.Inject;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;

/** What the search box has found. A key or a size error leads straight on to its answer. */
public final class SearchPart implements Destination {
  private final ViewSite site;
  private final Label caption;
  private final CardList<Entry> list;
  private String text = "";

  /** A hit, or the heading above those of its sort. */
  private record Entry(CaseSearch.Hit hit, boolean isHeading) {}

  private record Found(Optional<Question> question, List<CaseSearch.Hit> hits) {}

  @Inject
  public SearchPart(ViewSite site) {
    this.site = site;
    Composite page = site.page();
    caption = Widgets.wide(Widgets.named(Widgets.heading(page, ""), "search.caption"));
    list = new CardList<>(page, "search.hits", site);
    list.onFollow(entry -> site.reveal(entry.hit().ref()));
    site.followCase(
        () -> explain("Type a key, a name or a filter into the search box, or paste an error."));
  }

  private void explain(String sentence) {
    Widgets.say(caption, "");
    list.show(List.of(), SearchPart::cardOf, sentence);
  }

  @Override
  public void go(Place place) {
    if (place instanceof Place.Typed typed) {
      text = typed.text();
      explain("Searching…");
      Optional<Analyzed> analyzed = site.analyzed();
      site.tasks()
          .run(
              this,
              progress -> {
                Optional<Question> question = Question.aboutError(site.services(), typed.text());
                return new Found(
                    question,
                    analyzed
                        .filter(unused -> question.isEmpty())
                        .map(
                            own ->
                                new CaseSearch(
                                        site.services(),
                                        own.opened(),
                                        own.result(),
                                        own.withContent())
                                    .find(typed.text(), progress))
                        .orElse(List.of()));
              },
              this::show,
              this::explain);
    }
  }

  private void show(Found found) {
    List<CaseSearch.Hit> hits = found.hits();
    boolean isInFront = site.navigation().current() == View.SEARCH;
    if (found.question().isPresent() && isInFront) {
      site.navigation().passOn(View.FIT, new Place.Asked(found.question().get()));
    } else if (hits.size() == 1 && hits.get(0).ref() instanceof Ref.ToEntity && isInFront) {
      site.navigation().passOn(View.EXPLAIN, new Place.At(hits.get(0).ref()));
    } else {
      String quoted = "'" + Cells.oneLine(Words.shortened(text.strip(), 60)) + "'";
      boolean isNamed = hits.stream().anyMatch(hit -> !hit.sort().equals(CaseSearch.CONTENT));
      Widgets.say(
          caption,
          isNamed
              ? "What " + quoted + " may mean"
              : site.analyzed().isEmpty()
                  ? ""
                  : "No key, position or name in these inputs matches " + quoted + ".");
      list.show(
          hits.stream()
              .collect(groupingBy(CaseSearch.Hit::sort, LinkedHashMap::new, Collectors.toList()))
              .values()
              .stream()
              .flatMap(
                  same ->
                      Stream.concat(
                          Stream.of(new Entry(same.get(0), true)),
                          same.stream().map(hit -> new Entry(hit, false))))
              .toList(),
          SearchPart::cardOf,
          "It is no size error that Batchscope knows."
              + (site.analyzed().isEmpty() ? " Open an input to search for keys and names." : ""));
      list.select(entry -> true);
    }
  }

  private static Card cardOf(Entry entry) {
    CaseSearch.Hit hit = entry.hit();
    return entry.isHeading()
        ? Card.heading(hit.sort())
        : hit.detail().length() < 40
            ? Card.of("search", hit.name(), hit.detail())
            : Card.of("search", hit.name(), "").withText(hit.detail());
  }

  @Override
  public Place place() {
    return text.isEmpty() ? Place.ANY : new Place.Typed(text);
  }

  @Focus
  void focus() {
    list.control().setFocus();
  }
}
