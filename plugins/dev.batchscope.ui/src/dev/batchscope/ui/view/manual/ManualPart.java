package dev.batchscope.ui.view.manual;

import dev.batchscope.core.rule.RuleInfo;
import dev.batchscope.report.text.RuleText;
import dev.batchscope.ui.view.Destination;
import dev.batchscope.ui.view.Place;
import dev.batchscope.ui.view.View;
import dev.batchscope.ui.view.ViewSite;
import dev.batchscope.ui.widget.Card;
import dev.batchscope.ui.widget.CardList;
import dev.batchscope.ui.widget.Prose;
import dev.batchscope.ui.widget.ProseView;
import dev.batchscope.ui.widget.Widgets;
import jakarta.inject.Inject;
import java.util.stream.Stream;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.SashForm;

/** The manual, offline, and each rule as it describes itself, those of plugins too. */
public final class ManualPart implements Destination {
  private final ViewSite site;
  private final CardList<Entry> contents;
  private final ProseView text;
  private Place shown = new Place.Page("workbench", "");

  private record Entry(Place place, Card card) {}

  @Inject
  public ManualPart(ViewSite site) {
    this.site = site;
    SashForm split = Widgets.filling(Widgets.split(site.page(), SWT.HORIZONTAL));
    contents = new CardList<>(split, "manual.contents", site);
    text = ProseView.page(split, "manual.text", site);
    site.keep(split, "manual", 25, 75);
    contents.onFollow(entry -> follow(entry.place()));
    contents.show(
        Stream.of(
                Stream.concat(
                        Manual.PAGES.stream(),
                        site.services().systems().stream()
                            .filter(name -> Manual.page(name).isPresent()))
                    .map(
                        name ->
                            new Entry(
                                new Place.Page(name, ""),
                                Card.of(View.MANUAL.id(), Manual.titleOf(name), ""))),
                Stream.of(new Entry(Place.ANY, Card.heading("Rules"))),
                site.services().rules().stream()
                    .map(RuleInfo::id)
                    .distinct()
                    .map(id -> new Entry(new Place.RulePage(id), Card.of("", id, ""))))
            .flatMap(entries -> entries)
            .toList(),
        Entry::card,
        "");
    go(shown);
  }

  private void follow(Place place) {
    site.navigation().go(View.MANUAL, place);
  }

  @Override
  public void go(Place place) {
    shown = place;
    if (place instanceof Place.RulePage rule) {
      var prose = new Prose().add(rule.id(), Prose.Look.TITLE);
      site.services().rules().stream()
          .filter(one -> one.id().equals(rule.id()))
          .forEach(
              one ->
                  prose
                      .gap()
                      .add(one.title(), Prose.Look.HEADING)
                      .add(
                          one.reason().map(code -> "  (" + code + ")").orElse(""), Prose.Look.QUIET)
                      .paragraphs(RuleText.of(one)));
      text.show(
          prose
              .gap()
              .link(
                  "How findings are raised, and what \"not checked\" means",
                  () -> follow(new Place.Page("findings", ""))));
      contents.mark(entry -> entry.place().equals(place));
    } else if (place instanceof Place.Page page) {
      text.show(MarkdownProse.of(page.name(), this::follow));
      text.scrollTo(page.anchor());
      contents.mark(entry -> entry.place().equals(new Place.Page(page.name(), "")));
    }
  }

  @Override
  public Place place() {
    return shown;
  }

  @Focus
  void focus() {
    text.control().setFocus();
  }
}
