package dev.batchscope.cli;

import dev.batchscope.core.InputException;
import dev.batchscope.core.io.OutputFiles;
import dev.batchscope.core.result.Anatomy;
import dev.batchscope.core.result.Graphic;
import dev.batchscope.replay.lab.LabCharts;
import dev.batchscope.replay.lab.SweepChart;
import dev.batchscope.replay.lab.Variant;
import dev.batchscope.replay.lab.Yardstick;
import dev.batchscope.report.chart.ChartImages;
import dev.batchscope.report.chart.Drawing;
import dev.batchscope.report.chart.Palette;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options with which {@code simulate} writes one chart. */
final class ChartOptions {
  @Option(
      names = "--chart",
      paramLabel = "FILE.png|svg",
      description = "Also write one chart as a picture.")
  private @Nullable Path file;

  @Option(
      names = "--chart-kind",
      paramLabel = "compare|sweep|time|batch",
      description =
          "Which chart. Default: sweep where a setting has three values or more, and otherwise compare.")
  private LabCharts.@Nullable Kind kind;

  @Option(
      names = "--measure",
      paramLabel = "NAME",
      description =
          "What a sweep or time chart shows, such as largest, bytes, wait, lateness or memory. Default: that in which the runs differ most.")
  private @Nullable String measure;

  void check(List<Path> inputs, ReportOptions report) {
    if (file == null) {
      if (kind != null || measure != null) {
        throw new InputException("--chart-kind and --measure need --chart FILE.");
      }
      return;
    }
    OutputFiles.check(file, inputs);
    if (report.writesTo(file)) {
      throw new InputException("--chart and --output name the same file. Give each its own.");
    }
    ChartImages.checkName(file);
    yardstick();
  }

  void checkRuns(List<Variant> variants) {
    if (kind == LabCharts.Kind.SWEEP && variants.size() < 2) {
      throw new InputException(SweepChart.NEEDS_VALUES);
    }
  }

  private Optional<Yardstick> usual = Optional.empty();

  /** The measure to draw unless another is given. */
  void prefer(Optional<Yardstick> yardstick) {
    usual = yardstick;
  }

  private Optional<Yardstick> yardstick() {
    return Optional.ofNullable(measure).map(Yardstick::parse);
  }

  /** The anatomy takes further replays, so it is made only when it is drawn. */
  void write(LabCharts charts, Supplier<Anatomy> offendingBatch) throws IOException {
    if (file != null) {
      Graphic chart =
          switch (kind == null ? charts.usualKind() : kind) {
            case COMPARE -> charts.compare();
            case SWEEP ->
                charts.sweep(
                    Optional.empty(),
                    yardstick().or(() -> usual.filter(charts.comparison().yardsticks()::contains)));
            case TIME ->
                charts.overTime(yardstick().or(() -> usual.filter(charts.curves()::contains)));
            case BATCH -> offendingBatch.get();
          };
      OutputFiles.write(file, ChartImages.forFile(file, Drawing.of(chart), Palette.LIGHT));
    }
  }
}
