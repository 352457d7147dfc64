package dev.batchscope.ui.view.findings;

import dev.batchscope.core.result.Result;
import dev.batchscope.report.CheckTables;
import dev.batchscope.report.text.CustomerRequest;
import dev.batchscope.ui.model.Analyzed;
import dev.batchscope.ui.model.WorkbenchModel;
import dev.batchscope.ui.view.Destination;
import dev.batchscope.ui.view.Place;
import dev.batchscope.ui.view.ResultTabs;
import dev.batchscope.ui.view.View;
import dev.batchscope.ui.view.ViewSite;
import dev.batchscope.ui.widget.Prose;
import dev.batchscope.ui.widget.ProseView;
import dev.batchscope.ui.widget.Widgets;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Optional;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;

/** What could not be checked, with the request for the customer, and what became of every check. */
public final class ChecksPart implements Destination {
  private final ViewSite site;
  private final ProseView request;
  private final Button copy;
  private final ResultTabs tabs;

  @Inject
  public ChecksPart(ViewSite site) {
    this.site = site;
    Composite page = site.page();
    request = ProseView.line(page, "checks.request", site);
    copy =
        Widgets.button(
            page, "checks.copy", "Copy the request", () -> copyRequest(site.workbench(), page));
    tabs = new ResultTabs(page, "checks", site);
    site.followCase(this::refresh);
  }

  /** Puts on the clipboard what to ask the customer for. */
  public static void copyRequest(WorkbenchModel workbench, Control owner) {
    Optional<String> text =
        workbench.openCase().current().map(Analyzed::result).flatMap(CustomerRequest::of);
    text.ifPresent(message -> Widgets.copy(owner, message));
    workbench
        .openCase()
        .confirm(
            text.isPresent()
                ? "The request for the customer is on the clipboard."
                : "No check lacks anything that the customer could send.");
  }

  private void refresh() {
    Optional<Result> result = site.analyzed().map(Analyzed::result);
    Optional<String> text = result.flatMap(CustomerRequest::of);
    request.show(
        text.map(
                message ->
                    new Prose()
                        .add("What to ask the customer for", Prose.Look.HEADING)
                        .line()
                        .add(message.strip()))
            .orElseGet(
                () ->
                    new Prose()
                        .add(
                            result.isEmpty()
                                ? "Open an input to see what can be checked in it."
                                : "No check lacks anything that the customer could send.")));
    Widgets.show(copy, text.isPresent());
    tabs.show(result.map(CheckTables::of).orElse(List.of()))
        .forEach(
            table ->
                table.onOpen(
                    row ->
                        site.navigation()
                            .go(View.MANUAL, new Place.RulePage(row.cells().get(0).text()))));
  }

  @Focus
  void focus() {
    tabs.control().setFocus();
  }
}
