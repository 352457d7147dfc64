package dev.batchscope.ui.view.query;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.batchscope.core.Words;
import dev.batchscope.core.service.Arguments;
import dev.batchscope.core.service.Parameter;
import dev.batchscope.core.service.PastedText;
import dev.batchscope.ui.model.Prompts;
import dev.batchscope.ui.view.ViewSite;
import dev.batchscope.ui.widget.Widgets;
import java.io.File;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Text;

/**
 * A field for each parameter of a query. An error is pasted, where the command line reads a file.
 */
final class QueryForm {
  private static final String DEFAULT = "(default)";

  private final ViewSite site;
  private final String id;
  private final Composite form;
  private final Runnable submit;
  private final Map<String, Field> fields = new LinkedHashMap<>();
  private Optional<Text> error = Optional.empty();

  private record Field(Supplier<List<String>> read, Consumer<List<String>> write) {}

  QueryForm(Composite parent, String id, ViewSite site, Runnable submit) {
    this.site = site;
    this.id = id;
    this.submit = submit;
    form = Widgets.filling(Widgets.grid(parent, 3, 0));
  }

  /** What was typed for a parameter stays, if it is offered again. */
  void offer(List<Parameter<?>> parameters) {
    Arguments before = arguments();
    Optional<String> pasted = pasted();
    Stream.of(form.getChildren()).forEach(Control::dispose);
    fields.clear();
    error = Optional.empty();
    parameters.stream()
        .filter(parameter -> !parameter.equals(PastedText.ERROR))
        .forEach(this::addField);
    if (parameters.contains(PastedText.ERROR)) {
      GridDataFactory.fillDefaults()
          .span(3, 1)
          .applyTo(Widgets.label(form, "", "Or paste an error, with its causes"));
      Text text =
          Widgets.named(
              new Text(form, SWT.MULTI | SWT.WRAP | SWT.BORDER | SWT.V_SCROLL), id + ".error");
      text.addListener(SWT.Traverse, event -> event.doit |= event.detail == SWT.TRAVERSE_TAB_NEXT);
      GridDataFactory.fillDefaults().grab(true, true).span(3, 1).hint(100, 60).applyTo(text);
      error = Optional.of(text);
    }
    fill(before, pasted);
    form.requestLayout();
    form.layout();
  }

  private void addField(Parameter<?> parameter) {
    Label label =
        Widgets.label(form, "", StringUtils.capitalize(parameter.name().replace('-', ' ')));
    Control control = parameter.choices().isEmpty() ? textField(parameter) : choiceField(parameter);
    Stream.of(label, control)
        .forEach(one -> one.setToolTipText(Widgets.literal(parameter.description())));
    boolean isPath = parameter.label().contains("FILE") || parameter.label().equals("DIR");
    GridDataFactory.fillDefaults()
        .grab(true, false)
        .align(SWT.FILL, SWT.CENTER)
        .hint(60, SWT.DEFAULT)
        .span(isPath ? 1 : 2, 1)
        .applyTo(control);
    if (isPath) {
      Widgets.button(
              form,
              id + "." + parameter.name() + ".browse",
              "…",
              () -> {
                Prompts prompts = site.workbench().prompts();
                List<Path> chosen =
                    parameter.label().equals("DIR")
                        ? prompts.folder().stream().toList()
                        : prompts.files();
                if (!chosen.isEmpty()) {
                  requireNonNull(fields.get(parameter.name()))
                      .write()
                      .accept(chosen.stream().map(Path::toString).toList());
                }
                if (!chosen.isEmpty() && parameter.arity() != Parameter.Arity.OPERAND) {
                  submit.run();
                }
              })
          .setToolTipText("Choose…");
    }
  }

  private Control textField(Parameter<?> parameter) {
    String separator = " " + File.pathSeparator + " ";
    Text text =
        Widgets.field(
            form,
            id + "." + parameter.name(),
            parameter.description().contains("Default: ")
                ? StringUtils.substringAfter(parameter.description(), "Default: ")
                    .replaceFirst("\\.$", "")
                : parameter.label(),
            typed -> submit.run());
    fields.put(
        parameter.name(),
        new Field(
            () ->
                Stream.of(
                        text.getText()
                            .split(
                                Pattern.quote(separator),
                                parameter.arity() == Parameter.Arity.LIST ? -1 : 1))
                    .map(String::strip)
                    .filter(value -> !value.isEmpty())
                    .toList(),
            values -> {
              text.setText(String.join(separator, values));
              text.setSelection(text.getCharCount());
            }));
    return text;
  }

  private Control choiceField(Parameter<?> parameter) {
    Combo combo = Widgets.named(new Combo(form, SWT.READ_ONLY), id + "." + parameter.name());
    combo.setItems(
        Stream.concat(Stream.of(DEFAULT), parameter.choices().stream().map(Words::printable))
            .toArray(String[]::new));
    fields.put(
        parameter.name(),
        new Field(
            () ->
                combo.getSelectionIndex() < 1
                    ? List.of()
                    : List.of(parameter.choices().get(combo.getSelectionIndex() - 1)),
            values ->
                combo.select(
                    values.isEmpty() ? 0 : parameter.choices().indexOf(values.get(0)) + 1)));
    return combo;
  }

  void fill(Arguments arguments, Optional<String> pasted) {
    fields.forEach(
        (name, field) -> field.write().accept(arguments.texts().getOrDefault(name, List.of())));
    error.ifPresent(text -> text.setText(pasted.orElse("")));
  }

  Arguments arguments() {
    return new Arguments(
        fields.entrySet().stream()
            .collect(toMap(Map.Entry::getKey, field -> field.getValue().read().get())));
  }

  Optional<String> pasted() {
    return error.map(Text::getText).filter(text -> !text.isBlank());
  }

  void focus() {
    form.setFocus();
  }
}
