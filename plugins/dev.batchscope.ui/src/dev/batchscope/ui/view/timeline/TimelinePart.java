package dev.batchscope.ui.view.timeline;

import static java.util.stream.Collectors.joining;

import dev.batchscope.core.InputException;
import dev.batchscope.core.Times;
import dev.batchscope.core.Words;
import dev.batchscope.core.browse.Dimension;
import dev.batchscope.core.browse.Excerpt;
import dev.batchscope.core.browse.Presentation;
import dev.batchscope.core.browse.Range;
import dev.batchscope.core.browse.Track;
import dev.batchscope.core.model.Span;
import dev.batchscope.ui.model.Analyzed;
import dev.batchscope.ui.view.CaseLine;
import dev.batchscope.ui.view.Destination;
import dev.batchscope.ui.view.View;
import dev.batchscope.ui.view.ViewSite;
import dev.batchscope.ui.widget.PictureView;
import dev.batchscope.ui.widget.Widgets;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Text;

/** All chosen logs over time. Dragging selects the range that the other views follow. */
public final class TimelinePart implements Destination {
  private static final int STRIP_HEIGHT = 82;

  private final ViewSite site;
  private final Composite page;
  private final Text from;
  private final Text to;
  private final Combo measure;
  private final Combo stackedBy;
  private final Label problem;
  private final Button listing;
  private final List<PictureView> lanes = new ArrayList<>();
  private List<Dimension> dimensions = List.of();
  private List<Object> drawnFor = List.of();
  private Range zoomed = Range.ALL;

  private record Drawn(Activity activity, List<Track> tracks) {}

  @Inject
  public TimelinePart(ViewSite site) {
    this.site = site;
    page = site.page();
    Composite bar = Widgets.wide(Widgets.grid(page, 7, 0));
    measure = Widgets.named(new Combo(bar, SWT.READ_ONLY), "timeline.measure");
    measure.setItems("Records", "Bytes");
    measure.select(0);
    measure.addListener(SWT.Selection, event -> draw(zoomed));
    Widgets.label(bar, "", "by");
    stackedBy = Widgets.named(new Combo(bar, SWT.READ_ONLY), "timeline.by");
    stackedBy.addListener(SWT.Selection, event -> draw(zoomed));
    from =
        Widgets.field(
            bar, "timeline.from", "From (UTC), or drag in a chart", typed -> applyTyped());
    to = Widgets.field(bar, "timeline.to", "To (UTC)", typed -> applyTyped());
    Widgets.button(
            bar, "timeline.zoom", "Zoom to range", () -> draw(site.workbench().scope().times()))
        .setToolTipText("The wheel zooms too, and a double click shows everything");
    listing =
        Widgets.button(
            bar,
            "timeline.records",
            "Records",
            () ->
                site.navigation()
                    .show(site.excerpt().logs().isEmpty() ? View.LINES : View.RECORDS));
    problem = Widgets.problem(page, "timeline.problem");
    site.followScope(this::refresh);
  }

  private void refresh() {
    List<Object> wanted = List.of(site.analyzed().map(Analyzed::options), site.excerpt().logs());
    if (!wanted.equals(drawnFor)) {
      drawnFor = wanted;
      String before = stackedBy.getText();
      dimensions = Presentation.dimensionsOf(site.services().extensions(), site.excerpt().logs());
      stackedBy.setItems(dimensions.stream().map(Dimension::title).toArray(String[]::new));
      stackedBy.select(Math.max(0, stackedBy.indexOf(before)));
      Stream.of(measure, stackedBy)
          .forEach(choice -> choice.setEnabled(!site.excerpt().logs().isEmpty()));
      listing.setText(site.excerpt().logs().isEmpty() ? "Log lines" : "Records");
      stackedBy.requestLayout();
      draw(Range.ALL);
    }
    Range range = site.workbench().scope().times();
    Widgets.say(problem, "");
    from.setText(range.equals(Range.ALL) ? "" : Words.time(range.from()));
    to.setText(range.equals(Range.ALL) ? "" : Words.time(range.to()));
    lanes.forEach(lane -> lane.mark(Activity.spanOf(range)));
  }

