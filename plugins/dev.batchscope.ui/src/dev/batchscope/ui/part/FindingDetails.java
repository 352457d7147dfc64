package dev.batchscope.ui.part;

import dev.batchscope.core.Words;
import dev.batchscope.core.result.Finding;
import dev.batchscope.core.result.Table;
import dev.batchscope.core.result.TableOf;
import dev.batchscope.report.Cells;
import dev.batchscope.ui.widget.Widgets;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.custom.StyleRange;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;

/** One finding: its cause and remedy, and its evidence one click away. */
final class FindingDetails {
  private final StyledText text;
  private final Button simulate;
  private final ResultTabs tabs;
  private Optional<Finding.WhatIf> whatIf = Optional.empty();

  FindingDetails(Composite parent, Navigation navigation) {

    SashForm split = Widgets.split(parent, SWT.HORIZONTAL);
    Composite advice = Widgets.grid(split, 1, 0);
    text =
        Widgets.filling(
            Widgets.named(
                new StyledText(advice, SWT.READ_ONLY | SWT.WRAP | SWT.V_SCROLL), "finding.text"));
    text.setAlwaysShowScrollBars(false);
    text.setCaret(null);
    text.setMargins(0, 0, 12, 0);
    simulate =
        Widgets.button(
            advice,
            "finding.simulate",
            "Simulate a fix",
            () -> whatIf.ifPresent(navigation::simulate));
    Composite proof = Widgets.grid(split, 1, 0);
    tabs = new ResultTabs(proof, "finding", navigation::reveal);
    split.setWeights(42, 58);
  }

  void show(Finding finding) {
    text.setText("");
    append(Words.printable(finding.summary()) + "\n", SWT.BOLD);
    paragraph("Cause", finding.explanation());
    paragraph("Remedy", finding.remedy());
    paragraph("Rule", finding.threshold());
    whatIf = finding.whatIf();
    Widgets.show(simulate, whatIf.isPresent());
    Table evidence =
        new TableOf<Finding.Evidence>("evidence", "Evidence")
            .text("label", "What", Finding.Evidence::label)
            .text("place", "Where", one -> Cells.place(one.ref()))
            .leadingTo(Finding.Evidence::ref)
            .of(finding.evidence());
    tabs.clear();
    tabs.show(
        Stream.concat(
                finding.tables().stream(),
                Stream.of(evidence.withNote("Double-click a row to go there.")))
            .toList());
  }

  private void paragraph(String name, String words) {
    if (!words.isEmpty()) {
      append("\n" + name + ". ", SWT.BOLD);
      append(Words.printable(words) + "\n", SWT.NORMAL);
    }
  }

  private void append(String words, int fontStyle) {
    int start = text.getCharCount();
    text.append(words);
    text.setStyleRange(new StyleRange(start, words.length(), null, null, fontStyle));
  }
}
