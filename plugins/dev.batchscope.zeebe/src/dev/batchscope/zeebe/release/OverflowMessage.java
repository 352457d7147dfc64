package dev.batchscope.zeebe.release;

import static java.util.stream.Collectors.joining;

import dev.batchscope.core.Wording;
import dev.batchscope.core.model.ProvenLimit;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The engine's complaint that a record did not fit.
 *
 * @param entry the refused record's type and intent, as far as the text names them
 */
public record OverflowMessage(String entry, long entrySize, long entryCount, long batchSize) {
  public static final Wording SIZES =
      new Wording(
          "with size: # this would exceed the maximum batch size. [ currentBatchEntryCount: #, currentBatchSize: #");

  /** The dispatcher's complaint, up to 8.1, which names the whole demand and the limit. */
  public static final Wording CLAIM =
      new Wording(
          "Expected to claim segment of size #, but can*t claim more than # bytes",
          "Expected to claim segment of size #, but can*t claim more then # bytes");

  private static final int REPORTED_OVERHEAD = 12;

  /**
   * The engine cuts its description of the record at 1,024 characters, which escaping lengthens.
   */
  private static final int MAX_ENTRY_CHARS = 3000;

  private static final Wording START = new Wording("append entry");
  private static final Pattern TYPE = Pattern.compile("valueType\\W{0,6}([A-Z_]+)");
  private static final Pattern INTENT = Pattern.compile("intent\\W{0,6}([A-Z_]{2,60})");

  public static Optional<OverflowMessage> find(String text) {
    return SIZES.firstIn(text).map(sizes -> at(sizes, text));
  }

  public static OverflowMessage at(Wording.Match sizes, String text) {
    return new OverflowMessage(
        recordIn(text.substring(startOf(sizes, text), sizes.start())),
        sizes.number(0),
        sizes.number(1),
        sizes.number(2));
  }

  /** Where the message with these sizes begins. */
  public static int startOf(Wording.Match sizes, String text) {
    int from = Math.max(0, sizes.start() - MAX_ENTRY_CHARS);
    return from
        + START
            .allIn(text.substring(from, sizes.start()))
            .mapToInt(Wording.Match::start)
            .max()
            .orElse(Math.max(0, sizes.start() - from - 300));
  }

  /**
   * The type and intent of the first record that a text describes, or as much of that as it names.
   */
  public static String recordIn(String description) {
    String unbroken = description.replace("\n", "");
    return Stream.of(TYPE, INTENT)
        .flatMap(pattern -> pattern.matcher(unbroken).results().limit(1))
        .map(match -> match.group(1))
        .collect(joining(" "));
  }

  public static boolean isIn(String text) {
    return SIZES.isIn(text) || CLAIM.isIn(text) || text.contains("exceeds the maximum batch size");
  }

  /** What the engine reports for a record of this length, from 8.2 on. */
  public static long reportedSize(long length) {
    return length + REPORTED_OVERHEAD;
  }

  /** What the engine reports for a record of this length where it appends by this rule. */
  public static long reportedSize(long length, SizeRule rule) {
    return rule == SizeRule.DISPATCHER_ALIGNED ? length : reportedSize(length);
  }

  /** The charge of the records that had fitted, under a rule of {@link SizeRule#ofAppending}. */
  public long chargedBefore(SizeRule rule) {
    return charge(batchSize, entryCount, rule);
  }

  /** The charge with the refused record. */
  public long chargedAfter(SizeRule rule) {
    return charge(batchSize + entrySize, entryCount + 1, rule);
  }

  /** The limit held the records that had fitted, and not one more. */
  public ProvenLimit bounds(SizeRule rule) {
    return new ProvenLimit(
        chargedBefore(rule) + rule.reserve(), OptionalLong.of(chargedAfter(rule) + rule.reserve()));
  }

  private static long charge(long reported, long records, SizeRule rule) {
    return rule.batchCharge(reported + records * rule.recordCharge(-reportedSize(0, rule)));
  }
}
