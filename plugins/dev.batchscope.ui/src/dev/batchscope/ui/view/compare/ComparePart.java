package dev.batchscope.ui.view.compare;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.batchscope.core.app.SavedCase;
import dev.batchscope.core.app.SavedCaseFile;
import dev.batchscope.core.compare.Capture;
import dev.batchscope.core.compare.Comparison;
import dev.batchscope.core.io.CaseFiles;
import dev.batchscope.core.io.OutputFiles;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.result.Finding;
import dev.batchscope.core.result.Ref;
import dev.batchscope.core.result.Result;
import dev.batchscope.core.service.Options;
import dev.batchscope.report.CompareReport;
import dev.batchscope.report.ReportFormat;
import dev.batchscope.ui.model.OpenCase;
import dev.batchscope.ui.view.Destination;
import dev.batchscope.ui.view.View;
import dev.batchscope.ui.view.ViewSite;
import dev.batchscope.ui.widget.Card;
import dev.batchscope.ui.widget.CardList;
import dev.batchscope.ui.widget.PictureView;
import dev.batchscope.ui.widget.Widgets;
import dev.batchscope.ui.widget.grid.TableView;
import jakarta.inject.Inject;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.CTabFolder;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Text;

/** Holds the open case against an earlier or a later capture. */
public final class ComparePart implements Destination {
  private final ViewSite site;
  private final Combo order;
  private final Text other;
  private final Label headline;
  private final Label problem;
  private final CardList<Comparison.Verdict> verdicts;
  private final PictureView chart;
  private final TableView changes;
  private final Button export;
  private Optional<Compared> shown = Optional.empty();

  /** {@code inputs} are those of the other capture, among which nothing is written. */
  private record Compared(
      String title, Result result, List<Comparison.Verdict> verdicts, List<Path> inputs) {}

  @Inject
  public ComparePart(ViewSite site) {
    this.site = site;
    Composite page = site.page();
    Composite bar = Widgets.wide(Widgets.grid(page, 5, 0));
    order = Widgets.named(new Combo(bar, SWT.READ_ONLY), "compare.order");
    order.setItems("This case is before", "This case is after");
    order.select(0);
    order.addListener(SWT.Selection, event -> compare());
    other =
        Widgets.field(
            bar,
            "compare.other",
            "The other capture: a file, a folder or a saved case",
            typed -> compare());
    Widgets.iconButton(
        bar,
        "compare.file",
        "file",
        "File…",
        () -> choose(site.workbench().prompts().files().stream().findFirst()));
    Widgets.iconButton(
        bar,
        "compare.folder",
        "folder",
        "Folder…",
        () -> choose(site.workbench().prompts().folder()));
    export = Widgets.iconButton(bar, "compare.report", "report", "Report…", this::export);
    problem = Widgets.problem(page, "compare.problem");
    headline = Widgets.wide(Widgets.named(Widgets.label(page, "", ""), "compare.headline"));
    SashForm split = Widgets.filling(Widgets.split(page, SWT.HORIZONTAL));
    verdicts = new CardList<>(Widgets.grid(split, 1, 0), "compare.findings", site);
    verdicts.onOpen(
        verdict ->
            site.analyzed()
                .flatMap(
                    own ->
                        own.result().findings().stream()
                            .filter(
                                one ->
                                    one.equals(verdict.finding())
                                        || verdict.earlier().equals(Optional.of(one)))
                            .findFirst())
                .ifPresentOrElse(
                    finding -> site.reveal(new Ref.ToFinding(finding.ref())),
                    () ->
                        site.workbench()
                            .openCase()
                            .confirm(
                                "That finding is of the other capture. Open that to see it.")));
    CTabFolder tabs = Widgets.tabs(split);
    chart = new PictureView(tabs, "compare.chart", site);
    changes = new TableView(tabs, "compare.changes", site);
    Widgets.tab(tabs, "Chart", chart.control());
    Widgets.tab(tabs, "All changes", changes.control());
    tabs.setSelection(0);
    site.keep(split, "compare", 45, 55);
    site.captionWith(() -> shown.map(Compared::title).orElse(""));
    site.followCase(() -> clear(""));
  }

