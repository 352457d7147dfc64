package dev.batchscope.cli;

import static java.util.stream.Collectors.joining;

import dev.batchscope.core.InputException;
import dev.batchscope.core.Progress;
import dev.batchscope.core.Top;
import dev.batchscope.core.Words;
import dev.batchscope.core.app.SavedCase;
import dev.batchscope.core.browse.Listings;
import dev.batchscope.core.model.Batches;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Limit;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.model.ProvenLimit;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.Table;
import dev.batchscope.core.result.TableOf;
import dev.batchscope.core.service.Options;
import java.io.IOException;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@CommandLine.Command(
    name = "batches",
    description = {
      "Lists batches with their sizes.",
      "Stored is what a batch takes on disk. Charged is what counts against the limit."
    },
    footer = {"", "Example:", "  batchscope batches data.zip --top 10"})
final class BatchesCommand implements Command {
  private static final int MAX_TOP = 1_000_000;

  private final Context context;
  private Options options = Options.DEFAULTS;

  @Mixin private final InputOptions input = new InputOptions();
  @Mixin private final LimitOption limit = new LimitOption();
  @Mixin private final Listing listing = new Listing();

  @Option(
      names = "--top",
      paramLabel = "N",
      converter = Converters.Count.class,
      description = "Only the N with the largest charged size, the largest first.")
  private @Nullable Long top;

  private record Chosen(Log log, TableOf<Long> columns, long batch) {}

  BatchesCommand(Context context) {
    this.context = context;
  }

  @Override
  public int run() throws IOException {
    if (top != null && top > MAX_TOP) {
      throw new InputException(
          "--top takes at most " + Words.number(MAX_TOP) + ". Without it, every batch is listed.");
    }
    SavedCase setup = context.setupOf(input.paths);
    options = limit.options(context, setup);
    try (Case opened = context.open(setup.inputs(), input.log, Options.DEFAULTS)) {
      List<Log> logs = context.logs(opened, input.log);
      Stream<Chosen> chosen =
          top == null ? logs.stream().flatMap(this::all) : largest(logs, top.intValue());
      // Each system has columns of its own, which stay empty for the others.
      List<Table.Heading> headings = TableOf.merged(logs.stream().map(this::columns));
      List<String> ids = headings.stream().map(Table.Heading::id).toList();
      listing.warnOfEstimates(logs, context.console());
      listing.write(
          List.of(Listing.heading("log", "Log")),
          headings,
          chosen.map(
              one ->
                  new Listing.Line(one.columns().row(one.batch(), ids), Value.nil())
                      .ledBy(one.log().name())),
          context.console());
      if (listing.isText()) {
        context.console().print(assumedLimits(logs));
      }
      logs.forEach(this::warnIfTheLimitIsHigher);
    }
    return Cli.DONE;
  }

  private String assumedLimits(List<Log> logs) {
    boolean mixed = logs.stream().map(Log::system).distinct().count() > 1;
    return logs.stream()
        .filter(log -> options.limitOf(log).assumed())
        .map(
            log ->
                "\nThe limit"
                    + (mixed ? " for " + log.system() : "")
                    + " is "
                    + log.defaultLimit().describe()
                    + ". --limit sets it.\n")
        .distinct()
        .collect(joining());
  }

  private void warnIfTheLimitIsHigher(Log log) {
    Limit inForce = options.limitOf(log);
    if (ProvenLimit.isAbove(inForce, List.of(log), new Progress())) {
      context
          .console()
          .warn(
              log.name()
                  + " holds an accepted batch above "
                  + inForce.describe()
                  + ", so the real limit is higher. Ask for "
                  + inForce.setting()
                  + " and give it with --limit.");
    }
  }

  private TableOf<Long> columns(Log log) {
    return Listings.batchesInDetail(
        log, context.services().extensions().profileOf(log), options.limitOf(log));
  }

  private Stream<Chosen> all(Log log) {
    TableOf<Long> columns = columns(log);
    return LongStream.range(0, log.batches().count())
        .mapToObj(batch -> new Chosen(log, columns, batch));
  }

  private Stream<Chosen> largest(List<Log> logs, int most) {
    var largest = new Top<Chosen>(most);
    for (Log log : logs) {
      Batches batches = log.batches();
      all(log).forEach(one -> largest.offer(batches.charged(one.batch()), one));
    }
    return largest.items().stream();
  }
}
