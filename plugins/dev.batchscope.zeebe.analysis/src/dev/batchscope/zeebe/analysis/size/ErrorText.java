package dev.batchscope.zeebe.analysis.size;

import static java.util.stream.Collectors.joining;

import dev.batchscope.core.Bytes;
import dev.batchscope.core.InputException;
import dev.batchscope.core.SmallFiles;
import dev.batchscope.core.Words;
import dev.batchscope.core.model.Limit;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.Result;
import dev.batchscope.core.result.Table;
import dev.batchscope.core.result.TableOf;
import dev.batchscope.zeebe.engine.rebuild.OverflowMessage;
import dev.batchscope.zeebe.record.SizeRule;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Reads what a pasted error message says about sizes. */
final class ErrorText {
  private static final Pattern GRPC =
      Pattern.compile("gRPC message exceeds maximum size (\\d{1,12}): (\\d{1,12})");
  private static final Pattern RETRY =
      Pattern.compile("exceeded the resulting batch size after (processing|expiring) \\d");

  private static final Pattern CAUSE_OF_RETRY =
      Pattern.compile(
          "^ \\d+\\)\\W{0,10}[\\w.$]{0,150}Exception: Can.{1,6}t append entry.{0,3000}?currentBatchSize: \\d+");
  private static final Pattern BATCH_FIGURES =
      Pattern.compile("\\d{1,12} this would exceed.{0,80}?currentBatchSize: \\d{1,12}");
  private static final String USE_THE_LOG =
      " Run 'batchscope analyze' on the partition to see the batch, or 'batchscope fit' on the files or variables.";

  /** Messages without figures, by a phrase that they contain. */
  private static final List<Map.Entry<String, String>> HINTS =
      List.of(
          Map.entry(
              "EXCEEDED_BATCH_RECORD_SIZE",
              "The command arrived, but the batch of its results was above maxMessageSize. That batch usually holds the payload twice."),
          Map.entry(
              "exceeded MAX_MESSAGE_SIZE limitation",
              "The records that this element writes in one step were above maxMessageSize."),
          Map.entry(
              "larger than the configured message size",
              "The job's variables do not fit into one activation. The message says 4 MB whatever the limit is. Fetch fewer variables."),
          Map.entry(
              "the size exceeds the maximum batch size",
              "The modification's records were above maxMessageSize. Split it into several."),
          Map.entry(
              "Request size is above configured maxMessageSize",
              "The command itself was above maxMessageSize, and never reached the log."),
          Map.entry(
              "bigger than the maximum allowed message size",
              "The jobs fitted in the broker as MessagePack, but not in the gateway's response as JSON. Fetch fewer variables or jobs."),
          Map.entry(
              "Entering endless error loop",
              "Not even the command's rejection could be written, as when it is too large, so the partition loops on it. List its position in zeebe.broker.processing.skipPositions."));

  private record Line(String record, long count, long charged) {}

  private final Path file;
  private final SizeRule rule;
  private final Limit limit;
  private final String text;

  ErrorText(Path file, SizeRule rule, Limit limit) {
    this.file = file;
    this.rule = rule;
    this.limit = limit;
    text = withoutCausesOfRetries(SmallFiles.readText(file).replaceAll("[\\h\\v]+", " "));
  }

  /** The broker logs a retry with the overflow that caused it, which reads like a failure. */
  private static String withoutCausesOfRetries(String text) {
    return Pattern.compile("maxCommandsInBatch:")
        .splitAsStream(text)
        .map(after -> CAUSE_OF_RETRY.matcher(after).replaceFirst(""))
        .collect(joining());
  }

  Result explain() {
    return OverflowMessage.find(text)
        .map(this::overflow)
        .or(this::claim)
        .or(this::grpc)
        .or(this::hint)
        .or(this::retry)
        .orElseThrow(
            () ->
                new InputException(
                    file
                        + " holds no size error that Batchscope knows. Looked for \"Can't append entry\", \"Expected to claim segment\", \"gRPC message exceeds maximum size\", EXCEEDED_BATCH_RECORD_SIZE and the size incidents."));
  }

  private Optional<Result> claim() {
    return OverflowMessage.findClaim(text)
        .map(claim -> refused("The whole batch", claim.bytes(), claim.limit(), 1, ""));
  }

  private Optional<Result> grpc() {
    return GRPC.matcher(text)
        .results()
        .findFirst()
        .map(
            match ->
                refused(
                    "The gRPC message",
                    Long.parseLong(match.group(2)),
                    Long.parseLong(match.group(1)),
                    0,
                    " It never reached the log. Raise zeebe.gateway.network.maxMessageSize too; the batch of its results may then need twice as much."));
  }

  private Optional<Result> hint() {
    return HINTS.stream()
        .filter(hint -> text.contains(hint.getKey()))
        .findFirst()
        .map(
            hint ->
                withoutSizes(false)
                    .say(hint.getValue())
                    .say("The message gives no sizes." + USE_THE_LOG)
                    .build());
  }