  /** An empty field means that end of the logs. */
  private void applyTyped() {
    Span extent =
        site.analyzed()
            .flatMap(analyzed -> CaseLine.spanOf(analyzed.result()))
            .orElse(new Span(0, 0));
    try {
      Range range =
          from.getText().isBlank() && to.getText().isBlank()
              ? Range.ALL
              : new Range(
                  from.getText().isBlank() ? extent.from() : Times.parse(from.getText()),
                  to.getText().isBlank() ? extent.to() : Times.parse(to.getText()));
      Widgets.say(problem, range.from() > range.to() ? "The range ends before it starts." : "");
      if (range.from() <= range.to()) {
        site.workbench().scope().select(range);
      }
    } catch (InputException wrong) {
      Widgets.say(problem, String.valueOf(wrong.getMessage()));
    }
  }

  /** A closer look is read again from the index, so that it shows more detail. */
  private void draw(Range zoom) {
    zoomed = zoom;
    Excerpt excerpt = site.excerpt();
    Dimension dimension = dimensions.get(stackedBy.getSelectionIndex());
    site.analyzed()
        .ifPresentOrElse(
            analyzed ->
                site.tasks()
                    .run(
                        this,
                        progress ->
                            Activity.of(analyzed, excerpt.logs(), dimension, zoom, progress)
                                .map(
                                    activity ->
                                        new Drawn(
                                            activity,
                                            site.services()
                                                .tracks(
                                                    analyzed.opened(),
                                                    excerpt.within(activity.span()),
                                                    analyzed.options(),
                                                    progress))),
                        drawn ->
                            drawn.ifPresentOrElse(
                                this::show,
                                () ->
                                    explain(
                                        "The inputs hold no record with a time. Ask for the log segments.")),
                        text -> Widgets.say(problem, text)),
            () -> explain("Open an input with a log to see it over time."));
  }

  private void explain(String text) {
    keepLanes(1);
    Widgets.filling(lanes.get(0).control()).requestLayout();
    lanes.get(0).explain(text);
  }

  /** Adds or removes lanes, since each system has other tracks. */
  private void keepLanes(int count) {
    while (lanes.size() > count) {
      lanes.remove(lanes.size() - 1).control().dispose();
    }
    while (lanes.size() < count) {
      var lane = new PictureView(page, "timeline.lane" + lanes.size(), site);
      lane.share(
          span -> site.workbench().scope().select(Activity.rangeOf(span)),
          span -> draw(Activity.rangeOf(span)));
      lane.mark(Activity.spanOf(site.workbench().scope().times()));
      lanes.add(lane);
    }
  }

  private void show(Drawn drawn) {
    List<Track> tracks =
        Stream.concat(
                Stream.of(
                    new Track(
                        measure.getSelectionIndex() == 0
                            ? drawn.activity().byCount()
                            : drawn.activity().byBytes(),
                        "")),
                drawn.tracks().stream())
            .toList();
    List<Track> filled = tracks.stream().filter(track -> !track.isEmpty()).toList();
    String absent =
        tracks.stream().filter(Track::isEmpty).map(Track::whenEmpty).collect(joining(" "));
    keepLanes(filled.size() + (absent.isEmpty() ? 0 : 1));
    for (int number = 0; number < lanes.size(); number++) {
      PictureView lane = lanes.get(number);
      boolean isPlot = number < filled.size() && !filled.get(number).chart().series().isEmpty();
      GridDataFactory.fillDefaults()
          .grab(true, isPlot)
          .hint(
              100,
              number == filled.size()
                  ? Widgets.lineHeight(page) + 4
                  : number == 0 ? 3 * STRIP_HEIGHT / 2 : STRIP_HEIGHT)
          .applyTo(lane.control());
      if (number == filled.size()) {
        lane.explain(absent);
      } else {
        lane.show(filled.get(number).chart());
        lane.zoom(drawn.activity().axis());
      }
    }
    page.layout();
  }

  @Focus
  void focus() {
    page.setFocus();
  }
}
