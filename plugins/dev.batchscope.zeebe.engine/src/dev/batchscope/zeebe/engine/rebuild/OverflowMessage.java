package dev.batchscope.zeebe.engine.rebuild;

import static java.util.stream.Collectors.joining;

import dev.batchscope.zeebe.record.SizeRule;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The engine's complaint that a record did not fit. Its sizes count 12 bytes beside each record.
 *
 * @param entry the refused record's type and intent, as far as the text names them
 */
public record OverflowMessage(String entry, long entrySize, long entryCount, long batchSize) {
  private static final int REPORTED_OVERHEAD = 12;
  private static final Pattern SIZES =
      Pattern.compile(
          "with size: (\\d{1,12}) this would exceed the maximum batch size\\. ?\\[ ?currentBatchEntryCount: (\\d{1,12}), currentBatchSize: (\\d{1,12})");
  private static final Pattern TYPE = Pattern.compile("valueType\\W{1,6}([A-Z_]+)");
  private static final Pattern INTENT = Pattern.compile("intent\\W{1,6}([A-Z_]+)");
  private static final Pattern CLAIM =
      Pattern.compile(
          "Expected to claim segment of size (\\d{1,12}), but can.{1,6}t claim more th[ae]n (\\d{1,12}) bytes");

  /** The dispatcher's complaint, up to 8.1, which names the whole demand and the limit. */
  public record Claim(long bytes, long limit) {}

  public static Optional<OverflowMessage> find(String text) {
    Matcher sizes = SIZES.matcher(text);
    if (!sizes.find()) {
      return Optional.empty();
    }
    String entry =
        text.substring(Math.max(0, text.lastIndexOf("append entry", sizes.start())), sizes.start());
    String name =
        Stream.of(TYPE, INTENT)
            .flatMap(pattern -> pattern.matcher(entry).results().limit(1))
            .map(match -> match.group(1))
            .collect(joining(" "));
    return Optional.of(
        new OverflowMessage(
            name,
            Long.parseLong(sizes.group(1)),
            Long.parseLong(sizes.group(2)),
            Long.parseLong(sizes.group(3))));
  }

  public static Optional<Claim> findClaim(String text) {
    return CLAIM
        .matcher(text)
        .results()
        .findFirst()
        .map(match -> new Claim(Long.parseLong(match.group(1)), Long.parseLong(match.group(2))));
  }

  public static boolean isIn(String text) {
    return find(text).isPresent()
        || findClaim(text).isPresent()
        || text.contains("exceeds the maximum batch size");
  }

  /** What the engine reports for a record of this length. */
  public static long reportedSize(long length) {
    return length + REPORTED_OVERHEAD;
  }

  /** The charge of the records that had fitted, which the limit is at least. */
  public long chargedBefore(SizeRule rule) {
    return rule.batchCharge(batchSize + entryCount * rule.recordCharge(-REPORTED_OVERHEAD));
  }

  /** The charge with the refused record, which the limit is below. */
  public long chargedAfter(SizeRule rule) {
    return rule.batchCharge(
        batchSize + entrySize + (entryCount + 1) * rule.recordCharge(-REPORTED_OVERHEAD));
  }
}
