package dev.batchscope.ui.view.whatif;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.batchscope.core.service.Design;
import dev.batchscope.replay.Setting;
import dev.batchscope.ui.widget.Widgets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.ScrolledComposite;
import org.eclipse.swt.layout.GridLayout;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Text;

/** Edits a design: its name, and a field for each setting, grouped by what kind of change it is. */
final class SettingsForm {
  private static final int FIELDS_IN_A_ROW = 3;
  private static final Map<Setting.Standing, String> GROUPS =
      Map.of(
          Setting.Standing.SETTING,
          "Settings that exist",
          Setting.Standing.APPLICATION,
          "Changes in the application",
          Setting.Standing.UPGRADE,
          "Upgrades",
          Setting.Standing.PROPOSAL,
          "Proposals (in no release)",
          Setting.Standing.ASSUMPTION,
          "Assumptions");

  private final ScrolledComposite scroller;
  private final Composite form;
  private final Runnable submit;
  private final Runnable edited;
  private final Text name;
  private final Label help;
  private boolean filling;
  private List<String> shown = List.of();
  private final Map<String, Field> fields = new LinkedHashMap<>();

  private record Field(Control control, Supplier<String> read, Consumer<String> write) {}

  SettingsForm(Composite parent, Runnable submit, Runnable edited) {
    this.submit = submit;
    this.edited = edited;
    Composite top = Widgets.wide(Widgets.grid(parent, 3, 0));
    Widgets.label(top, "", "Name");
    name = Widgets.bold(Widgets.named(new Text(top, SWT.BORDER), "whatIf.name"));
    GridDataFactory.swtDefaults().hint(200, SWT.DEFAULT).applyTo(name);
    help = Widgets.wide(Widgets.named(Widgets.label(top, "quiet", ""), "whatIf.help"));
    listen(name);
    scroller = Widgets.filling(new ScrolledComposite(parent, SWT.V_SCROLL));
    form = Widgets.grid(scroller, 2 * FIELDS_IN_A_ROW, 0);
    scroller.setScrollbarsMode(SWT.NONE);
    // GTK lays the scroll bar over the content.
    ((GridLayout) form.getLayout()).marginRight = 18;
    scroller.setContent(form);
    scroller.setExpandHorizontal(true);
    scroller.setExpandVertical(true);
    scroller.setShowFocusedControl(true);
  }

  void offer(List<Setting> settings) {

    Stream.of(form.getChildren()).forEach(Control::dispose);
    fields.clear();
    settings.stream()
        .collect(Collectors.groupingBy(Setting::standing, TreeMap::new, Collectors.toList()))
        .forEach(
            (standing, group) -> {
              GridDataFactory.fillDefaults()
                  .span(2 * FIELDS_IN_A_ROW, 1)
                  .indent(0, 6)
                  .applyTo(Widgets.heading(form, requireNonNull(GROUPS.get(standing))));
              group.forEach(this::addField);
            });

    form.layout();
    scroller.setMinHeight(form.computeSize(SWT.DEFAULT, SWT.DEFAULT).y);
  }

  private void addField(Setting setting) {
    Label label = Widgets.label(form, "", setting.name());
    Field field =
        setting.parameter().choices().isEmpty() ? textField(setting) : choiceField(setting);
    listen(Widgets.wide(Widgets.named(field.control(), "setting." + setting.name())));
    Stream.of(label, field.control())
        .forEach(
            control ->
                control.setToolTipText(
                    Widgets.literal(setting.parameter().description() + "\n" + setting.basis())));
    field
        .control()
        .addListener(
            SWT.FocusIn,
            event ->
                Widgets.say(
                    help,
                    setting.parameter().description()
                        + (setting.valueInForce().isEmpty()
                            ? ""
                            : " In force: " + setting.valueInForce() + ".")
                        + " "
                        + setting.basis()));
    fields.put(setting.name(), field);
  }

  private void listen(Control field) {
    field.addListener(SWT.DefaultSelection, event -> submit.run());
    field.addListener(
        SWT.Modify,
        event -> {
          if (!filling) {
            edited.run();
          }
        });
  }

  private Field textField(Setting setting) {
    var text = new Text(form, SWT.BORDER);
    text.setMessage(asItIs(setting));
    return new Field(text, text::getText, text::setText);
  }

  private Field choiceField(Setting setting) {
    var combo = new Combo(form, SWT.DROP_DOWN);
    combo.setItems(
        Stream.concat(Stream.of(asItIs(setting)), setting.parameter().choices().stream())
            .toArray(String[]::new));
    return new Field(
        combo,
        () -> combo.getText().equals(asItIs(setting)) ? "" : combo.getText(),
        value -> combo.setText(value.isEmpty() ? asItIs(setting) : value));
  }

  private static String asItIs(Setting setting) {
    return setting.valueInForce().isEmpty() ? Design.UNCHANGED : "now " + setting.valueInForce();
  }

  /** Assignments for which there is no field are kept, since they belong to another log. */
  Design design() {
    return new Design(
        name.getText(),
        Stream.concat(
                shown.stream().filter(one -> !fields.containsKey(nameOf(one))),
                fields.entrySet().stream()
                    .filter(field -> !field.getValue().read().get().isBlank())
                    .map(field -> field.getKey() + "=" + field.getValue().read().get().strip()))
            .toList());
  }

  void show(Design design) {
    filling = true;
    shown = design.assignments();
    name.setText(design.name());
    fields.forEach(
        (setting, field) ->
            field
                .write()
                .accept(
                    shown.stream()
                        .filter(one -> nameOf(one).equals(setting))
                        .map(one -> one.substring(one.indexOf('=') + 1))
                        .collect(joining(","))));
    filling = false;
    shown.stream()
        .map(one -> fields.get(nameOf(one)))
        .filter(Objects::nonNull)
        .findFirst()
        .ifPresent(field -> scroller.showControl(field.control()));
  }

  static String nameOf(String assignment) {
    return assignment.split("=", 2)[0].strip();
  }

  void focus() {
    form.setFocus();
  }
}
