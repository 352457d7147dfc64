package dev.batchscope.cli;

import dev.batchscope.core.app.SavedCase;
import dev.batchscope.core.app.Services;
import dev.batchscope.core.compare.Capture;
import dev.batchscope.core.compare.Comparison;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.service.Options;
import dev.batchscope.report.CompareReport;
import dev.batchscope.report.ReportFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@CommandLine.Command(
    name = "compare",
    description = {
      "Says whether a fix worked: which findings are resolved, remain or are new, and what has changed most.",
      "A finding whose check could not be made afterwards is unknown, and never resolved."
    },
    footer = {"", "Example:", "  batchscope compare monday.zip friday.zip --output compared.html"})
final class CompareCommand implements Command {
  private final Context context;

  @Parameters(
      index = "0",
      paramLabel = "BEFORE",
      description = "A file, a folder, an archive or a saved case.")
  private Path before = Path.of("");

  @Parameters(index = "1", paramLabel = "AFTER", description = "The same, from after the change.")
  private Path after = Path.of("");

  @Mixin private final LimitOption limit = new LimitOption();
  @Mixin private final ReportOptions report = new ReportOptions();

  CompareCommand(Context context) {
    this.context = context;
  }

  @Override
  public int run() throws IOException {
    List<SavedCase> setups =
        Stream.of(before, after).map(path -> context.setupOf(List.of(path))).toList();
    List<Path> inputs = setups.stream().flatMap(setup -> setup.inputs().stream()).toList();
    report.check(inputs);
    Options early = limit.options(context, setups.get(0));
    Options late = limit.options(context, setups.get(1));
    // Opening the first must not write into the second either.
    context
        .cache()
        .refuseInside(inputs.stream().filter(Files::exists).map(Path::toAbsolutePath).toList());
    try (Case first = context.open(setups.get(0).inputs(), null, early);
        Case second = context.open(setups.get(1).inputs(), null, late)) {
      report.check(Stream.concat(first.files().stream(), second.files().stream()).toList());
      Services services = context.services();
      Comparison compared =
          context
              .console()
              .working(
                  "comparing",
                  progress ->
                      Comparison.of(
                          new Capture(first, early, services.analyze(first, early, progress)),
                          new Capture(second, late, services.analyze(second, late, progress)),
                          services.extensions(),
                          progress));
      var written = new CompareReport(compared);
      if (report.format() == ReportFormat.TEXT) {
        report.write(written.text(), context.console());
      } else {
        report.write(written.title(), written.result(), context.console());
      }
    }
    return Cli.DONE;
  }
}
