package dev.batchscope.ui.view;

import static java.util.Objects.requireNonNull;

import dev.batchscope.core.browse.Range;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.result.Ref;
import dev.batchscope.ui.model.Analyzed;
import dev.batchscope.ui.model.Guide;
import dev.batchscope.ui.model.Question;
import dev.batchscope.ui.model.WorkbenchModel;
import dev.batchscope.ui.support.Inspected;
import dev.batchscope.ui.support.Signal;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.e4.ui.model.application.ui.MElementContainer;
import org.eclipse.e4.ui.model.application.ui.MUIElement;
import org.eclipse.e4.ui.model.application.ui.basic.MPart;
import org.eclipse.e4.ui.model.application.ui.basic.MWindow;
import org.eclipse.e4.ui.workbench.IPresentationEngine;
import org.eclipse.e4.ui.workbench.modeling.EModelService;
import org.eclipse.e4.ui.workbench.modeling.EPartService;

/** Leads from a finding, a row or a point to the view that shows what it stands for, and back. */
public final class Navigation implements Guide {
  /** Another view is in front, or another place in it. */
  public final Signal moved = new Signal();

  public final Signal inspectedChanged = new Signal();

  private static final int MAX_TABS = 5;

  /** These hold what the user has typed, or work that takes time to do again. */
  private static final Set<View> LASTING = Set.of(View.LAB, View.SQL, View.COMPARE);

  private final Set<View> recent = new LinkedHashSet<>();
  private final WorkbenchModel workbench;
  private final MWindow window;
  private final Map<View, MPart> partsByView = new EnumMap<>(View.class);
  private final History history = new History();
  private final Map<View, ViewSite> sites = new EnumMap<>(View.class);
  private View current = View.SUMMARY;
  private Optional<Case> shownCase = Optional.empty();
  private Inspected inspected = Inspected.NOTHING;
  private boolean isMoving;

  public Navigation(WorkbenchModel workbench, MWindow window, EModelService models) {
    this.workbench = workbench;
    this.window = window;
    models
        .findElements(window, null, MPart.class)
        .forEach(part -> partsByView.put(View.withId(part.getElementId()), part));
    workbench.openCase().changed.add(this::startOver);
  }

  public MPart partOf(View view) {
    return requireNonNull(partsByView.get(view));
  }

  private EPartService parts() {
    return requireNonNull(window.getContext().get(EPartService.class));
  }

  public View current() {
    return current;
  }

  public Destination destination() {
    return partOf(current).getObject() instanceof Destination own ? own : new Destination() {};
  }

  /** Another case opens on its summary. The views that the user has moved elsewhere stay open. */
  private void startOver() {
    Optional<Case> opened = workbench.openCase().current().map(Analyzed::opened);
    if (!opened.equals(shownCase)) {
      List<Path> inputs = opened.map(Case::inputs).orElse(List.of());
      boolean isExtended =
          shownCase.filter(before -> inputs.containsAll(before.inputs())).isPresent();
      shownCase = opened;
      inspect(Inspected.NOTHING);
      move(View.SUMMARY, Place.ANY);
      isMoving = true;
      Stream.of(View.values())
          .filter(view -> view != View.SUMMARY && !view.isAside())
          .filter(view -> !isExtended || !LASTING.contains(view))
          .map(this::partOf)
          .filter(this::isBesideSummary)
          .forEach(parts()::hidePart);
      isMoving = false;
      history.clear();
      moved.fire();
    }
  }

  public void reveal(Ref ref) {
    if (ref instanceof Ref.None) {
      workbench
          .openCase()
          .confirm("This stands for no one record. The inspector has its exact values.");
      return;
    }
    History.Stop from = here();
    Stream.of(ref)
        .flatMap(Navigation::logOf)
        .flatMap(
            name ->
                shownCase.stream()
                    .flatMap(opened -> opened.allLogs().stream())
                    .filter(log -> log.name().equals(name)))
        .findFirst()
        .ifPresent(workbench.scope()::include);
    if (ref instanceof Ref.ToTime time) {
      workbench.scope().select(new Range(time.span().from(), time.span().to()));
    }
    history.leave(from);
    move(viewOf(ref), new Place.At(ref));
  }

  private static Stream<String> logOf(Ref ref) {
    return ref instanceof Ref.ToRecord record
        ? Stream.of(record.log())
        : ref instanceof Ref.ToBatch batch ? Stream.of(batch.log()) : Stream.empty();
  }

