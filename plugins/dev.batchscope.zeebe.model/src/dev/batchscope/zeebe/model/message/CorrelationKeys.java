package dev.batchscope.zeebe.model.message;

import static java.util.stream.Collectors.groupingBy;

import dev.batchscope.zeebe.model.Partition;
import dev.batchscope.zeebe.model.fields.MessageValue;
import dev.batchscope.zeebe.read.log.ZeebeLog;
import dev.batchscope.zeebe.read.log.ZeebeRecords;
import java.util.LongSummaryStatistics;
import java.util.SplittableRandom;
import java.util.stream.Collectors;

/**
 * How a sample of one partition's messages of one name is spread over correlation keys.
 *
 * @param topShare the share of the most frequent key
 */
public record CorrelationKeys(double topShare) {
  public static final int MAX_SAMPLED = 2_000;

  /** The partition must have a log with {@code count} messages of the name. */
  public static CorrelationKeys of(Partition partition, String name, long count) {
    ZeebeLog log = partition.data().log().orElseThrow();
    ZeebeRecords details = log.details();
    var random = new SplittableRandom(count);
    LongSummaryStatistics byKey =
        log
            .records()
            .rowsOf(MessageValue.PUBLISHED, partition.progress())
            .filter(row -> details.name(row).equals(name) && random.nextLong(count) < MAX_SAMPLED)
            .mapToObj(row -> MessageValue.CORRELATION_KEY.in(log.frame(row).value()))
            .collect(groupingBy(key -> key, Collectors.counting()))
            .values()
            .stream()
            .mapToLong(Long::longValue)
            .summaryStatistics();
    return new CorrelationKeys(
        byKey.getCount() == 0 ? 0 : (double) byKey.getMax() / (double) byKey.getSum());
  }
}
