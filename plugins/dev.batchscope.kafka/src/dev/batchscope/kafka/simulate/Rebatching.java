package dev.batchscope.kafka.simulate;

import dev.batchscope.core.Bisection;
import dev.batchscope.core.browse.Anatomies;
import dev.batchscope.core.index.ColumnReader;
import dev.batchscope.core.index.Index;
import dev.batchscope.core.model.Batches;
import dev.batchscope.core.model.Records;
import dev.batchscope.kafka.model.StoredBatches;
import dev.batchscope.kafka.read.log.KafkaColumns;
import dev.batchscope.kafka.read.segment.BatchEncoder;
import dev.batchscope.kafka.read.segment.BatchHeader;
import dev.batchscope.kafka.read.segment.Codec;
import dev.batchscope.replay.Chunker;
import dev.batchscope.replay.Load;
import dev.batchscope.replay.Metrics;
import dev.batchscope.replay.References;
import dev.batchscope.replay.Run;
import dev.batchscope.replay.Tally;
import java.util.List;
import java.util.Optional;
import java.util.function.LongPredicate;
import java.util.stream.LongStream;

/** One simulated run over a partition, in which each batch is kept, encoded anew or cut. */
final class Rebatching {

  private final Run run;
  private final Tally tally;
  private final Records records;
  private final Batches batches;
  private final StoredBatches headers;
  private final Chunker chunker;
  private final References references;
  private final Optional<Codec> wanted;
  private final BatchSizes sizes;
  private final KafkaGauges gauges;
  private final Load load;

  private final ColumnReader valueBytes;

  Rebatching(Run run, KafkaGauges gauges, Tally tally) {
    this.gauges = gauges;
    load = Load.of(run);
    this.run = run;
    this.tally = tally;
    records = run.log().records();
    batches = run.log().batches();
    headers = StoredBatches.of(run.log());
    chunker = Chunker.of(run.settings());
    references = References.of(run);
    wanted = run.settings().get(KafkaSimulator.CODEC);
    sizes = new BatchSizes(run, references);
    valueBytes = run.log().index().reader(KafkaColumns.VALUE_BYTES);
  }

  void run(Optional<byte[]> refusedValue) {
    Index index = run.log().index();

    Optional<Merging> merging = Merging.of(run, sizes, references, this::count, tally);

    ColumnReader baseOffsets = index.reader(KafkaColumns.BASE_OFFSET);
    for (long batch = 0; batch < batches.count(); batch++) {
      run.progress().check();
      long first = batches.firstRow(batch);
      int count = batches.records(batch);
      long time = records.time(Math.min(first, records.count() - 1));
      if (!run.covers(time)) {
        continue;
      }

      long stored = batches.bytes(batch);
      Codec own = headers.codec(batch);
      boolean untouched =
          wanted.orElse(own) == own
              && grown(stored, growthOf(batch)) <= chunker.maxBytes()
              && count <= chunker.maxRecords()
              && (!references.savesAnything()
                  || LongStream.range(first, first + count)
                      .allMatch(row -> references.saved(row) == 0));
      if (count == 0) {
        count(load.copies(batch), baseOffsets.get(batch), time, 0, 0, stored);
      } else if (merging.isPresent() && !headers.isControl(batch)) {
        merging.get().add(batch);
      } else if (untouched || headers.isControl(batch)) {
        if (merging.isPresent()) {
          merging.get().endTransaction(batch);
        }
        count(first, count, stored);
      } else {
        rewrite(first, count, wanted.orElse(own));
      }
    }
    merging.ifPresent(Merging::finish);
    refusedValue.ifPresent(this::addRefused);
    if (run.payloadScale() > 1 && merging.isEmpty()) {
      tally.notModelled(
          "A producer would put fewer of the larger records into a batch, and split a batch that is refused.");
    }
    sizes.describe(tally);
  }

  private void rewrite(long first, int count, Codec codec) {
    double growth = growthOf(batches.ofRow(first));
    var before = new long[count + 1];
    for (int record = 0; record < count; record++) {
      before[record + 1] =
          before[record] + records.bytes(first + record) - references.saved(first + record);
    }
    sizes.change(before[count]);
    for (int from = 0; from < count; ) {
      int to =
          chunker.end(
              from,
              count,
              (start, end, cut) ->
                  grown(sizes.estimate(codec, before[end] - before[start]), growth));
      long raw = before[to] - before[from];
      long stored = sizes.estimate(codec, raw);
      if (sizes.isSampled(codec, raw)) {
        to = longestChunk(first, from, count, to, codec);
        stored =
            sizes.sample(
                LongStream.range(first + from, first + to), codec, before[to] - before[from]);
      }
      count(first + from, to - from, stored);
      from = to;
    }
  }