  private static View viewOf(Ref ref) {
    if (ref instanceof Ref.ToListing rows) {
      return Map.of(
              Ref.ToListing.RECORDS,
              View.RECORDS,
              Ref.ToListing.BATCHES,
              View.BATCHES,
              Ref.ToListing.LINES,
              View.LINES)
          .getOrDefault(rows.listing(), View.LIST);
    }
    if (ref.equals(new Ref.ToTable(View.STREAMS_TABLE))) {
      return View.STREAMS;
    }
    return Map.<Class<?>, View>of(
            Ref.ToBatch.class,
            View.BATCHES,
            Ref.ToFamily.class,
            View.STATE,
            Ref.ToFile.class,
            View.INPUTS,
            Ref.ToLine.class,
            View.LINES,
            Ref.ToSetting.class,
            View.SETTINGS,
            Ref.ToEntity.class,
            View.EXPLAIN,
            Ref.ToFinding.class,
            View.FINDINGS,
            Ref.ToTable.class,
            View.TABLES)
        .getOrDefault(ref.getClass(), View.RECORDS);
  }

  public void go(View view, Place place) {
    if (view.isAside()) {
      partOf(view).getParent().setVisible(true);
      parts().showPart(partOf(view), EPartService.PartState.ACTIVATE);
      return;
    }
    if (view != current || !place.equals(Place.ANY)) {
      history.leave(here());
    }
    move(view, place);
  }

  public void show(View view) {
    go(view, Place.ANY);
  }

  /** Makes a step within the view in front one that Back can undo. */
  public void remember() {
    history.leave(here());
    moved.fire();
  }

  /** Goes on from a view that was only passed through, so that Back skips it. */
  public void passOn(View view, Place place) {
    View passed = current;
    move(view, place);
    parts().hidePart(partOf(passed));
  }

  @Override
  public void ask(Question question) {
    go(question.query().equals(Question.FIT) ? View.FIT : View.QUERY, new Place.Asked(question));
  }

  @Override
  public void showProblem() {
    show(View.SUMMARY);
  }

  public boolean canGo(boolean backwards) {
    return history.canGo(backwards);
  }

  public void step(boolean backwards) {
    History.Stop stop = history.go(backwards, here());
    workbench.scope().choose(stop.scope());
    move(stop.view(), stop.place());
  }

  private History.Stop here() {
    return new History.Stop(current, destination().place(), workbench.scope().choice());
  }

  private void move(View view, Place place) {
    isMoving = true;
    try {
      current = view;
      parts().showPart(partOf(view), EPartService.PartState.ACTIVATE);
      Optional.ofNullable(sites.get(view)).ifPresent(ViewSite::catchUp);
      if (!place.equals(Place.ANY)) {
        destination().go(place);
      }
      closeOldest();
    } finally {
      isMoving = false;
    }
    arranged();
  }

  /** The outline reopens any view, so tabs need not pile up. */
  private void closeOldest() {
    recent.remove(current);
    recent.add(current);
    List<MPart> open =
        recent.stream()
            .filter(view -> view != View.SUMMARY && !LASTING.contains(view))
            .map(this::partOf)
            .filter(this::isBesideSummary)
            .toList();
    open.stream().limit(Math.max(0, open.size() - MAX_TABS)).forEach(parts()::hidePart);
  }

  private boolean isBesideSummary(MPart part) {
    return part.isToBeRendered() && part.getParent().equals(partOf(View.SUMMARY).getParent());
  }

  /** The user has brought a view to the front, by its tab or by a click in it. */
  public void arrived(MPart part) {
    View view = View.withId(part.getElementId());
    if (!isMoving && !view.isAside() && view != current) {
      history.leave(here());
      current = view;
      arranged();
    }
  }

  /** The inspector gives its room to the views that have no use for it. */
  public void arranged() {
    MPart inspector = partOf(View.INSPECTOR);
    MElementContainer<MUIElement> stack = inspector.getParent();
    boolean isWanted =
        shownCase.isPresent() && sites.values().stream().anyMatch(ViewSite::wantsInspector);
    boolean standsAlone =
        stack.getChildren().stream()
            .allMatch(
                part ->
                    !part.isToBeRendered()
                        || part.equals(inspector)
                        || part.equals(partOf(View.NOTES)));
    if (!stack.getTags().contains(IPresentationEngine.MINIMIZED)) {
      stack.setVisible(isWanted || !standsAlone);
    }
    moved.fire();
  }

  void opened(View view, ViewSite site) {
    sites.put(view, site);
  }

  void closed(View view) {
    sites.remove(view);
  }

  public Inspected inspected() {
    return inspected;
  }

  void inspect(Inspected selected) {
    inspected = selected;
    inspectedChanged.fire();
  }
}
