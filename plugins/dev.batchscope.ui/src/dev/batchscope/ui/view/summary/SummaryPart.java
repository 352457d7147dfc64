package dev.batchscope.ui.view.summary;

import static java.util.stream.Collectors.joining;

import dev.batchscope.core.Words;
import dev.batchscope.core.browse.ByteShares;
import dev.batchscope.core.browse.Dimension;
import dev.batchscope.core.browse.Excerpt;
import dev.batchscope.core.browse.FilterTerm;
import dev.batchscope.core.browse.Presentation;
import dev.batchscope.core.browse.Range;
import dev.batchscope.core.browse.Search;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.result.Check;
import dev.batchscope.core.result.Finding;
import dev.batchscope.core.result.Ref;
import dev.batchscope.core.result.Result;
import dev.batchscope.core.result.Severity;
import dev.batchscope.core.result.Treemap;
import dev.batchscope.report.CheckTables;
import dev.batchscope.report.text.CustomerRequest;
import dev.batchscope.report.text.Glance;
import dev.batchscope.ui.model.Analyzed;
import dev.batchscope.ui.support.Inspected;
import dev.batchscope.ui.view.Destination;
import dev.batchscope.ui.view.Place;
import dev.batchscope.ui.view.View;
import dev.batchscope.ui.view.ViewSite;
import dev.batchscope.ui.view.findings.ChecksPart;
import dev.batchscope.ui.view.findings.FindingList;
import dev.batchscope.ui.view.sizes.SizeTiles;
import dev.batchscope.ui.view.timeline.Activity;
import dev.batchscope.ui.widget.FigureTiles;
import dev.batchscope.ui.widget.PictureView;
import dev.batchscope.ui.widget.Prose;
import dev.batchscope.ui.widget.ProseView;
import dev.batchscope.ui.widget.Widgets;
import jakarta.inject.Inject;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Text;

/**
 * The first screen: a welcome, or the key figures, the records over time, the findings and the
 * bytes.
 */
public final class SummaryPart implements Destination {
  /** More would take a second row on a small screen. */
  private static final int MAX_FIGURES = 8;

  private final ViewSite site;
  private final Label problem;
  private final Welcome welcome;
  private final Composite content;
  private final FigureTiles figures;
  private final SashForm split;
  private final PictureView chart;
  private final FindingList findings;
  private final ProseView checks;
  private final PictureView treemap;

  private record Pictures(Optional<Activity> activity, Treemap bytes) {}

  @Inject
  public SummaryPart(ViewSite site) {
    this.site = site;
    Composite page = site.page();
    problem = Widgets.problem(page, "summary.problem");
    welcome = new Welcome(page, site);
    content = Widgets.filling(Widgets.grid(page, 1, 0));
    figures = new FigureTiles(content, "summary.figures", site);
    split = Widgets.filling(Widgets.split(content, SWT.VERTICAL));
    chart = new PictureView(split, "summary.chart", site);
    chart.share(span -> site.workbench().scope().select(Activity.rangeOf(span)), span -> {});
    Composite middle = Widgets.grid(split, 1, 0);
    findings =
        new FindingList(
            middle,
            "summary.findings",
            site,
            true,
            finding -> site.inspect(new Inspected.Target(new Ref.ToFinding(finding.ref()))),
            finding -> site.reveal(new Ref.ToFinding(finding.ref())));
    checks = ProseView.line(middle, "summary.checks", site);
    treemap = new PictureView(split, "summary.treemap", site);
    treemap.onClick(
        ref ->
            site.navigation()
                .go(ref instanceof Ref.ToFamily ? View.STATE : View.SIZES, new Place.At(ref)));
    site.keep(split, "summary", 31, 46, 23);
    Widgets.watch(page, site.workbench().openCase().messageChanged, this::showProblems);
    site.followScope(this::refresh);
  }

  private void showProblems() {
    Widgets.say(
        problem,
        Stream.concat(
                site.analyzed().stream()
                    .flatMap(analyzed -> new Glance(analyzed.result()).gaps().stream()),
                Stream.of(site.workbench().openCase().problem()))
            .collect(joining("\n"))
            .strip());
  }

  private void refresh() {
    Optional<Analyzed> current = site.analyzed();
    showProblems();
    site.setLabel(current.isPresent() ? "Summary" : "Welcome");
    welcome.show(current.isEmpty());
    Widgets.show(content, current.isPresent());
    long hidden = findings.refresh();
    if (findings.selection().isEmpty()) {
      site.inspect(Inspected.NOTHING);
    }
    site.tasks().cancel(this);
    current.ifPresent(
        analyzed -> {
          Result result = analyzed.result();
          figures.show(
              result.keyFigures().stream()
                  .limit(MAX_FIGURES)
                  .map(figure -> new FigureTiles.Tile(figure, verdictOf(figure.check(), result)))
                  .toList());
          checks.show(checksOf(result, hidden));
          draw(analyzed, site.excerpt());
          if (site.navigation().current() == View.SUMMARY
              && !(content.getDisplay().getFocusControl() instanceof Text)) {
            focus();
          }
        });
  }