  /** Searches outwards from a guess, so that little more than the chunk itself is ever encoded. */
  private int longestChunk(long first, int from, int count, int guess, Codec codec) {
    long maxRecords = Math.min(count - from, chunker.maxRecords());
    if (chunker.maxBytes() == Long.MAX_VALUE) {
      return from + (int) maxRecords;
    }
    double growth = growthOf(batches.ofRow(first));
    LongPredicate fits =
        length ->
            grown(
                    sizes.encode(LongStream.range(first + from, first + from + length), codec),
                    growth)
                <= chunker.maxBytes();
    long known = 1;
    long tried = Math.min(maxRecords, (long) guess - from);
    while (fits.test(tried)) {
      known = tried;
      if (tried == maxRecords) {
        return from + (int) maxRecords;
      }
      tried = Math.min(maxRecords, tried + Math.max(1, tried / 4));
    }
    long base = known;
    return from
        + (int)
            (base
                + Bisection.largest(
                        Math.max(0, tried - base - 1), more -> more == 0 || fits.test(base + more))
                    .orElse(0));
  }

  /** The factor by which the records of a logged batch grow, of which only the values do. */
  private double growthOf(long batch) {
    return run.payloadScale() == 1 || headers.isControl(batch)
        ? 1
        : 1
            + (run.payloadScale() - 1)
                * valueBytes.get(batch)
                / Math.max(1, headers.uncompressedBytes(batch) - BatchHeader.BYTES);
  }

  private static long grown(long stored, double growth) {
    return growth == 1
        ? stored
        : BatchHeader.BYTES + Math.round(growth * (stored - BatchHeader.BYTES));
  }

  /** It goes by itself, behind the last record and with the codec of the last batch. */
  private void addRefused(byte[] value) {
    var encoder = new BatchEncoder();
    encoder.add(0, 0, null, value, new byte[] {0});
    double growth = run.payloadScale();
    long last = records.count() - 1;
    long position = records.position(last) + 1;
    long stored =
        grown(encoder.batchBytes(wanted.orElse(headers.codec(batches.count() - 1))), growth);
    count(
        1,
        position,
        Math.min(records.time(last), run.time().to()),
        1,
        Math.round(growth * encoder.recordBytes()),
        stored);
    tally.trace(
        position,
        () ->
            List.of(
                new Anatomies.Part(
                    position, stored - BatchHeader.BYTES, "The refused value", List.of())),
        stored);
  }

  private void count(long first, int count, long stored) {
    count(LongStream.range(first, first + count).toArray(), stored);
  }

  private void count(long[] rows, long stored) {
    long largestRecord = 0;
    double bytes = 0;
    double grownBytes = 0;
    for (long row : rows) {
      long own = records.bytes(row) - references.saved(row);
      double factor = run.payloadScale() == 1 ? 1 : growthOf(batches.ofRow(row));
      largestRecord = Math.max(largestRecord, Math.round(factor * own));
      bytes += own;
      grownBytes += factor * own;
    }
    long size = grown(stored, grownBytes / bytes);
    int copies = load.copies(batches.ofRow(rows[0]));
    count(
        copies, records.position(rows[0]), records.time(rows[0]), rows.length, largestRecord, size);
    tally.trace(
        records.position(rows[0]),
        () ->
            LongStream.of(rows)
                .mapToObj(row -> references.parts(row, row + 1))
                .flatMap(List::stream)
                .toList(),
        size);
    if (!run.interest().focus().isEmpty() && !records.kind(rows[0]).role().equals("CONTROL")) {
      tally.add(Metrics.SENT_BATCHES, copies);
    }
  }

  private void count(
      int copies, long position, long time, int count, long largestRecord, long stored) {
    for (int copy = 0; copy < copies; copy++) {
      gauges.measure(largestRecord, stored);
      tally.measured(position, (double) time, count, stored, stored, () -> false);
    }
  }
}
