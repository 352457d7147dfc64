package dev.batchscope.ui.part;

import static java.util.Objects.requireNonNull;

import dev.batchscope.core.Words;
import dev.batchscope.core.result.Finding;
import dev.batchscope.core.result.Result;
import dev.batchscope.core.result.Severity;
import dev.batchscope.core.result.Table;
import dev.batchscope.core.result.TableOf;
import dev.batchscope.ui.model.OpenCase;
import dev.batchscope.ui.widget.TableView;
import dev.batchscope.ui.widget.Widgets;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.e4.ui.workbench.modeling.EPartService;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;

/** The first screen: what the case holds, and the findings with the most severe first. */
public final class FindingsPart {
  private static final String WELCOME =
      """
      Open a broker's data directory, a partition, a segment, a snapshot or a zip of any of these. \
      Batchscope only reads: it changes no input, and nothing leaves this machine.
      No data at hand? The Demo button opens a synthetic case.""";

  private final OpenCase model;
  private final Label headline;
  private final SashForm split;
  private final TableView list;
  private final FindingDetails details;
  private final IdentityHashMap<Table.Row, Finding> findings = new IdentityHashMap<>();

  @Inject
  public FindingsPart(Composite parent, OpenCase model, EPartService parts) {
    this.model = model;
    Composite page = Widgets.grid(parent, 1, 12);
    Label problem =
        Widgets.wide(Widgets.named(Widgets.label(page, "problem", ""), "findings.problem"));
    headline = Widgets.wide(Widgets.named(Widgets.label(page, "", ""), "headline"));
    split = Widgets.filling(Widgets.split(page, SWT.VERTICAL));
    list = new TableView(split, "findings").unsorted();
    details = new FindingDetails(split, new Navigation(parts));
    split.setWeights(38, 62);
    Map<Severity, Image> icons =
        Stream.of(Severity.values())
            .collect(
                Collectors.toMap(
                    severity -> severity, severity -> Widgets.icon(page, severity.label())));
    list.setIcons(row -> icons.get(requireNonNull(findings.get(row)).severity()));
    list.onSelect(row -> details.show(requireNonNull(findings.get(row))));
    model.watchCase(page, this::refresh);
    model.watchProblem(page, () -> Widgets.say(problem, model.problem()));
  }

  private void refresh() {
    List<Finding> all =
        model.current().map(analyzed -> analyzed.result().findings()).orElse(List.of());
    Widgets.say(
        headline, model.current().map(analyzed -> summary(analyzed.result())).orElse(WELCOME));
    Widgets.show(split, !all.isEmpty());
    Table table =
        new TableOf<Finding>("findings", "Findings")
            .text("severity", "Severity", finding -> finding.severity().label())
            .text("id", "Check", Finding::id)
            .text("summary", "Finding", Finding::summary)
            .of(all);
    list.clear();
    findings.clear();
    IntStream.range(0, all.size())
        .forEach(number -> findings.put(table.rows().get(number), all.get(number)));
    list.show(table);
    list.select(row -> true);
  }

  private static String summary(Result result) {
    List<String> lines = new ArrayList<>(result.headline());
    if (result.findings().isEmpty()) {
      lines.add("No findings. Batches and Figures show where the bytes went.");
    }
    if (!result.notChecked().isEmpty()) {
      lines.add(
          Words.count(result.notChecked().size(), "check")
              + " could not be made; see Figures, Not checked.");
    }
    return String.join("\n", lines);
  }

  @Focus
  void focus() {
    list.control().setFocus();
  }
}
