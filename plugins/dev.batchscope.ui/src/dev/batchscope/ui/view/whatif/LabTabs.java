package dev.batchscope.ui.view.whatif;

import dev.batchscope.core.InputException;
import dev.batchscope.core.result.Anatomy;
import dev.batchscope.core.result.Graphic;
import dev.batchscope.core.result.TableOf;
import dev.batchscope.replay.lab.ComparisonReport;
import dev.batchscope.replay.lab.Lab;
import dev.batchscope.replay.lab.LabCharts;
import dev.batchscope.replay.lab.SweepChart;
import dev.batchscope.replay.lab.Trial;
import dev.batchscope.replay.lab.Yardstick;
import dev.batchscope.report.chart.Drawing;
import dev.batchscope.ui.support.Tasks;
import dev.batchscope.ui.view.ResultTabs;
import dev.batchscope.ui.view.ViewSite;
import dev.batchscope.ui.widget.PictureView;
import dev.batchscope.ui.widget.Widgets;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.CTabFolder;
import org.eclipse.swt.custom.CTabItem;
import org.eclipse.swt.custom.ScrolledComposite;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;

/** The lab's four charts, its tables and the editor of a design, one at a time. */
final class LabTabs {
  private static final List<String> TITLES =
      List.of("Compare", "Sweep", "Over time", "Batch", "Details", "Edit the design");
  private static final List<LabCharts.Kind> CHARTS = List.of(LabCharts.Kind.values());
  private static final int DETAILS = CHARTS.size();
  private static final int EDITOR = DETAILS + 1;

  private final Tasks tasks;
  private final CTabFolder tabs;
  private final Composite axes;
  private final Combo setting;
  private final Combo measure;
  private final ScrolledComposite scroller;
  private final PictureView picture;
  private final Composite detailsArea;
  private final ResultTabs details;
  private final Composite editorArea;
  private int lastChart;
  private Optional<LabResults> results = Optional.empty();
  private List<Trial> ticked = List.of();
  private Optional<Anatomy> batch = Optional.empty();
  private Optional<String> chosenSetting = Optional.empty();
  private Optional<Yardstick> chosenMeasure = Optional.empty();
  private List<Yardstick> measures = List.of();

  LabTabs(Composite parent, ViewSite site) {
    tasks = site.tasks();
    Composite area = Widgets.filling(Widgets.grid(parent, 1, 0));
    tabs = Widgets.tabs(area);
    GridDataFactory.fillDefaults().grab(true, false).hint(100, 0).applyTo(tabs);
    TITLES.forEach(title -> new CTabItem(tabs, SWT.NONE).setText(" " + title + " "));
    tabs.addListener(SWT.Selection, event -> showFront());
    axes = Widgets.wide(Widgets.row(area));
    measure = Widgets.named(new Combo(axes, SWT.READ_ONLY), "whatIf.measure");
    measure.setToolTipText("The measure to draw");
    measure.addListener(
        SWT.Selection,
        event -> {
          chosenMeasure = Optional.of(measures.get(measure.getSelectionIndex()));
          showFront();
        });
    setting = Widgets.named(new Combo(axes, SWT.READ_ONLY), "whatIf.setting");
    setting.setToolTipText("The setting to draw it against");
    setting.addListener(
        SWT.Selection,
        event -> {
          chosenSetting = Optional.of(setting.getText());
          showFront();
        });
    scroller = Widgets.filling(new ScrolledComposite(area, SWT.V_SCROLL));
    picture = new PictureView(scroller, "whatIf.chart", site);
    scroller.setContent(picture.control());
    scroller.setExpandHorizontal(true);
    scroller.setExpandVertical(true);
    detailsArea = Widgets.filling(Widgets.grid(area, 1, 0));
    details = new ResultTabs(detailsArea, "whatIf", site);
    editorArea = Widgets.filling(Widgets.grid(area, 1, 0));
  }

  Composite editorArea() {
    return editorArea;
  }

  void showEditor() {
    tabs.setSelection(EDITOR);
    showFront();
  }

