package dev.batchscope.cli;

import dev.batchscope.core.InputException;
import dev.batchscope.core.app.SavedCase;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Payloads;
import dev.batchscope.core.result.Result;
import dev.batchscope.core.result.Severity;
import dev.batchscope.core.service.Design;
import dev.batchscope.core.service.Failure;
import dev.batchscope.core.service.Options;
import dev.batchscope.replay.lab.ComparisonReport;
import dev.batchscope.replay.lab.Experiment;
import dev.batchscope.replay.lab.Lab;
import dev.batchscope.replay.lab.Prover;
import dev.batchscope.report.BriefReport;
import dev.batchscope.report.Reply;
import dev.batchscope.report.ReportFormat;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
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
      "  batchscope analyze data/ --limit 10MB --output report.html",
      "  batchscope analyze data.zip --prove",
      "  batchscope analyze data.zip --only batch-rejected --format markdown"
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
  @Mixin private final ReportOptions report = new ReportOptions().withMarkdown();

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

  @Mixin private final ReplyOptions reply = new ReplyOptions();

  AnalyzeCommand(Context context) {
    this.context = context;
  }

  @Override
  public int run() throws IOException {
    SavedCase setup = context.setupOf(input.paths);
    report.check(setup.inputs());
    reply.check(report.format());
    if (includePayloads && reply.isWanted(report.format())) {
      context.console().warn("A reply shows no payloads, so --include-payloads has no effect.");
    }
    var options =
        limit
            .options(context, setup)
            .withPayloads(
                (int) Math.min(minPayload, Integer.MAX_VALUE),
                includePayloads && !reply.isWanted(report.format()));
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
      write(
          reply.apply(
              result,
              new Prover(context.services().extensions(), chosen, options),
              report.format(),
              context.console()),
          setup,
          chosen,
          options);
      return failOn != null && reaches(result, Severity.valueOf(failOn.name()))
          ? Cli.FAIL_ON_REACHED
          : Cli.DONE;
    }
  }

  private void write(Result result, SavedCase setup, Case opened, Options options)
      throws IOException {
    ReportFormat format = report.format();
    String title =
        setup.inputs().size() == 1 && setup.inputs().get(0).startsWith(context.cache().root())
            ? "the demo (synthetic data)"
            : opened.title();
    if (reply.isWanted(format)) {
      Reply page = reply.of(title, result, setup, context.services());
      report.write(
          format == ReportFormat.HTML ? page.html() : page.markdown(true), context.console());
    } else if (format == ReportFormat.TEXT && !tables && !includePayloads) {
      report.write(
          BriefReport.of(result, "--tables adds every finding in full, and all tables."),
          context.console());
    } else {
      report.write(
          "Batchscope report: " + title,
          format == ReportFormat.HTML ? result.showing(designsOf(setup, opened, options)) : result,
          context.console());
    }
  }

  /** A saved design that no longer suits the inputs does not cost the report. */
  private Result designsOf(SavedCase setup, Case opened, Options options) {
    List<Design> designs = setup.filledDesigns();
    try {
      return designs.isEmpty()
          ? Result.builder().build()
          : new ComparisonReport(
                  context
                      .console()
                      .working(
                          "replaying",
                          progress ->
                              new Lab(
                                      context.services().extensions(),
                                      opened,
                                      options,
                                      setup.whatIfLog().isEmpty()
                                          ? Lab.Scope.ALL
                                          : Lab.Scope.of(opened.log(setup.whatIfLog())))
                                  .run(Experiment.of(designs), progress)))
              .brief();
    } catch (InputException unsuited) {
      context.console().warn("The report leaves the saved designs out. " + unsuited.getMessage());
      return Result.builder().build();
    }
  }

  private static boolean reaches(Result result, Severity least) {
    return result.findings().stream().anyMatch(finding -> finding.severity().compareTo(least) >= 0);
  }
}
