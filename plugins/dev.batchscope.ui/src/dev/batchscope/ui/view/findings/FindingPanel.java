package dev.batchscope.ui.view.findings;

import dev.batchscope.core.result.Finding;
import dev.batchscope.core.result.Ref;
import dev.batchscope.core.result.Topic;
import dev.batchscope.report.text.FindingText;
import dev.batchscope.ui.model.Analyzed;
import dev.batchscope.ui.view.Place;
import dev.batchscope.ui.view.View;
import dev.batchscope.ui.view.ViewSite;
import dev.batchscope.ui.widget.Prose;
import dev.batchscope.ui.widget.ProseView;
import dev.batchscope.ui.widget.Widgets;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;

/** One finding in words, with the ways on from it. */
public final class FindingPanel {
  private final ViewSite site;
  private final String id;
  private final Composite area;
  private final Composite buttons;
  private final ProseView text;

  public FindingPanel(Composite parent, String id, ViewSite site) {
    this.site = site;
    this.id = id;
    area = Widgets.filling(Widgets.grid(parent, 1, 0));
    text = ProseView.page(area, id + ".text", site);
    buttons = Widgets.wide(Widgets.row(area));
  }

  public Control control() {
    return area;
  }

  /** {@code isBrief} leaves out the summary, which stands beside it, and offers the details. */
  public void show(Finding finding, boolean isBrief) {
    Analyzed analyzed = site.analyzed().orElseThrow();
    var words = new FindingText(finding, analyzed.result());
    text.show(
        new Prose()
            .add(analyzed.titleOf(finding), Prose.Look.HEADING)
            .line()
            .add(isBrief ? "" : finding.summary())
            .paragraphs(words.advice())
            .paragraphs(words.background())
            .gap()
            .link(
                "How " + finding.id() + " is checked",
                () -> site.navigation().go(View.MANUAL, new Place.RulePage(finding.id())))
            .add(" (F1)", Prose.Look.QUIET));
    offerWaysOn(finding, analyzed, words, isBrief);
  }

  private void offerWaysOn(Finding finding, Analyzed analyzed, FindingText words, boolean isBrief) {
    Stream.of(buttons.getChildren()).forEach(Control::dispose);
    if (isBrief) {
      Widgets.button(
          buttons, id + ".details", "Details", () -> site.reveal(new Ref.ToFinding(finding.ref())));
    }
    finding.evidence().stream()
        .map(Finding.Evidence::ref)
        .filter(ref -> !(ref instanceof Ref.None || ref instanceof Ref.ToFile))
        .findFirst()
        .ifPresent(
            ref -> Widgets.button(buttons, id + ".follow", "Evidence", () -> site.reveal(ref)));
    analyzed
        .lists()
        .forEach(
            list ->
                list.filterFor()
                    .apply(finding)
                    .ifPresent(
                        filter ->
                            Widgets.button(
                                buttons,
                                id + "." + list.id(),
                                list.title(),
                                () -> site.reveal(new Ref.ToListing(list.id(), filter, "")))));
    Optional.ofNullable(
            Map.of(Topic.DUPLICATES, View.DUPLICATES, Topic.JOB_STREAMS, View.STREAMS)
                .get(analyzed.result().topicOf(finding.id())))
        .filter(
            view -> view != View.STREAMS || analyzed.result().table(View.STREAMS_TABLE).isPresent())
        .ifPresent(
            view ->
                Widgets.button(
                    buttons,
                    id + ".view",
                    site.navigation().partOf(view).getLabel(),
                    () -> site.navigation().show(view)));
    finding
        .whatIf()
        .ifPresent(
            whatIf ->
                Widgets.button(
                    buttons,
                    id + ".simulate",
                    "Simulate a fix",
                    () -> site.navigation().go(View.LAB, new Place.Suggested(whatIf))));
    Widgets.button(
        buttons,
        id + ".copy",
        "Copy",
        () -> {
          Widgets.copy(area, words.forPasting());
          site.workbench()
              .openCase()
              .confirm("The finding is on the clipboard, with its cause, remedy and evidence.");
        });
    area.layout(true, true);
  }
}
