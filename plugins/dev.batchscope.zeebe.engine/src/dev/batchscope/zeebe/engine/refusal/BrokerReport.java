package dev.batchscope.zeebe.engine.refusal;

import dev.batchscope.core.Bytes;
import dev.batchscope.core.Words;
import dev.batchscope.core.model.FieldsBuilder;
import dev.batchscope.core.model.ProvenLimit;
import dev.batchscope.core.model.Value;
import dev.batchscope.zeebe.engine.rebuild.Overflow;
import dev.batchscope.zeebe.engine.rebuild.Rebuilt;
import dev.batchscope.zeebe.release.BrokerVersion;
import dev.batchscope.zeebe.release.OverflowMessage;
import dev.batchscope.zeebe.release.SizeRule;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * The numbers in the broker's own message about an overflow, from the record log or the application
 * log. Its text is not kept, because it may quote customer data.
 *
 * @param bounds what they prove about the limit
 * @param neededBytes the size of the whole batch, which old releases state together with the limit
 * @param sizes those of the records that had fitted, and of the one that did not
 * @param rule by which those were tested
 */
public record BrokerReport(
    ProvenLimit bounds,
    Optional<Long> neededBytes,
    Optional<OverflowMessage> sizes,
    SizeRule rule,
    Optional<LoggedOverflow> logged) {
  static BrokerReport of(Overflow overflow, BrokerVersion version) {
    String message = overflow.message();
    return new BrokerReport(
        overflow.reportedLimit(),
        OverflowMessage.CLAIM.firstIn(message).map(claim -> claim.number(0)),
        OverflowMessage.find(message),
        SizeRule.ofAppending(version),
        Optional.empty());
  }

  /** The limit itself, when the bounds leave only one value. */
  public Optional<Long> statedLimit() {
    return Optional.of(bounds.from())
        .filter(from -> bounds.below().equals(OptionalLong.of(from + 1)));
  }

  /**
   * By how many bytes a rebuilt batch misses the reported sizes, up to the record that did not fit.
   * It is empty where nothing is reported.
   */
  public Optional<Long> missBy(Rebuilt batch) {
    return neededBytes
        .map(needed -> Math.abs(batch.charged() - needed))
        .or(
            () ->
                sizes.map(
                    reported -> {
                      long fitted = reportedSize(batch, reported.entryCount());
                      return Math.abs(fitted - reported.batchSize())
                          + Math.abs(
                              reportedSize(batch, reported.entryCount() + 1)
                                  - fitted
                                  - reported.entrySize());
                    }));
  }

  private long reportedSize(Rebuilt batch, long records) {
    long size = 0;
    long left = records;
    for (Rebuilt.Part part : batch.parts()) {
      size += Math.min(left, part.count()) * OverflowMessage.reportedSize(part.length(), rule);
      left -= Math.min(left, part.count());
    }
    return size;
  }

  /** The reported numbers, under the names that findings give them. */
  public Value.Fields figures() {
    FieldsBuilder figures = Value.fields();
    neededBytes.ifPresent(
        needed ->
            figures.put("reportedNeededBytes", needed).put("reportedLimitBytes", bounds.from()));
    sizes.ifPresent(
        reported ->
            figures
                .put("reportedRecords", reported.entryCount())
                .put("reportedBatchBytes", reported.batchSize())
                .put("reportedEntryBytes", reported.entrySize()));
    return figures.build();
  }

  /** It is empty where nothing is reported. */
  public String sentence() {
    return neededBytes
        .map(
            needed ->
                "The broker reported that the batch needs "
                    + Bytes.exact(needed)
                    + ", and that its limit is "
                    + Bytes.exact(bounds.from())
                    + ".")
        .or(
            () ->
                sizes.map(
                    reported ->
                        "The broker reported that "
                            + Words.count(reported.entryCount(), "record")
                            + " fitted and the next did not: they have "
                            + Bytes.exact(reported.batchSize())
                            + ", and it has "
                            + Bytes.exact(reported.entrySize())
                            + "."))
        .orElse("");
  }
}
