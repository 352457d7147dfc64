package dev.batchscope.ui.view.findings;

import dev.batchscope.core.Words;
import dev.batchscope.core.result.Finding;
import dev.batchscope.core.result.Ref;
import dev.batchscope.core.result.Table;
import dev.batchscope.core.result.TableOf;
import dev.batchscope.report.chart.Drawing;
import dev.batchscope.report.text.Cells;
import dev.batchscope.ui.model.Scope;
import dev.batchscope.ui.support.Inspected;
import dev.batchscope.ui.view.Destination;
import dev.batchscope.ui.view.Place;
import dev.batchscope.ui.view.ResultTabs;
import dev.batchscope.ui.view.ViewSite;
import dev.batchscope.ui.widget.PictureView;
import dev.batchscope.ui.widget.Widgets;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;

/** The findings, and the selected one with its batch, its tables and its evidence. */
public final class FindingsPart implements Destination {
  private final ViewSite site;
  private final FindingList list;
  private final SashForm details;
  private final FindingPanel panel;
  private final PictureView anatomy;
  private final ResultTabs tabs;

  @Inject
  public FindingsPart(ViewSite site) {
    this.site = site;
    SashForm split = Widgets.filling(Widgets.split(site.page(), SWT.HORIZONTAL));
    Composite left = Widgets.grid(split, 1, 0);
    list = new FindingList(left, "findings", site, false, this::show, finding -> focusTables());
    Label hidden = Widgets.wide(Widgets.named(Widgets.label(left, "quiet", ""), "findings.hidden"));
    details = Widgets.split(split, SWT.VERTICAL);
    panel = new FindingPanel(details, "finding", site);
    Composite proof = Widgets.grid(details, 1, 0);
    anatomy = new PictureView(proof, "finding.anatomy", site);
    Widgets.wide(anatomy.control());
    tabs = new ResultTabs(proof, "finding", site);
    site.keep(split, "findings", 36, 64);
    site.keep(details, "findings.details", 47, 53);
    site.followScope(
        () -> {
          long outside = list.refresh();
          Widgets.say(
              hidden,
              outside == 0
                  ? ""
                  : "The chosen log and range hide " + Words.count(outside, "finding") + ".");
          split.setMaximizedControl(list.selection().isPresent() ? null : left);
        });
  }

  private void focusTables() {
    tabs.control().setFocus();
  }

  private void show(Finding finding) {
    site.inspect(new Inspected.Target(new Ref.ToFinding(finding.ref())));
    panel.show(finding, false);
    finding.anatomy().ifPresentOrElse(anatomy::show, () -> anatomy.explain(""));
    ((GridData) anatomy.control().getLayoutData()).heightHint =
        finding.anatomy().map(batch -> Drawing.of(batch).height()).orElse(0);
    Widgets.show(anatomy.control(), finding.anatomy().isPresent());
    anatomy.control().requestLayout();
    Table proof =
        new TableOf<Finding.Evidence>("evidence", "Evidence")
            .text("label", "What", Finding.Evidence::label)
            .text("place", "Where", one -> Cells.place(one.ref()))
            .leadingTo(Finding.Evidence::ref)
            .of(finding.evidence());
    List<Table> tables =
        Stream.concat(
                finding.tables().stream(),
                Stream.of(proof).filter(table -> !table.rows().isEmpty()))
            .toList();
    tabs.clear();
    tabs.show(tables);
    details.setMaximizedControl(
        tables.isEmpty() && finding.anatomy().isEmpty() ? panel.control() : null);
  }

  @Override
  public void go(Place place) {
    if (place instanceof Place.At at && at.ref() instanceof Ref.ToFinding wanted) {
      Optional<Finding> finding =
          site.analyzed().flatMap(analyzed -> analyzed.result().finding(wanted.ref()));
      if (finding.isEmpty()) {
        site.report("The finding " + wanted.ref() + " is no longer raised.");
      } else if (!list.isInScope(finding.get())) {
        site.workbench().scope().choose(Scope.Choice.ALL);
      }
      list.select(wanted.ref());
    }
  }

  @Override
  public Place place() {
    return new Place.At(
        list.selection().<Ref>map(finding -> new Ref.ToFinding(finding.ref())).orElse(Ref.NONE));
  }

  @Focus
  void focus() {
    list.control().setFocus();
  }
}
