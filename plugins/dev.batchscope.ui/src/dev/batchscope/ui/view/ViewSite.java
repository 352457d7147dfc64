package dev.batchscope.ui.view;

import static java.util.stream.Collectors.joining;

import dev.batchscope.core.Progress;
import dev.batchscope.core.Words;
import dev.batchscope.core.app.Services;
import dev.batchscope.core.browse.Excerpt;
import dev.batchscope.core.browse.Range;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Span;
import dev.batchscope.core.result.Ref;
import dev.batchscope.report.chart.Palette;
import dev.batchscope.ui.model.Analyzed;
import dev.batchscope.ui.model.Preferences;
import dev.batchscope.ui.model.WorkbenchModel;
import dev.batchscope.ui.support.Inspected;
import dev.batchscope.ui.support.Signal;
import dev.batchscope.ui.support.Tasks;
import dev.batchscope.ui.support.WidgetHost;
import dev.batchscope.ui.widget.Widgets;
import jakarta.inject.Inject;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.eclipse.e4.core.di.annotations.Creatable;
import org.eclipse.e4.ui.model.application.ui.basic.MPart;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.widgets.Composite;

/** What one view has of the window. Its tasks end when the view is closed. */
@Creatable
public final class ViewSite implements WidgetHost {
  /** The tag of a part whose selection the inspector shows. */
  private static final String INSPECTS = "inspects";

  private final Composite parent;
  private final WorkbenchModel workbench;
  private final Navigation navigation;
  private final MPart part;
  private final Tasks tasks;
  private final Set<Runnable> overdue = new LinkedHashSet<>();
  private Inspected selected = Inspected.NOTHING;
  private Optional<Case> shownCase;
  private boolean followsScope;
  private Optional<Supplier<String>> ownCaption = Optional.empty();

  @Inject
  public ViewSite(Composite parent, WorkbenchModel workbench, Navigation navigation, MPart part) {
    this.parent = parent;
    this.workbench = workbench;
    this.navigation = navigation;
    this.part = part;
    tasks = workbench.tasks().ofPart();
    shownCase = workbench.openCase().current().map(Analyzed::opened);
    View view = View.withId(part.getElementId());
    navigation.opened(view, this);
    parent.addListener(SWT.Show, event -> catchUp());
    parent.addListener(
        SWT.Dispose,
        event -> {
          tasks.cancelOwn();
          navigation.closed(view);
        });
  }

  public WorkbenchModel workbench() {
    return workbench;
  }

  public Navigation navigation() {
    return navigation;
  }

  public Services services() {
    return workbench.openCase().services();
  }

  public Optional<Analyzed> analyzed() {
    return workbench.openCase().current();
  }

  public Excerpt excerpt() {
    return workbench.scope().excerpt();
  }

  /** The view's own area, with one column. */
  public Composite page() {
    return Widgets.grid(parent, 1, 8);
  }

  public void setLabel(String label) {
    part.setLabel(label);
  }

  /** Runs now, and when the case or the limit has changed. */
  public void followCase(Runnable refresh) {
    follow(workbench.openCase().changed, refresh);
  }

  /** The same, and also for another log or range. */
  public void followScope(Runnable refresh) {
    followsScope = true;
    follow(workbench.scope().changed, refresh);
  }

  /** A hidden view waits until it is shown, except that it lets go of a closed case at once. */
  private void follow(Signal signal, Runnable refresh) {
    var followed = new AtomicReference<Optional<Case>>(Optional.empty());
    Widgets.watch(
        parent,
        signal,
        () -> {
          Optional<Case> opened = analyzed().map(Analyzed::opened);
          if (!opened.equals(shownCase)) {
            selected = Inspected.NOTHING;
          }
          shownCase = opened;
          if (!followed.getAndSet(opened).equals(opened)
              || opened.isEmpty()
              || parent.getVisible()) {
            overdue.remove(refresh);
            refresh.run();
          } else {
            overdue.add(refresh);
          }
        });
  }

  void catchUp() {
    List<Runnable> due = List.copyOf(overdue);
    overdue.clear();
    due.forEach(Runnable::run);
    if (part.getTags().contains(INSPECTS)) {
      navigation.inspect(selected);
    }
  }

  boolean wantsInspector() {
    return part.getTags().contains(INSPECTS) && isInFront();
  }

  private boolean isInFront() {
    return part.getParent() != null && part.equals(part.getParent().getSelectedElement());
  }

  /** Gives a split its remembered weights, and remembers where the user drags it. */
  public void keep(SashForm split, String name, int... usual) {
    Preferences preferences = workbench.preferences();
    Widgets.watch(
        split, preferences.layoutReset, () -> split.setWeights(preferences.layout(name, usual)));
    split.getChildren()[0].addListener(
        SWT.Resize, event -> preferences.setLayout(name, split.getWeights()));
  }

  @Override
  public Tasks tasks() {
    return tasks;
  }

  @Override
  public Palette palette() {
    return workbench.preferences().palette();
  }

  @Override
  public Signal themeChanged() {
    return workbench.preferences().themeChanged;
  }

  @Override
  public void export(String title, String suggestedName, BiConsumer<Path, Progress> write) {
    workbench.export(title, suggestedName, write);
  }

  /** For a view whose pictures are of something else than the case and its chosen part. */
  public void captionWith(Supplier<String> caption) {
    ownCaption = Optional.of(caption);
  }

  @Override
  public String caption() {
    return ownCaption.map(Supplier::get).orElseGet(this::usualCaption);
  }

  private String usualCaption() {
    Excerpt excerpt = followsScope ? excerpt() : new Excerpt(List.of(), Range.ALL);
    return analyzed()
        .map(
            analyzed ->
                Stream.of(
                        Optional.of(analyzed.title()),
                        Optional.of(excerpt.name()).filter(unused -> !excerpt.logs().isEmpty()),
                        (excerpt.times().equals(Range.ALL)
                                ? CaseLine.spanOf(analyzed.result())
                                : Optional.of(
                                    new Span(excerpt.times().from(), excerpt.times().to())))
                            .map(Span::describe))
                    .flatMap(Optional::stream)
                    .collect(joining(", ")))
        .orElse("");
  }

  @Override
  public String onlyDay() {
    return analyzed()
        .flatMap(analyzed -> CaseLine.spanOf(analyzed.result()))
        .map(
            span ->
                Stream.of(span.from(), span.to())
                    .map(time -> StringUtils.substringBefore(Words.time(time), " "))
                    .distinct()
                    .toList())
        .filter(days -> days.size() == 1)
        .map(days -> days.get(0))
        .orElse("");
  }

  @Override
  public void reveal(Ref ref) {
    navigation.reveal(ref);
  }

  @Override
  public void inspect(Inspected next) {
    selected = next;
    if (isInFront()) {
      navigation.inspect(next);
    }
  }

  @Override
  public void report(String problem) {
    workbench.openCase().report(problem);
  }

  @Override
  public Set<String> hiddenColumns(String table) {
    return workbench.preferences().hiddenColumns(table);
  }

  @Override
  public void hideColumns(String table, Set<String> columns) {
    workbench.preferences().hideColumns(table, columns);
  }
}
