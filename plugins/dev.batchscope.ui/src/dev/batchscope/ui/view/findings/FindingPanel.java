package dev.batchscope.ui.view.findings;

import dev.batchscope.core.result.Finding;
import dev.batchscope.core.result.Fix;
import dev.batchscope.core.result.Proof;
import dev.batchscope.core.result.Ref;
import dev.batchscope.core.result.Topic;
import dev.batchscope.report.text.FindingText;
import dev.batchscope.report.text.Paragraph;
import dev.batchscope.ui.model.Analyzed;
import dev.batchscope.ui.view.Place;
import dev.batchscope.ui.view.View;
import dev.batchscope.ui.view.ViewSite;
import dev.batchscope.ui.widget.Prose;
import dev.batchscope.ui.widget.ProseView;
import dev.batchscope.ui.widget.Widgets;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;

/** One finding in words, with the ways on from it. */
public final class FindingPanel {
  private final ViewSite site;
  private final String id;
  private final Composite area;
  private final Composite buttons;
  private final ProseView text;
  private Runnable showAgain = () -> {};

  public FindingPanel(Composite parent, String id, ViewSite site) {
    this.site = site;
    this.id = id;
    area = Widgets.filling(Widgets.grid(parent, 1, 0));
    text = ProseView.page(area, id + ".text", site);
    buttons = Widgets.wide(Widgets.row(area));
    Widgets.watch(area, site.workbench().openCase().changed, () -> showAgain = () -> {});
    Widgets.watch(area, site.workbench().conclusions().changed, () -> showAgain.run());
  }

  public Control control() {
    return area;
  }

  /** {@code isBrief} leaves out the summary, which stands beside it, and offers the details. */
  public void show(Finding raised, boolean isBrief) {
    Analyzed analyzed = site.analyzed().orElseThrow();
    showAgain = () -> show(raised, isBrief);
    Finding finding = site.workbench().conclusions().of(raised);
    var words = new FindingText(finding, analyzed.result());
    var prose =
        new Prose()
            .add(analyzed.titleOf(finding), Prose.Look.HEADING)
            .line()
            .add(isBrief ? "" : finding.summary());
    addProof(finding, words, prose);
    text.show(
        prose
            .paragraphs(words.advice())
            .paragraphs(words.background())
            .gap()
            .link(
                "How " + finding.id() + " is checked",
                () -> site.navigation().go(View.MANUAL, new Place.RulePage(finding.id())))
            .add(" (F1)", Prose.Look.QUIET));
    offerWaysOn(finding, analyzed, words, isBrief);
  }

  /** A proof stands first, since it is what the engineer has just asked for. */
  private void addProof(Finding finding, FindingText words, Prose prose) {
    if (site.workbench().conclusions().isProving(finding)) {
      prose.gap().add("Replaying the logs…", Prose.Look.QUIET);
    } else if (finding.proof() instanceof Proof.Unproven unproven) {
      prose.paragraphs(Paragraph.unlessEmpty("Not proven", unproven.reason()));
    } else {
      prose.paragraphs(words.proof());
    }
    words
        .configuration()
        .ifPresent(
            settings -> {
              prose
                  .gap()
                  .add("For " + settings.place() + ", copy  ", Prose.Look.QUIET)
                  .link("the YAML", () -> copy(settings.yaml(), "The YAML is on the clipboard."))
                  .add("  or  ", Prose.Look.QUIET)
                  .link(
                      "the environment variables",
                      () ->
                          copy(
                              settings.environment(),
                              "The environment variables are on the clipboard."));
              prose.line().add(settings.yaml(), Prose.Look.CODE);
            });
  }

  private void copy(String words, String confirmation) {
    Widgets.copy(area, words);
    site.workbench().openCase().confirm(confirmation);
  }

  private void offerProof(Finding finding) {
    if (!finding.proof().isSettled()
        && !finding.proof().equals(new Proof.Unprovable(Proof.NO_WHAT_IF))) {
      Button prove =
          Widgets.bold(
              Widgets.button(
                  buttons,
                  id + ".prove",
                  "Prove",
                  () -> site.workbench().conclusions().prove(List.of(finding))));
      prove.setToolTipText("Replays the logs to find the smallest change that resolves it");
      prove.setEnabled(!site.workbench().conclusions().isProving(finding));
    }
    finding
        .fix()
        .map(Fix::design)
        .or(finding::whatIf)
        .ifPresent(
            whatIf ->
                Widgets.button(
                    buttons,
                    id + ".simulate",
                    "What-if",
                    () -> site.navigation().go(View.LAB, new Place.Suggested(whatIf))));
    Widgets.button(
        buttons,
        id + ".reply",
        "Reply",
        () -> {
          site.workbench().conclusions().addToReply(finding);
          site.navigation().show(View.REPLY);
        });
  }

  private void offerWaysOn(Finding finding, Analyzed analyzed, FindingText words, boolean isBrief) {
    Stream.of(buttons.getChildren()).forEach(Control::dispose);
    offerProof(finding);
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
    Widgets.button(
        buttons,
        id + ".copy",
        "Copy",
        () ->
            copy(
                words.forPasting(),
                "The finding is on the clipboard, with its cause, remedy and evidence."));
    area.layout(true, true);
  }
}
