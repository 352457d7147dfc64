package dev.batchscope.ui.view.inspector;

import static java.util.Objects.requireNonNull;

import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.Ref;
import dev.batchscope.core.result.Table;
import dev.batchscope.core.result.Unit;
import dev.batchscope.report.text.Cells;
import dev.batchscope.ui.model.Analyzed;
import dev.batchscope.ui.support.Inspected;
import dev.batchscope.ui.view.View;
import dev.batchscope.ui.view.ViewSite;
import dev.batchscope.ui.view.findings.FindingPanel;
import dev.batchscope.ui.widget.Prose;
import dev.batchscope.ui.widget.ProseView;
import dev.batchscope.ui.widget.ValuePanel;
import dev.batchscope.ui.widget.Widgets;
import jakarta.inject.Inject;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;

/**
 * Shows what is selected in the view in front: a finding, a record, a row of a state, an entity or
 * any row.
 */
public final class InspectorPart {
  private final ViewSite site;
  private final FindingPanel finding;
  private final ProseView heading;
  private final ValuePanel value;
  private final ProseView text;
  private final Composite buttons;
  private final Composite page;
  private Map<String, Runnable> shownActions = Map.of();

  /** {@code actions} are the buttons below it, by their labels. */
  record Decoded(Prose heading, ValuePanel.Content content, Map<String, Runnable> actions) {}

  @Inject
  public InspectorPart(ViewSite site) {
    this.site = site;
    page = site.page();
    finding = new FindingPanel(page, "inspector", site);
    heading = ProseView.line(page, "record.heading", site);
    value = new ValuePanel(page, "record", site);
    text = ProseView.page(page, "inspector.prose", site);
    buttons = Widgets.wide(Widgets.row(page));
    Widgets.watch(page, site.navigation().inspectedChanged, this::refresh);
    site.followCase(this::refresh);
  }

  private void refresh() {
    site.tasks().cancel(this);
    Inspected selected = site.navigation().inspected();
    Optional<Analyzed> current = site.analyzed();
    if (current.isEmpty()) {
      say(new Prose().add("What you select in a view is shown here.", Prose.Look.QUIET), Ref.NONE);
      return;
    }
    Analyzed analyzed = current.get();
    if (selected instanceof Inspected.Stored stored) {
      site.tasks()
          .run(
              this,
              progress ->
                  new RecordDecoder(site, analyzed)
                      .of(stored.ref(), stored.reader().apply(progress)),
              this::show,
              this::fail);
    } else if (selected.ref() instanceof Ref.ToRecord record
        && analyzed.opened().log(record.log()).records().count() > 0) {
      site.tasks()
          .run(
              this,
              progress -> new RecordDecoder(site, analyzed).of(record),
              this::show,
              this::fail);
    } else if (selected.ref() instanceof Ref.ToLine line) {
      site.tasks()
          .run(
              this,
              progress -> LineProse.of(line, analyzed.opened(), site),
              prose -> say(prose, site.navigation().current() == View.LINES ? Ref.NONE : line),
              this::fail);
    } else if (selected.ref() instanceof Ref.ToFinding wanted
        && analyzed.result().finding(wanted.ref()).isPresent()) {
      arrange(finding.control(), Map.of());
      finding.show(analyzed.result().finding(wanted.ref()).get(), true);
    } else if (selected instanceof Inspected.Row row) {
      say(cellsOf(row, new Prose()), row.ref());
      if (row.ref() instanceof Ref.ToEntity entity) {
        tell(entity, row, analyzed);
      }
    } else {
      var about = new Prose().add("About the inputs", Prose.Look.HEADING);
      analyzed.result().headline().forEach(sentence -> about.gap().add(sentence));
      say(about, Ref.NONE);
    }
  }

  private void tell(Ref.ToEntity entity, Inspected.Row row, Analyzed analyzed) {
    site.tasks()
        .run(
            this,
            progress ->
                site.services()
                    .entities(analyzed.opened(), entity.key(), analyzed.withContent(), progress),
            found -> {
              var story = new Prose();
              found.stream()
                  .limit(1)
                  .flatMap(one -> one.sentences().stream())
                  .forEach(sentence -> story.gap().add(sentence));
              text.show(cellsOf(row, story.gap()));
            },
            unused -> {});
  }

  /** Every cell with its exact value. A key is a link. */
  private Prose cellsOf(Inspected.Row selected, Prose into) {
    for (int column = 0; column < selected.headings().size(); column++) {
      Table.Heading title = selected.headings().get(column);
      Value cell = selected.row().cells().get(column);
      String shown =
          cell instanceof Value.Text
              ? cell.text()
              : title.unit() == Unit.TREND ? "" : Cells.show(cell, title.unit());
      if (!shown.isEmpty() && !title.title().isEmpty()) {
        into.line().add(title.title() + "  ", Prose.Look.QUIET);
        if (cell instanceof Value.Key) {
          into.link(shown, () -> site.reveal(new Ref.ToEntity(cell.number())));
        } else {
          into.add(shown);
        }
      }
    }
    return into;
  }

  private void fail(String reason) {
    say(new Prose().add(reason), Ref.NONE);
  }

  private void say(Prose prose, Ref target) {
    text.show(prose);
    arrange(
        text.control(),
        target.equals(Ref.NONE)
            ? Map.of()
            : Map.of(
                target instanceof Ref.ToEntity ? "Explain" : "Open", () -> site.reveal(target)));
  }

  private void show(Decoded decoded) {
    value.show(decoded.content());
    heading.show(decoded.heading());
    Map<String, Runnable> actions = new LinkedHashMap<>(decoded.actions());
    actions.put("Save Value…", value::saveLargest);
    arrange(value.control(), actions);
  }

  /**
   * Buttons are made anew only when their labels change, since that takes a layout of the whole
   * part.
   */
  private void arrange(Control front, Map<String, Runnable> actions) {
    Stream.of(finding.control(), value.control(), text.control())
        .forEach(control -> Widgets.show(control, control.equals(front)));
    Widgets.show(heading.control(), front.equals(value.control()));
    Widgets.show(buttons, !actions.isEmpty());
    shownActions = actions;
    if (!Stream.of(buttons.getChildren())
        .map(button -> ((Button) button).getText())
        .toList()
        .equals(List.copyOf(actions.keySet()))) {
      Stream.of(buttons.getChildren()).forEach(Control::dispose);
      actions
          .keySet()
          .forEach(
              label ->
                  Widgets.button(
                      buttons,
                      "inspector." + label,
                      label,
                      () -> requireNonNull(shownActions.get(label)).run()));
      page.layout(true, true);
    }
  }

  @Focus
  void focus() {
    page.setFocus();
  }
}
