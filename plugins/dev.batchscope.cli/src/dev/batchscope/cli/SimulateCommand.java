package dev.batchscope.cli;

import static java.util.stream.Collectors.toSet;

import dev.batchscope.core.InputException;
import dev.batchscope.core.app.SavedCase;
import dev.batchscope.core.browse.Range;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Span;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.Finding;
import dev.batchscope.core.result.Fix;
import dev.batchscope.core.result.Proof;
import dev.batchscope.core.result.Result;
import dev.batchscope.core.service.Design;
import dev.batchscope.core.service.Options;
import dev.batchscope.replay.lab.ComparisonReport;
import dev.batchscope.replay.lab.Experiment;
import dev.batchscope.replay.lab.Forecast;
import dev.batchscope.replay.lab.Goal;
import dev.batchscope.replay.lab.Lab;
import dev.batchscope.replay.lab.LabCharts;
import dev.batchscope.replay.lab.Prover;
import dev.batchscope.replay.lab.WhatIfComparison;
import dev.batchscope.replay.lab.Yardstick;
import dev.batchscope.report.text.FindingText;
import dev.batchscope.report.text.Paragraph;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@CommandLine.Command(
    name = "simulate",
    description = {
      "Replays the logs under other designs, and sets each beside the baseline, which is the replay with nothing changed.",
      "With no --set and no --design there is one run, with nothing changed."
    },
    footer = {
      "",
      "Examples:",
      "  batchscope simulate data.zip --list-settings",
      "  batchscope simulate data.zip --design 'References: references=distribution' --design 'Chunks: chunk-bytes=1MiB' --chart designs.svg",
      "  batchscope simulate data.zip --set checker-batch=10,100,1000 --chart sweep.png",
      "  batchscope simulate data.zip --goal wait=100ms",
      "  batchscope simulate data.zip --forecast load"
    })
final class SimulateCommand implements Command {
  private final Context context;

  @Mixin private final InputOptions input = new InputOptions();

  @Option(
      names = "--design",
      paramLabel = "'NAME: a=1 b=2'",
      description =
          "One named run; repeat it for several. Any setting takes 'unchanged', and any bound 'off'.")
  private List<String> designs = new ArrayList<>();

  @Option(
      names = "--set",
      paramLabel = "NAME=VALUE",
      description =
          "Change a setting in every design; repeat it for several. A list of values, such as chunk-bytes=64KiB,256KiB, gives one run for each.")
  private List<String> assignments = new ArrayList<>();

  @Option(
      names = "--goal",
      paramLabel = "MEASURE=BOUND",
      description =
          "Look for the smallest changes that meet every goal: headroom=20%% (the default), wait=100ms, lateness=5s or memory=64MiB. The times are 99th percentiles.")
  private List<String> goals = new ArrayList<>();

  @Option(
      names = "--forecast",
      paramLabel = "load|payload",
      description = "Say at what growth the first limit, or a given goal, breaks.")
  private Forecast.@Nullable Growth forecast;

  @Option(
      names = "--finding",
      paramLabel = "ID",
      description =
          "Run the proven fix of the finding with this id or ref, on its log and by its measure.")
  private @Nullable String finding;

  @Mixin private final TimeOptions time = new TimeOptions();

  @Option(
      names = "--with-payload",
      paramLabel = "FILE",
      description =
          "Add a payload that was refused before it reached the log, as 'fit --payload' reads it.")
  private @Nullable Path payload;

  @Option(
      names = "--list-settings",
      description = "List the settings, as they stand for the logs, and do not run.")
  private boolean listSettings;

  @Option(names = "--batch-records", description = "In JSON, list the record count of every batch.")
  private boolean batchRecords;

  @Option(
      names = "--recommend",
      description =
          "Look for the smallest change that gives every batch headroom, even in more than 2 million records.")
  private boolean recommend;

  @Mixin private final ChartOptions chart = new ChartOptions();
  @Mixin private final LimitOption limit = new LimitOption();
  @Mixin private final ReportOptions report = new ReportOptions();

  SimulateCommand(Context context) {
    this.context = context;
  }

