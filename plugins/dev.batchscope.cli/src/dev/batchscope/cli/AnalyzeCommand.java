package dev.batchscope.cli;

import dev.batchscope.core.app.SavedCase;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Payloads;
import dev.batchscope.core.result.Result;
import dev.batchscope.core.result.Severity;
import dev.batchscope.core.service.Failure;
import dev.batchscope.report.BriefReport;
import dev.batchscope.report.ReportFormat;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@CommandLine.Command(
    name = "analyze",
    description = {
      "Says what the inputs hold, what is wrong, and what could not be checked.",
      "No format holds the content of a payload unless you ask for it."
    },
    footer = {
      "",
      "Examples:",
      "  batchscope analyze data.zip",
      "  batchscope analyze data/ --limit 10MB --output report.html"
    })
final class AnalyzeCommand implements Command {
  /** The severities at which a script may want to fail. */
  enum FailOn {
    WARNING,
    ERROR
  }

  private final Context context;

  @Mixin private final InputOptions input = new InputOptions();
  @Mixin private final LimitOption limit = new LimitOption();
  @Mixin private final ReportOptions report = new ReportOptions();

  @Option(
      names = "--fail-on",
      paramLabel = "warning|error",
      description = "Exit with 1 when a finding is at least this severe.")
  private @Nullable FailOn failOn;

  @Option(
      names = "--min-payload",
      paramLabel = "SIZE",
      converter = Converters.Size.class,
      description = "Leave smaller payloads out of the duplicates. Default: 256.")
  private Long minPayload = (long) Payloads.DEFAULT_FLOOR;

  @Option(
      names = "--include-payloads",
      description = "Show how duplicated payloads begin. This puts customer data in the report.")
  private boolean includePayloads;

  @Option(
      names = "--tables",
      description =
          "Let the text give every finding in full, and all tables. JSON and HTML always do.")
  private boolean tables;

  @Option(
      names = "--node",
      paramLabel = "FILE=NODE",
      description =
          "The node that a dump is from, such as a.json=broker-0. Default: the file's name.")
  private Map<String, String> nodes = new LinkedHashMap<>();

  AnalyzeCommand(Context context) {
    this.context = context;
  }

  @Override
  public int run() throws IOException {
    SavedCase setup = context.setupOf(input.paths);
    report.check(setup.inputs());
    var options =
        limit
            .options(context, setup)
            .withPayloads((int) Math.min(minPayload, Integer.MAX_VALUE), includePayloads);
    try (Case opened = context.open(setup.inputs(), input.log, options)) {
      report.check(opened.files());
      Case chosen = Context.chosen(opened, input.log).withNodes(nodes);
      Result result =
          context
              .console()
              .working(
                  "analyzing", progress -> context.services().analyze(chosen, options, progress));
      result.findings().stream()
          .filter(finding -> finding.id().equals(Failure.CHECK_FAILED))
          .forEach(finding -> context.console().warn(finding.summary()));
      if (report.format() == ReportFormat.TEXT && !tables && !includePayloads) {
        report.write(
            BriefReport.of(result, "--tables adds every finding in full, and all tables."),
            context.console());
      } else {
        report.write("Batchscope report: " + opened.title(), result, context.console());
      }
      return failOn != null && reaches(result, Severity.valueOf(failOn.name()))
          ? Cli.FAIL_ON_REACHED
          : Cli.DONE;
    }
  }

  private static boolean reaches(Result result, Severity least) {
    return result.findings().stream().anyMatch(finding -> finding.severity().compareTo(least) >= 0);
  }
}
