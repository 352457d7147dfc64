package dev.batchscope.kafka.model;

import dev.batchscope.core.index.ColumnReader;
import dev.batchscope.core.index.KeyTotals;
import dev.batchscope.core.index.SorterFactory;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.model.Records;
import dev.batchscope.kafka.read.log.KafkaColumns;
import dev.batchscope.kafka.read.log.KafkaPresentation;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.LongStream;

/**
 * How many of a partition's records a newer one with the same key has replaced.
 *
 * @param records those with a key
 * @param firstSuperseded the row of the oldest replaced one, or -1
 */
public record KeyCensus(long records, long superseded, long firstSuperseded) {
  private static final int SAMPLED_KEYS = 2000;

  /** So many keys without a time settle it, which spares reading more of every partition. */
  private static final int GLANCED_KEYS = 20;

  /** Milliseconds or seconds since the epoch, or an ISO date with a time. */
  private static final Pattern TIME =
      Pattern.compile(
          "(?<!\\d)[12]\\d{9}(?:\\d{3}){0,3}(?!\\d)|\\d{4}-\\d\\d-\\d\\d[T ]\\d\\d:[\\d:.]++");

  static KeyCensus of(KafkaPartition partition, SorterFactory sorters) {
    Records all = partition.log().records();
    ColumnReader hashes = partition.log().index().reader(KafkaColumns.KEY_HASH);
    var sums = new long[] {0, 0, Long.MAX_VALUE};
    try (var keys = new KeyTotals(sorters, partition.progress())) {
      LongStream.range(0, all.count())
          .filter(row -> hashes.get(row) != 0)
          .forEach(row -> keys.add(hashes.get(row), row, all.bytes(row)));
      keys.forEach(
          key -> {
            sums[0] += key.count();
            if (key.count() > 1) {
              sums[1] += key.count() - 1;

              sums[2] = Math.min(sums[2], key.firstRow());
            }
          });
    }
    return new KeyCensus(sums[0], sums[1], sums[1] == 0 ? -1 : sums[2]);
  }

  public double supersededShare() {
    return (double) superseded / Math.max(1, records);
  }

  /** Whether the newest keys would recur, were it not for a time in them. */
  static boolean hasTimesInKeys(KafkaPartition partition) {
    if (newestKeys(partition.log(), GLANCED_KEYS).stream().noneMatch(TIME.asPredicate())) {
      return false;
    }
    List<String> keys = newestKeys(partition.log(), SAMPLED_KEYS);
    List<String> stems = keys.stream().map(key -> TIME.matcher(key).replaceAll("")).toList();
    return stems.stream().noneMatch(String::isEmpty)
        && stems.stream().distinct().count() * 2 <= keys.size();
  }

  private static List<String> newestKeys(Log log, int most) {
    long count = log.records().count();
    return LongStream.range(Math.max(0, count - most), count)
        .mapToObj(row -> KafkaPresentation.keyOf(log, row))
        .distinct()
        .toList();
  }
}