  private Optional<Result> retry() {
    return RETRY
        .matcher(text)
        .results()
        .findFirst()
        .map(
            match ->
                withoutSizes(true)
                    .say(
                        "This is not a failure: the engine ended the batch early, and went on with the rest in the next one.")
                    .build());
  }

  private Result.Builder withoutSizes(boolean fits) {
    return answer(fits, Value.nil(), limit.bytes(), Value.nil(), List.of());
  }

  private Result overflow(OverflowMessage message) {
    long before = message.chargedBefore(rule);
    long after = message.chargedAfter(rule);
    boolean agrees = rule.fits(before, limit.bytes()) && !rule.fits(after, limit.bytes());
    long inForce =
        agrees || !limit.assumed()
            ? limit.bytes()
            : roundestBetween(before + rule.reserve(), after + rule.reserve() - 1);
    String entry = message.entry().isEmpty() ? "the next record" : message.entry();
    return answer(
            rule.fits(after, inForce),
            new Value.Whole(after),
            inForce,
            new Value.Whole(after + rule.reserve()),
            List.of(
                new Line("The records that fitted", message.entryCount(), before),
                new Line("Refused: " + entry, 1, after - before)))
        .section("certainty", new Value.Text("at-least"))
        .section("limitFromBytes", new Value.Whole(before + rule.reserve()))
        .section("limitBelowBytes", new Value.Whole(after + rule.reserve()))
        .say(
            "The batch needs at least "
                + Bytes.exact(after)
                + ": "
                + Words.count(message.entryCount(), "record")
                + " fitted with "
                + Bytes.exact(before)
                + ", and "
                + entry
                + " did not. More records may have followed."
                + others())
        .say(
            "So the broker's limit lay between those two sizes"
                + (agrees
                    ? ", as " + limit.describe() + " does."
                    : ", and was not "
                        + limit.describe()
                        + (limit.assumed()
                            ? ". It was probably " + Bytes.exact(inForce) + "."
                            : ".")))
        .say(
            diagnosis(message)
                + " Raising "
                + limit.setting()
                + " helps only above "
                + Bytes.exact(after)
                + "."
                + USE_THE_LOG)
        .build();
  }

  private String others() {
    long all = BATCH_FIGURES.matcher(text).results().map(MatchResult::group).distinct().count();
    return all > 1
        ? " This is the first of " + Words.count(all, "different overflow") + " in the text."
        : "";
  }

  private static String diagnosis(OverflowMessage message) {
    if (message.entryCount() > 100
        && message.batchSize() / message.entryCount() < 2048
        && message.entrySize() < message.batchSize() / 2) {
      return "The number of records makes the size: they take "
          + Bytes.exact(message.batchSize() / message.entryCount())
          + " each on average.";
    }
    if (message.entryCount() == 0) {
      return "One record alone is too large.";
    }
    if (message.entrySize() * 10 < message.batchSize()) {
      return "The refused record is small; the large payload is in those before it.";
    }
    return message.batchSize() * 10 < message.entrySize()
        ? "The refused record holds the large payload; those before it are small."
        : "The refused record and those before it are of similar size, as when a batch holds one payload twice.";
  }

  /** People configure round limits, so the number with the most trailing zero bits is likeliest. */
  private static long roundestBetween(long least, long most) {
    return least >= most ? least : most & -Long.highestOneBit((least - 1) ^ most);
  }

  private Result refused(String what, long bytes, long statedLimit, int reserve, String more) {
    long inForce = limit.assumed() ? statedLimit : limit.bytes();
    return answer(
            bytes + reserve <= inForce,
            new Value.Whole(bytes),
            inForce,
            new Value.Whole(bytes + reserve),
            List.of(new Line(what, 1, bytes)))
        .say(
            what
                + " took "
                + Bytes.exact(bytes)
                + " against a limit of "
                + Bytes.exact(statedLimit)
                + ". It needs a limit of "
                + Bytes.exact(bytes + reserve)
                + "."
                + more)
        .build();
  }

  private static Result.Builder answer(
      boolean fits, Value charged, long limitBytes, Value needed, List<Line> lines) {
    Table records =
        new TableOf<Line>("records", "What the message tells")
            .text("record", "Record", Line::record)
            .count("count", "Count", Line::count)
            .bytes("chargedBytes", "Charged", Line::charged)
            .of(lines);
    return Result.builder()
        .addUnlessEmpty(records)
        .sections(
            Value.fields()
                .put("fits", fits)
                .put("chargedBytes", charged)
                .put("limitBytes", limitBytes)
                .put("neededLimitBytes", needed)
                .put("largestFittingBytes", Value.nil())
                .put("records", records.toValue())
                .build());
  }
}