  private void choose(Optional<Path> path) {
    path.ifPresent(
        chosen -> {
          other.setText(chosen.toString());
          compare();
        });
  }

  private void clear(String reason) {
    site.tasks().cancel(this);
    shown = Optional.empty();
    export.setEnabled(false);
    Widgets.say(problem, reason);
    Widgets.say(headline, "");
    verdicts.show(
        List.of(),
        ComparePart::cardOf,
        site.analyzed().isEmpty()
            ? "Open one capture, and then choose the other here."
            : "Choose the other capture above, to see whether a fix has worked.");
    chart.explain("The largest changes will be shown here.");
    changes.explain("The largest changes will be shown here.");
  }

  private void compare() {
    clear("");
    String typed = other.getText().strip();
    boolean isBefore = order.getSelectionIndex() == 0;
    OpenCase model = site.workbench().openCase();
    site.analyzed()
        .filter(unused -> !typed.isEmpty())
        .ifPresent(
            own -> {
              Widgets.say(headline, "Comparing…");
              site.tasks()
                  .run(
                      this,
                      progress -> {
                        Path path = Path.of(typed);
                        Optional<SavedCase> saved =
                            Optional.of(path)
                                .filter(CaseFiles::isCaseFile)
                                .map(file -> new SavedCaseFile(file).read());
                        // A limit that was typed for the open case may be the very fix that is
                        // compared.
                        Options options = saved.orElse(SavedCase.BLANK).limits().options();
                        try (Case opened =
                            model.openBeside(
                                saved.map(SavedCase::inputs).orElse(List.of(path)),
                                options,
                                progress)) {
                          var ours = new Capture(own.opened(), own.options(), own.result());
                          var theirs =
                              new Capture(
                                  opened,
                                  options,
                                  site.services().analyze(opened, options, progress));
                          var report =
                              new CompareReport(
                                  Comparison.of(
                                      isBefore ? ours : theirs,
                                      isBefore ? theirs : ours,
                                      site.services().extensions(),
                                      progress));
                          return new Compared(
                              report.title(),
                              report.result(),
                              report.sorted(),
                              Stream.concat(opened.inputs().stream(), opened.files().stream())
                                  .toList());
                        }
                      },
                      this::show,
                      this::clear);
            });
  }

  private void show(Compared compared) {
    Result result = compared.result();
    shown = Optional.of(compared);
    export.setEnabled(true);
    Widgets.say(headline, String.join("\n", result.headline()));
    verdicts.show(compared.verdicts(), ComparePart::cardOf, "Neither capture has a finding.");
    result.charts().stream()
        .findFirst()
        .ifPresentOrElse(chart::show, () -> chart.explain("No figure has changed."));
    result
        .table(CompareReport.CHANGES)
        .ifPresentOrElse(changes::show, () -> changes.explain("No figure has changed."));
  }

  private static Card cardOf(Comparison.Verdict verdict) {
    Finding finding = verdict.finding();
    String icon =
        switch (verdict.fate()) {
          case RESOLVED -> "passed";
          case UNKNOWN -> View.CHECKS.id();
          case NEW, REMAINING -> finding.severity().label();
        };
    return Card.of(icon, finding.id(), verdict.fate().label())
        .withText((finding.summary() + " " + verdict.remark()).strip());
  }

  private void export() {
    shown.ifPresent(
        compared ->
            site.export(
                "Export the comparison",
                "comparison.html",
                (file, progress) -> {
                  OutputFiles.check(file, compared.inputs());
                  OutputFiles.write(
                      file,
                      ReportFormat.HTML.text(compared.title(), compared.result()).getBytes(UTF_8));
                }));
  }

  @Focus
  void focus() {
    other.setFocus();
  }
}
