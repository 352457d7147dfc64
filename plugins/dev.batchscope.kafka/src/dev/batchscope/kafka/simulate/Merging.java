package dev.batchscope.kafka.simulate;

import dev.batchscope.core.model.Records;
import dev.batchscope.core.service.Arguments;
import dev.batchscope.core.service.Parameter;
import dev.batchscope.kafka.model.Accumulator;
import dev.batchscope.kafka.model.StoredBatches;
import dev.batchscope.kafka.read.segment.BatchHeader;
import dev.batchscope.replay.Chunker;
import dev.batchscope.replay.References;
import dev.batchscope.replay.Run;
import dev.batchscope.replay.Tally;
import java.util.Optional;
import java.util.function.ObjLongConsumer;
import java.util.stream.LongStream;

/** Sends a partition's records through a producer with another linger time or batch size. */
final class Merging {
  static final Parameter<Long> LINGER =
      Parameter.of(
          "linger-ms",
          "N",
          "Let a producer wait this many milliseconds for more records, so that batches merge.",
          text -> Parameter.wholeNumber(text.strip().replaceFirst(" ?ms$", ""), 0, 3_600_000));
  static final Parameter<Long> BATCH_SIZE =
      Parameter.size("batch-size", "Let a producer fill its batches up to this size.");

  private final Run run;
  private final BatchSizes sizes;
  private final ObjLongConsumer<long[]> written;
  private final Tally tally;
  private final Records records;
  private final StoredBatches headers;
  private final Accumulator producers;

  private Merging(
      Run run,
      BatchSizes sizes,
      References references,
      ObjLongConsumer<long[]> written,
      Tally tally) {
    this.run = run;
    this.sizes = sizes;
    this.written = written;
    this.tally = tally;
    records = run.log().records();
    headers = StoredBatches.of(run.log());
    Arguments settings = run.settings();
    producers =
        new Accumulator(
            run.log(),
            new Accumulator.Rules(
                settings.get(LINGER).orElse(Accumulator.DEFAULT_LINGER_MILLIS),
                settings.get(BATCH_SIZE).orElse(Accumulator.DEFAULT_BATCH_SIZE),
                Chunker.of(settings).maxRecords(),
                settings.get(KafkaSimulator.CODEC),
                run.payloadScale()),
            references::saved,
            this::send);
  }

  static boolean isAskedFor(Arguments settings) {
    return settings.has(LINGER) || settings.has(BATCH_SIZE);
  }

  /** {@code written} takes the rows and the stored size of each new batch. */
  static Optional<Merging> of(
      Run run,
      BatchSizes sizes,
      References references,
      ObjLongConsumer<long[]> written,
      Tally tally) {
    return isAskedFor(run.settings())
        ? Optional.of(new Merging(run, sizes, references, written, tally))
        : Optional.empty();
  }

  void endTransaction(long marker) {
    producers.endTransaction(marker);
  }

  void add(long batch) {
    if (headers.producerId(batch) < 0) {
      tally.note(
          "Producers that are not idempotent have no id, and count as one. Several of them would merge less.");
    }
    if (headers.hasAppendTime(batch)) {
      tally.note("The topic has the broker's timestamps, which stand for the times of sending.");
    }
    producers.add(batch);
  }

  private long send(Accumulator.Filled batch) {
    long[] rows = batch.rows().toLongArray();
    sizes.change(batch.rawBytes());
    long stored =
        sizes.isSampled(batch.codec(), batch.rawBytes())
            ? sizes.sample(LongStream.of(rows), batch.codec(), batch.rawBytes())
            : sizes.estimate(batch.codec(), batch.rawBytes());
    written.accept(rows, stored);
    long linger = run.settings().get(LINGER).orElse(Accumulator.DEFAULT_LINGER_MILLIS);
    for (long row : rows) {
      tally.waited(
          records.position(row),
          (double) records.time(row),
          (double) Math.max(0, Math.min(linger, batch.sentAt() - records.time(row))));
    }
    return stored - BatchHeader.BYTES;
  }

  void finish() {
    producers.finish();
    tally.note(
        "The waits are those in the producer, which linger.ms adds. Records are merged by their timestamps.");
    if (!run.settings().has(LINGER) || !run.settings().has(BATCH_SIZE)) {
      tally.note(
          run.settings().has(LINGER)
              ? "batch.size is taken to be the default, 16,384."
              : "linger.ms is taken to be the default of Kafka 4.0 and later, 5.");
    }
    tally.notModelled(
        "An application that waits for each acknowledgement gains nothing until it stops waiting.");
    tally.notModelled(
        "A real batch also grows while it waits for the network, and records that were sent together are not parted by a lower linger.ms.");
  }
}