  /** A figure gets a tick only where its check has passed on every target. */
  private static String verdictOf(String check, Result result) {
    List<Check> outcomes = result.checks().stream().filter(one -> one.id().equals(check)).toList();
    return result.findings().stream()
        .filter(finding -> finding.id().equals(check))
        .map(Finding::severity)
        .max(Comparator.naturalOrder())
        .map(Severity::label)
        .orElse(
            !outcomes.isEmpty()
                    && outcomes.stream().allMatch(one -> one.outcome() == Check.Outcome.PASSED)
                ? "passed"
                : "");
  }

  private Prose checksOf(Result result, long hidden) {
    Runnable showChecks = () -> site.navigation().show(View.CHECKS);
    long unchecked = result.notChecked().stream().map(Result.NotChecked::id).distinct().count();
    var line =
        new Prose()
            .add(
                hidden == 0
                    ? ""
                    : "The chosen log and range hide " + Words.count(hidden, "finding") + ".  ",
                Prose.Look.BOLD)
            .link(Words.count(CheckTables.passedIds(result), "check") + " passed", showChecks);
    if (unchecked > 0) {
      line.add("  ·  ", Prose.Look.QUIET).link(unchecked + " not checked", showChecks);
    }
    if (CustomerRequest.of(result).isPresent()) {
      line.add("  ·  ", Prose.Look.QUIET)
          .link(
              "Copy the request for the customer",
              () -> ChecksPart.copyRequest(site.workbench(), content));
    }
    return line.add("  ·  ", Prose.Look.QUIET)
        .link("About the inputs", () -> site.inspect(Inspected.NOTHING));
  }

  private void draw(Analyzed analyzed, Excerpt excerpt) {
    Case opened = analyzed.opened();
    chart
        .control()
        .setVisible(
            !opened.logs().isEmpty()
                || !opened.textLogs().isEmpty()
                || !analyzed.result().charts().isEmpty());
    treemap.control().setVisible(!opened.logs().isEmpty() || !opened.stores().isEmpty());
    split.layout();
    chart.mark(Activity.spanOf(excerpt.times()));
    Dimension dimension =
        Presentation.dimensionsOf(site.services().extensions(), excerpt.withoutDerived().logs())
            .get(0);
    site.tasks()
        .run(
            this,
            progress -> {
              Optional<Activity> activity =
                  Activity.of(analyzed, excerpt.logs(), dimension, Range.ALL, progress);
              ByteShares shares =
                  activity
                      .filter(unused -> excerpt.times().equals(Range.ALL))
                      .map(Activity::shares)
                      .orElseGet(
                          () ->
                              ByteShares.of(
                                  opened,
                                  excerpt.withoutDerived().logs(),
                                  Search.parse("", excerpt, List.of()),
                                  dimension,
                                  progress));
              return new Pictures(
                  activity,
                  bytesOf(
                      opened,
                      excerpt,
                      shares.tiles(
                          activity.map(Activity::coloured).orElseGet(shares::coloured),
                          "record",
                          share -> new FilterTerm(dimension.id(), share.name()).toRecords())));
            },
            this::show,
            reason -> Stream.of(chart, treemap).forEach(picture -> picture.explain(reason)));
  }

  /** A state has no times and may belong to no log, so it is drawn only beside the whole. */
  private static Treemap bytesOf(Case opened, Excerpt excerpt, List<Treemap.Tile> logged) {
    List<Treemap.Tile> stored =
        excerpt.equals(Excerpt.whole(opened))
            ? SizeTiles.ofState(opened, logged.isEmpty())
            : List.of();
    return new Treemap(
        "bytes",
        "",
        Stream.of(
                SizeTiles.group("Records in " + excerpt.withoutDerived().name(), logged),
                SizeTiles.group("State, uncompressed", stored))
            .filter(tile -> tile.bytes() > 0)
            .sorted(Comparator.comparingLong(tile -> -tile.bytes()))
            .toList());
  }

  private void show(Pictures pictures) {
    pictures
        .activity()
        .ifPresentOrElse(
            activity -> {
              chart.show(activity.byCount());
              chart.zoom(activity.axis());
            },
            () ->
                site.analyzed()
                    .flatMap(analyzed -> analyzed.result().charts().stream().findFirst())
                    .ifPresentOrElse(chart::show, () -> chart.explain("No record has a time.")));
    if (pictures.bytes().tiles().isEmpty()) {
      treemap.explain("There are no records here.");
    } else {
      treemap.show(pictures.bytes());
    }
  }

  @Focus
  void focus() {
    if (!findings.control().setFocus()) {
      welcome.focus();
    }
  }
}
