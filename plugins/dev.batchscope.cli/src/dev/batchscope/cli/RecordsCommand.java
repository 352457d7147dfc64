package dev.batchscope.cli;

import dev.batchscope.core.InputException;
import dev.batchscope.core.Progress;
import dev.batchscope.core.browse.Listings;
import dev.batchscope.core.browse.Range;
import dev.batchscope.core.browse.RecordFilter;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.model.Records;
import dev.batchscope.core.model.SystemMessage;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.Ref;
import dev.batchscope.core.result.Table;
import dev.batchscope.core.result.TableOf;
import dev.batchscope.core.service.Options;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Queue;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@CommandLine.Command(
    name = "records",
    description = {
      "Lists records, decoded.",
      "Filters combine. Text shows how each value begins, and jsonl and csv hold all of it. The broker's own tokens and passwords are masked, but not what payloads hold."
    },
    footer = {
      "",
      "Examples:",
      "  batchscope records data.zip --type JOB --intent CREATED",
      "  batchscope records data.zip --position 35..40 --format jsonl"
    })
final class RecordsCommand implements Command {

  private final Context context;

  @Mixin private final InputOptions input = new InputOptions();
  @Mixin private final Listing listing = new Listing();

  @Option(
      names = "--position",
      paramLabel = "N[..M]",
      converter = Converters.Positions.class,
      description = "A position or a range: 35, 35..40, 35.. or ..40.")
  private Range positions = Range.ALL;

  @Mixin private final TimeOptions time = new TimeOptions();

  @Option(
      names = "--type",
      paramLabel = "NAME",
      split = ",",
      description = "A value type, such as JOB, or a record type, such as COMMAND.")
  private List<String> types = new ArrayList<>();

  @Option(
      names = "--intent",
      paramLabel = "NAME",
      split = ",",
      description = "An intent, such as CREATED.")
  private List<String> intents = new ArrayList<>();

  @Option(
      names = "--key",
      paramLabel = "KEY",
      description = "The record's key, or one that it lists, as an activation lists its jobs.")
  private @Nullable Long key;

  @Option(
      names = "--instance",
      paramLabel = "KEY",
      description = "The instance that the record belongs to.")
  private @Nullable Long instance;

  @Option(
      names = "--min-size",
      paramLabel = "SIZE",
      converter = Converters.Size.class,
      description = "At least this stored size.")
  private Long minSize = 0L;

  @Option(
      names = "--max-size",
      paramLabel = "SIZE",
      converter = Converters.Size.class,
      description = "At most this stored size.")
  private Long maxSize = Long.MAX_VALUE;

  @Option(
      names = "--text",
      paramLabel = "TEXT",
      description = "Text that the record contains. Capitals matter.")
  private String text = "";

  @Option(
      names = "--first",
      paramLabel = "N",
      converter = Converters.Count.class,
      description = "Stop after this many records.")
  private Long first = Long.MAX_VALUE;

  @Option(
      names = "--system-messages",
      description =
          "Also list a protocol's own messages, such as a document's joins, leaves and summaries. Their record type is SYSTEM, and they have no position.")
  private boolean systemMessages;

  RecordsCommand(Context context) {
    this.context = context;
  }

  @Override
  public int run() throws IOException {
    if (minSize > maxSize) {
      throw new InputException("--max-size is below --min-size.");
    }
    var filter =
        new RecordFilter(
            positions,
            time.range(),
            new Range(minSize, maxSize),
            types,
            intents,
            optional(key),
            optional(instance),
            text);
    try (Case opened =
        context.open(context.setupOf(input.paths).inputs(), input.log, Options.DEFAULTS)) {
      List<Log> logs = context.logs(opened, input.log);
      filter.unknownNames(logs).stream()
          .filter(unused -> !systemMessages)
          .forEach(
              name ->
                  context
                      .console()
                      .warn(
                          "No record here has the type or intent '"
                              + name
                              + "'. 'batchscope analyze' lists those that occur."));
      Stream<Listing.Line> lines =
          logs.stream().flatMap(log -> linesOf(log, filter).map(line -> line.ledBy(log.name())));
      listing.warnOfEstimates(logs, context.console());
      listing.write(
          List.of(Listing.heading("log", "Log")),
          TableOf.merged(logs.stream().map(this::columns)),
          lines.limit(first),
          context.console());
    }
    return Cli.DONE;
  }

  private Stream<Listing.Line> linesOf(Log log, RecordFilter filter) {
    TableOf<Long> columns = columns(log);
    Records records = log.records();
    // They are few beside the records, and each is read only when it is listed.
    Queue<SystemMessage> pending =
        (systemMessages ? log.systemMessages() : Stream.<SystemMessage>empty())
            .filter(filter::admits)
            .collect(Collectors.toCollection(ArrayDeque::new));
    return LongStream.concat(filter.rows(log, new Progress()), LongStream.of(-1))
        .boxed()
        .mapMulti(
            (row, lines) -> {
              while (!pending.isEmpty()
                  && (row < 0 || pending.element().key() < records.key(row))) {
                lines.accept(lineOf(pending.remove(), columns));
              }
              if (row >= 0) {
                lines.accept(
                    new Listing.Line(
                        columns.row(row), listing.nests() ? log.decode(row) : Value.nil()));
              }
            });
  }

  private Listing.Line lineOf(SystemMessage message, TableOf<Long> columns) {
    Value value = message.value().get();
    Map<String, Value> cells =
        Map.of(
            "recordType",
            new Value.Text(SystemMessage.ROLE),
            "valueType",
            new Value.Text(message.type()),
            "key",
            new Value.Key(message.key()),
            "timestamp",
            new Value.Whole(message.time()),
            "bytes",
            new Value.Whole(message.bytes()),
            "value",
            new Value.Text(listing.cell(value)));
    return new Listing.Line(
        new Table.Row(
            columns.headings().stream()
                .map(heading -> cells.getOrDefault(heading.id(), Value.nil()))
                .toList(),
            Ref.NONE),
        listing.nests() ? Value.fields().put("value", value).build() : Value.nil());
  }

  private TableOf<Long> columns(Log log) {
    return listing.nests()
        ? Listings.records(log)
        : Listings.records(log)
            .text("value", "Value", row -> listing.cell(log.decode(row).get("value")));
  }

  private static OptionalLong optional(@Nullable Long number) {
    return number == null ? OptionalLong.empty() : OptionalLong.of(number);
  }
}
