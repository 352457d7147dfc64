package dev.batchscope.ui.view.findings;

import static java.util.Objects.requireNonNull;

import dev.batchscope.core.Words;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Subject;
import dev.batchscope.core.result.Finding;
import dev.batchscope.core.result.FindingTree;
import dev.batchscope.core.result.Severity;
import dev.batchscope.report.text.FindingText;
import dev.batchscope.ui.model.Analyzed;
import dev.batchscope.ui.model.Scope;
import dev.batchscope.ui.view.ViewSite;
import dev.batchscope.ui.widget.Card;
import dev.batchscope.ui.widget.CardList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;

/** The findings in the chosen logs and range, numbered, with symptoms below their cause. */
public final class FindingList {
  private final ViewSite site;
  private final CardList<Entry> cards;
  private boolean foldsNotes;
  private Optional<Case> shownCase = Optional.empty();

  /** A finding, or the line that stands for the folded notes. */
  private record Entry(Optional<Finding> finding, Card card) {}

  /** With {@code folding}, infos wait behind one line where there are warnings or errors. */
  public FindingList(
      Composite parent,
      String id,
      ViewSite site,
      boolean folding,
      Consumer<Finding> selected,
      Consumer<Finding> opened) {
    this.site = site;
    foldsNotes = folding;
    cards = new CardList<>(parent, id, site);
    cards.onSelect(entry -> entry.finding().ifPresentOrElse(selected, this::unfold));
    cards.onOpen(entry -> entry.finding().ifPresent(opened));
    cards.onCopy(
        entry ->
            entry
                .finding()
                .map(
                    finding ->
                        new FindingText(
                                site.workbench().conclusions().of(finding),
                                site.analyzed().orElseThrow().result())
                            .forPasting())
                .orElse(""));
  }

  public Control control() {
    return cards.control();
  }

  public Optional<Finding> selection() {
    return cards.selection().flatMap(Entry::finding);
  }

  private void unfold() {
    long place = cards.selected();
    foldsNotes = false;
    List<Entry> all = fill();
    cards.select(all.get((int) place)::equals);
  }

  /**
   * Within one case the selected finding stays selected. Returns how many findings the scope hides.
   */
  public long refresh() {
    Optional<Case> opened = site.analyzed().map(Analyzed::opened);
    String before =
        selection().filter(unused -> opened.equals(shownCase)).map(Finding::ref).orElse("");
    shownCase = opened;
    fill();
    select(before);
    return site.analyzed()
        .map(
            analyzed ->
                analyzed.result().findings().stream()
                    .filter(finding -> !isInScope(finding))
                    .count())
        .orElse(0L);
  }

  public void select(String ref) {
    cards.select(entry -> entry.finding().filter(finding -> finding.ref().equals(ref)).isPresent());
  }

  private List<Entry> fill() {
    List<Entry> all = site.analyzed().map(this::entriesOf).orElse(List.of());
    cards.show(
        all,
        Entry::card,
        site.analyzed()
            .map(
                analyzed ->
                    analyzed.result().findings().isEmpty()
                        ? "The checks that could be made found nothing."
                        : "No finding is about the chosen log and range.")
            .orElse("Open an input to see its findings."));
    return all;
  }

  private List<Entry> entriesOf(Analyzed analyzed) {
    Map<Boolean, List<Entry>> byWeight =
        new HashMap<>(Map.of(true, new ArrayList<>(), false, new ArrayList<>()));
    for (FindingTree tree : analyzed.result().trees()) {
      List<FindingTree.Entry> group =
          FindingTree.flatten(List.of(tree)).stream()
              .filter(entry -> isInScope(entry.finding()))
              .toList();
      requireNonNull(
              byWeight.get(
                  group.stream().anyMatch(entry -> entry.finding().severity() != Severity.INFO)))
          .addAll(
              group.stream()
                  .map(entry -> new Entry(Optional.of(entry.finding()), cardOf(entry, analyzed)))
                  .toList());
    }
    List<Entry> problems = requireNonNull(byWeight.get(true));
    List<Entry> notes = requireNonNull(byWeight.get(false));
    return Stream.concat(
            problems.stream(),
            foldsNotes && !problems.isEmpty() && notes.size() > 1
                ? Stream.of(
                    new Entry(
                        Optional.empty(),
                        Card.of(
                            Severity.INFO.label(), Words.count(notes.size(), "note") + "…", "")))
                : notes.stream())
        .toList();
  }

  private static Card cardOf(FindingTree.Entry entry, Analyzed analyzed) {
    Finding finding = entry.finding();
    return new Card(
        "",
        Optional.of(
            new Card.Badge(Integer.toString(analyzed.numberOf(finding)), finding.severity())),
        analyzed.titleOf(finding),
        finding.severity().label(),
        finding.summary(),
        entry.depth(),
        false);
  }

  /** A finding that has no time, or is about no one log, is in every scope. */
  public boolean isInScope(Finding finding) {
    Scope.Choice choice = site.workbench().scope().choice();
    return finding
            .span()
            .map(span -> span.from() <= choice.times().to() && span.to() >= choice.times().from())
            .orElse(true)
        && choice
            .log()
            .map(
                log ->
                    finding.subjects().stream()
                        .anyMatch(
                            subject ->
                                !subject.without(Subject.INPUT).conflictsWith(log.subject())))
            .orElse(true);
  }
}
