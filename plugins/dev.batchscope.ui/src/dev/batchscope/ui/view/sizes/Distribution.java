package dev.batchscope.ui.view.sizes;

import dev.batchscope.core.Bytes;
import dev.batchscope.core.Words;
import dev.batchscope.core.browse.BatchHistogram;
import dev.batchscope.core.browse.Excerpt;
import dev.batchscope.core.model.Limit;
import dev.batchscope.core.result.Ref;
import dev.batchscope.ui.view.ListingPane;
import dev.batchscope.ui.view.ViewSite;
import dev.batchscope.ui.widget.PictureView;
import dev.batchscope.ui.widget.Prose;
import dev.batchscope.ui.widget.ProseView;
import dev.batchscope.ui.widget.Widgets;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.swt.widgets.Composite;

/**
 * A histogram of the batches, by count and by bytes, with a line that says how many lie above it.
 */
final class Distribution {
  private static final int USUAL_PERCENT = 50;

  private final ViewSite site;
  private final ProseView answer;
  private final PictureView byCount;
  private final PictureView byBytes;
  private Optional<Measured> measured = Optional.empty();

  private record Measured(BatchHistogram histogram, Limit limit) {}

  Distribution(Composite parent, ViewSite site) {
    this.site = site;
    answer = ProseView.line(parent, "sizes.above", site);
    byCount = new PictureView(parent, "sizes.byCount", site);
    byBytes = new PictureView(parent, "sizes.byBytes", site);
    for (PictureView chart : List.of(byCount, byBytes)) {
      Widgets.filling(chart.control());
      // The axis plots the logarithm of the size.
      chart.onRule(plotted -> moveTo(Math.round(Math.pow(2, plotted))));
    }
  }

  /** Of several limits, the lowest is drawn. */
  void refresh() {
    Excerpt excerpt = site.excerpt().withoutDerived();
    explain("Reading…");
    site.analyzed()
        .flatMap(
            analyzed ->
                excerpt.logs().stream()
                    .map(analyzed.options()::limitOf)
                    .min(Comparator.comparingLong(Limit::bytes)))
        .ifPresentOrElse(
            limit ->
                site.tasks()
                    .run(
                        this,
                        progress -> new Measured(new BatchHistogram(excerpt, progress), limit),
                        this::show,
                        this::explain),
            () -> explain("There is no log here, and so no batch."));
  }

  private void explain(String text) {
    measured = Optional.empty();
    site.tasks().cancel(answer);
    answer.show(new Prose());
    byCount.explain(text);
    byBytes.explain("");
  }

  private void show(Measured found) {
    if (found.histogram().total().batches() == 0) {
      explain(ListingPane.whyEmpty("", site.excerpt(), "The logs hold no batch."));
      return;
    }
    measured = Optional.of(found);
    byCount.show(found.histogram().byCount(found.limit()));
    byBytes.show(found.histogram().byBytes(found.limit()));
    moveTo(found.limit().bytes() * USUAL_PERCENT / 100);
  }

  private void moveTo(long bytes) {
    Stream.of(byCount, byBytes)
        .forEach(chart -> chart.rule(Math.log((double) bytes) / Math.log(2)));
    measured.ifPresent(
        own ->
            site.tasks()
                .run(
                    answer,
                    progress -> own.histogram().above(bytes, progress),
                    above -> answer.show(describe(own, bytes, above)),
                    site::report));
  }

  private Prose describe(Measured own, long bytes, BatchHistogram.Amount above) {
    BatchHistogram.Amount total = own.histogram().total();
    var text =
        new Prose()
            .add(
                Words.number(above.batches())
                    + " of "
                    + Words.count(total.batches(), "batch")
                    + (above.batches() == 1 ? " lies" : " lie")
                    + " above "
                    + Bytes.rounded(bytes),
                Prose.Look.BOLD)
            .add(
                ", which is "
                    + Words.percent(own.limit().shareOf(bytes))
                    + " of the limit. They hold "
                    + Words.percent((double) above.bytes() / Math.max(1, total.bytes()))
                    + " of the bytes.")
            .line()
            .add("Drag the line, or set it to", Prose.Look.QUIET);
    IntStream.of(25, 50, 80)
        .forEach(
            percent ->
                text.add("   ")
                    .link(percent + "%", () -> moveTo(own.limit().bytes() * percent / 100)));
    return above.batches() == 0
        ? text
        : text.add("      ")
            .link(
                "List these batches",
                () ->
                    site.reveal(
                        new Ref.ToListing(
                            Ref.ToListing.BATCHES, "size:" + (bytes + 1) + "..", "chargedBytes")));
  }
}