  @Override
  public int run() throws IOException {
    Range times = time.range();
    SavedCase setup = context.setupOf(input.paths);
    Options options = limit.options(context, setup);
    // A saved case's designs run unless the command asks its own question.
    boolean runsSaved =
        finding == null
            && designs.isEmpty()
            && assignments.isEmpty()
            && goals.isEmpty()
            && forecast == null;
    List<Design> given =
        runsSaved ? setup.filledDesigns() : designs.stream().map(Design::parse).toList();
    // Wrong goals are reported before any work is done.
    goals.forEach(Goal::parse);
    Optional<String> log =
        Optional.ofNullable(input.log)
            .or(() -> Optional.of(setup.whatIfLog()).filter(name -> runsSaved && !name.isEmpty()));
    checkOutputs(setup.inputs());
    try (Case opened = context.open(setup.inputs(), input.log, options)) {
      checkOutputs(opened.files());
      Optional<Finding> proven =
          Optional.ofNullable(finding)
              .map(name -> prove(name, Context.chosen(opened, input.log), options));
      Optional<Finding.WhatIf> fix = proven.map(SimulateCommand::changeOf);
      chart.prefer(proven.flatMap(Finding::fix).flatMap(own -> Yardstick.closestTo(own.metric())));
      Experiment experiment =
          experiment(
              Stream.concat(
                      fix.map(own -> new Design("Fix", own.settings())).stream(), given.stream())
                  .toList());
      var lab =
          new Lab(
              context.services().extensions(),
              opened,
              options,
              new Lab.Scope(
                  log.or(() -> fix.map(Finding.WhatIf::log).filter(name -> !name.isEmpty()))
                      .map(name -> context.oneLog(opened, name)),
                  new Span(times.from(), times.to()),
                  Optional.ofNullable(payload)));
      chart.checkRuns(lab.plan(experiment));
      Result result =
          listSettings
              ? Result.builder()
                  .add(lab.settingsTable())
                  .section("settings", lab.settingsTable().toValue())
                  .build()
              : compare(lab, experiment);
      report.write(
          "Batchscope what-if: " + opened.title(),
          proven
              .map(own -> ledBy(own, result))
              .orElse(result)
              .noting(Context.chosen(opened, input.log).unread()),
          context.console());
    }
    return Cli.DONE;
  }

  /** Of several findings with one id, the first is taken. */
  private Finding prove(String name, Case opened, Options options) {
    return context
        .console()
        .working(
            "proving",
            progress -> {
              Result analysis = context.services().analyze(opened, options, progress);
              String ref = analysis.named(List.of(name)).get(0).ref();
              return new Prover(context.services().extensions(), opened, options)
                  .prove(analysis, one -> one.ref().equals(ref), progress)
                  .finding(ref)
                  .orElseThrow();
            });
  }

  private static Result ledBy(Finding proven, Result runs) {
    Result.Builder result =
        Result.builder().section("finding", new Value.Text(proven.ref())).say(proven.summary());
    new FindingText(proven, runs).proof().stream().map(Paragraph::text).forEach(result::say);
    return result.addAll(runs).build();
  }

  private static Finding.WhatIf changeOf(Finding proven) {
    return proven
        .fix()
        .map(Fix::design)
        .or(proven::whatIf)
        .orElseThrow(
            () ->
                new InputException(
                    "There is nothing to replay for "
                        + proven.ref()
                        + ". "
                        + ((Proof.Unproven) proven.proof()).reason()));
  }

  private Result compare(Lab lab, Experiment experiment) throws IOException {
    WhatIfComparison comparison =
        context.console().working("replaying", progress -> lab.run(experiment, progress));
    // Without a design of the user's there would be nothing to draw beside the baseline.
    WhatIfComparison drawn = comparison.trials().size() == 1 ? comparison.withFinds() : comparison;
    var charts = new LabCharts(drawn, drawn.trials());
    chart.write(
        charts,
        () ->
            context
                .console()
                .working("drawing", progress -> lab.offendingBatch(drawn.trials(), progress)));
    return new ComparisonReport(comparison).toResult(charts.forReport());
  }

  private Experiment experiment(List<Design> wanted) {
    return new Experiment(
        wanted,
        assignments,
        goals.stream().map(Goal::parse).toList(),
        Optional.ofNullable(forecast),
        Stream.of(Experiment.Extra.values())
            .filter(extra -> extra == Experiment.Extra.RECOMMEND ? recommend : batchRecords)
            .collect(toSet()));
  }

  private void checkOutputs(List<Path> inputs) {
    List<Path> read = Stream.concat(inputs.stream(), Stream.ofNullable(payload)).toList();
    report.check(read);
    chart.check(read, report);
  }
}
