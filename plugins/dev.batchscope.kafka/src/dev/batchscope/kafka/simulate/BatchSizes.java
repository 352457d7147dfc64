package dev.batchscope.kafka.simulate;

import dev.batchscope.core.Bytes;
import dev.batchscope.core.model.Records;
import dev.batchscope.kafka.model.StoredBatches;
import dev.batchscope.kafka.read.segment.BatchEncoder;
import dev.batchscope.kafka.read.segment.BatchHeader;
import dev.batchscope.kafka.read.segment.Codec;
import dev.batchscope.kafka.read.segment.RecordCursor;
import dev.batchscope.replay.References;
import dev.batchscope.replay.Run;
import dev.batchscope.replay.Tally;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongFunction;
import java.util.stream.LongStream;

/**
 * Tells what a new batch would take. It is really encoded. In a large log that is done for an even
 * sample, and the other batches take the compression ratio of sampled batches of about their size.
 */
final class BatchSizes {
  static final long SAMPLE_BYTES = 64 * Bytes.MIB;

  /** Small batches compress worse, so ratios are kept by the power of two of their size. */
  private record SizeClass(Codec codec, int power) {
    static SizeClass of(Codec codec, long raw) {
      return new SizeClass(codec, Long.numberOfLeadingZeros(raw));
    }
  }

  private record Ratio(long raw, long stored) {
    Ratio plus(Ratio other) {
      return new Ratio(raw + other.raw, stored + other.stored);
    }
  }

  private final Run run;
  private final Records records;
  private final LongFunction<byte[]> recordBytes;
  private final References references;
  private final double sampledShare;
  private final Map<SizeClass, Ratio> ratios = new HashMap<>();
  private long changedBytes;
  private long encodedBytes;

  BatchSizes(Run run, References references) {
    this.run = run;
    this.references = references;
    records = run.log().records();
    recordBytes = StoredBatches.recordsOf(run.log());
    sampledShare =
        (double) SAMPLE_BYTES
            / LongStream.range(0, run.log().batches().count())
                .map(StoredBatches.of(run.log())::uncompressedBytes)
                .sum();
  }

  /** Counts records that the settings change, of which a share is then encoded. */
  void change(long raw) {
    changedBytes += raw;
  }

  boolean isSampled(Codec codec, long raw) {
    return encodedBytes + raw <= changedBytes * sampledShare + 1
        || sampledShare >= 1
        || raw + BatchHeader.BYTES > run.limitBytes() * 0.9
        || !ratios.containsKey(SizeClass.of(codec, raw));
  }

  long estimate(Codec codec, long raw) {
    Ratio ratio = ratios.getOrDefault(SizeClass.of(codec, raw), new Ratio(1, 1));
    return BatchHeader.BYTES + Math.round((double) raw * ratio.stored() / ratio.raw());
  }

  /** Encodes a batch of the sample. */
  long sample(LongStream rows, Codec codec, long raw) {
    long stored = encode(rows, codec);
    encodedBytes += raw;
    ratios.merge(SizeClass.of(codec, raw), new Ratio(raw, stored - BatchHeader.BYTES), Ratio::plus);
    return stored;
  }

  /** A batch counts its offsets and times from its own first record, as a producer would. */
  long encode(LongStream rows, Codec codec) {
    var encoder = new BatchEncoder();
    long[] all = rows.toArray();
    long start = records.time(all[0]);
    for (int place = 0; place < all.length; place++) {
      byte[] record = recordBytes.apply(all[place]);
      RecordCursor fields = RecordCursor.on(record);
      encoder.add(
          records.time(all[place]) - start,
          place,
          fields.keyLength() < 0
              ? null
              : Arrays.copyOfRange(
                  record, fields.keyStart(), fields.keyStart() + fields.keyLength()),
          fields.valueLength() < 0
              ? null
              : references.apply(all[place], record, fields.valueStart(), fields.valueEnd()),
          Arrays.copyOfRange(record, fields.valueEnd(), record.length));
    }
    return encoder.batchBytes(codec);
  }

  void describe(Tally tally) {
    if (encodedBytes < changedBytes) {
      tally.add("sampledBytes", encodedBytes);
      tally.note(
          "The sizes are estimates. They come from an even sample of "
              + Bytes.rounded(encodedBytes)
              + " out of the "
              + Bytes.rounded(changedBytes)
              + " that the settings change. The sample was really encoded, and it includes every batch that could exceed the limit.");
    }
  }
}