  void clear() {
    results = Optional.empty();
    lastChart = 0;
    details.clear();
    picture.explain("Run a design to see this chart.");
    showEditor();
  }

  void show(LabResults latest, List<Trial> shown) {
    // A chart that the user turned to stays in front.
    tabs.setSelection(
        lastChart > CHARTS.indexOf(LabCharts.Kind.SWEEP)
            ? lastChart
            : CHARTS.indexOf(new LabCharts(latest.comparison(), shown).usualKind()));
    results = Optional.of(latest);
    var report = new ComparisonReport(latest.comparison());
    details.show(
        Stream.of(
                List.of(report.outcomes()),
                report.details(),
                List.of(
                    new TableOf<String>("notes", "Assumptions")
                        .text("note", "What the runs rest on", line -> line)
                        .of(
                            Stream.concat(
                                    latest.comparison().fit().sentence().stream(),
                                    latest.comparison().notes().stream())
                                .flatMap(line -> Stream.of(line.split("(?<=\\.) (?=[A-Z])", -1)))
                                .toList())))
            .flatMap(List::stream)
            .toList());
    tick(shown);
  }

  void tick(List<Trial> shown) {
    ticked = shown;
    batch = Optional.empty();
    showFront();
  }

  private void showFront() {
    tasks.cancel(this);
    int front = tabs.getSelectionIndex();
    boolean isChart = front < DETAILS;
    lastChart = front == EDITOR ? lastChart : front;
    Widgets.show(detailsArea, front == DETAILS);
    Widgets.show(editorArea, front == EDITOR);
    Widgets.show(scroller, isChart);
    scroller.setMinHeight(0);
    boolean hasAxes = false;
    try {
      hasAxes = isChart && results.isPresent() && draw(CHARTS.get(front), results.get());
    } catch (InputException nothingToDraw) {
      picture.explain(String.valueOf(nothingToDraw.getMessage()));
    }
    Widgets.show(axes, hasAxes);
  }

  /** Returns whether the chart has axes to choose. */
  private boolean draw(LabCharts.Kind kind, LabResults shown) {
    if (ticked.isEmpty() && kind != LabCharts.Kind.SWEEP) {
      throw new InputException("Tick the designs to draw.");
    }
    var charts = new LabCharts(shown.comparison(), ticked);
    switch (kind) {
      case COMPARE -> paint(charts.compare());
      case SWEEP -> {
        List<String> swept = new SweepChart(shown.comparison()).settings();
        Optional<String> x =
            chosenSetting.filter(swept::contains).or(() -> swept.stream().findFirst());
        paint(charts.sweep(x, offer(charts, shown.comparison().yardsticks())));
        setting.setItems(swept.toArray(String[]::new));
        x.ifPresent(setting::setText);
      }
      case TIME -> paint(charts.overTime(offer(charts, charts.curves())));
      case BATCH -> batch.ifPresentOrElse(this::paint, () -> findBatch(shown.lab()));
    }
    setting.setVisible(kind == LabCharts.Kind.SWEEP);
    axes.requestLayout();
    return kind == LabCharts.Kind.SWEEP || kind == LabCharts.Kind.TIME;
  }

  private Optional<Yardstick> offer(LabCharts charts, List<Yardstick> among) {
    Optional<Yardstick> drawn =
        chosenMeasure.filter(among::contains).or(() -> charts.telling(among));
    measures = among;
    measure.setItems(among.stream().map(Yardstick::label).toArray(String[]::new));
    drawn.map(among::indexOf).ifPresent(measure::select);
    return drawn;
  }

  /** The batch takes one more replay for each design, so it is sought on demand. */
  private void findBatch(Lab lab) {
    List<Trial> trials = ticked;
    picture.explain("Following the largest batch…");
    tasks.run(
        this,
        progress -> lab.offendingBatch(trials, progress),
        found -> {
          batch = Optional.of(found);
          paint(found);
        },
        picture::explain);
  }

  void exportChart() {
    picture.export();
  }

  private void paint(Graphic chart) {
    scroller.setMinHeight(Drawing.of(chart).leastHeight());
    picture.show(chart);
  }
}
