package dev.batchscope.kafka.read.log;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.batchscope.core.Progress;
import dev.batchscope.core.index.ColumnReader;
import dev.batchscope.core.index.Index;
import dev.batchscope.core.index.IndexPart;
import dev.batchscope.core.input.InputFile;
import dev.batchscope.core.input.Intake;
import dev.batchscope.core.model.Batches;
import dev.batchscope.core.model.Records;
import dev.batchscope.core.model.Stretch;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;

/** Builds the index of one log from parts of other logs, by reading their batches again. */
public final class Splice {
  /**
   * The records of a log from one offset to another, both included.
   *
   * @param endBatch one past the last batch in which they are looked for
   */
  record Slice(KafkaLog log, long firstBatch, long endBatch, long from, long to) {}

  private record Piece(Slice slice, long batch, long records) {}

  private record Readers(Records records, Batches batches, ColumnReader baseOffsets) {}

  private final BatchIndexer rows;
  private final Map<Path, Integer> segmentNumbers = new HashMap<>();
  private final Map<KafkaLog, Readers> readers = new HashMap<>();

  /** The pieces of one batch. There are several where a slice ends inside it. */
  private final List<Piece> pending = new ArrayList<>();

  private Splice(BatchIndexer rows, List<InputFile> segments) {
    this.rows = rows;
    segments.forEach(file -> segmentNumbers.put(file.path(), segmentNumbers.size()));
  }

  /** One log with every record of the stretches, which must be those of Kafka logs. */
  public static KafkaLog join(String name, List<Stretch> stretches, Intake intake) {
    List<Slice> slices = new ArrayList<>();
    for (Stretch stretch : stretches) {
      // Batches that compaction has emptied lie between the stretches and at their ends.
      long from = slices.isEmpty() ? 0 : slices.get(slices.size() - 1).to() + 1;
      boolean isEnd =
          slices.size() == stretches.size() - 1
              && stretch.to() == Stretch.whole(stretch.log()).to();
      long to = isEnd ? Long.MAX_VALUE : stretch.to();
      Index index = stretch.log().index();
      slices.add(
          new Slice(
              (KafkaLog) stretch.log(),
              index.reader(KafkaColumns.LAST_OFFSET).floor(from - 1) + 1,
              index.reader(KafkaColumns.BASE_OFFSET).floor(to) + 1,
              from,
              to));
    }
    List<KafkaLog> copies = slices.stream().map(Slice::log).distinct().toList();
    List<InputFile> segments = copies.stream().flatMap(log -> log.segments().stream()).toList();
    Index index = open(slices, segments, intake);
    Records records = new Records(index);
    KafkaLog last = slices.get(slices.size() - 1).log();
    return new KafkaLog(
        name,
        last.identity(),
        index,
        segments,
        new Offsets(
            copies.stream().mapToLong(log -> log.offsets().start()).min().orElseThrow(),
            last.offsets().end(),
            0,
            0,
            copies.stream()
                .flatMap(log -> log.offsets().unclearGaps().stream())
                .filter(
                    gap -> records.rowAtOrBefore(gap.to()) == records.rowAtOrBefore(gap.from() - 1))
                .toList(),
            last.offsets().checkpoints()));
  }

  /** {@code segments} must have the file of every batch in the slices. */
  static Index open(List<Slice> slices, List<InputFile> segments, Intake intake) {
    KafkaLog first = slices.get(0).log();
    return intake
        .cache()
        .index(
            slices.stream()
                .map(
                    one ->
                        List.of(
                                one.log().index().identity(),
                                one.firstBatch(),
                                one.endBatch(),
                                one.from(),
                                one.to())
                            .toString())
                .collect(joining(" ", "spliced ", "")),
            first.index(),
            index -> {
              intake.progress().begin("Joining the segments of " + first.name());
              try (IndexPart part = index.part(0)) {
                var splice =
                    new Splice(
                        new BatchIndexer(part, intake.payloadFloor(), first.identity()), segments);
                slices.forEach(slice -> splice.add(slice, intake.progress()));
                splice.writePending();
              }
            });
  }

  private void add(Slice slice, Progress progress) {
    Readers source = readersOf(slice.log());
    for (long batch = slice.firstBatch(); batch < slice.endBatch(); batch++) {
      progress.check();
      long baseOffset = source.baseOffsets().get(batch);
      long records =
          LongStream.range(source.batches().firstRow(batch), source.batches().endRow(batch))
              .map(source.records()::position)
              .filter(offset -> offset >= slice.from() && offset <= slice.to())
              .count();
      if (records > 0 || (source.batches().records(batch) == 0 && baseOffset >= slice.from())) {
        if (!pending.isEmpty() && baseOffsetOf(pending.get(0)) != baseOffset) {
          writePending();
        }
        pending.add(new Piece(slice, batch, records));
      }
    }
  }

  /** Compaction only removes records, so one copy of a batch nearly always has all its pieces. */
  private void writePending() {
    long records = pending.stream().mapToLong(Piece::records).sum();
    pending.stream()
        .filter(piece -> readersOf(piece.slice().log()).batches().records(piece.batch()) == records)
        .findFirst()
        .ifPresentOrElse(
            whole -> write(whole, whole.slice().log().offsets().start(), Long.MAX_VALUE),
            () ->
                pending.forEach(
                    piece ->
                        write(
                            piece,
                            Math.max(piece.slice().from(), piece.slice().log().offsets().start()),
                            piece.slice().to())));
    pending.clear();
  }

  private void write(Piece piece, long from, long to) {
    KafkaLog.StoredBatch stored = piece.slice().log().read(piece.batch());
    rows.add(
        stored.header(),
        stored.records(),
        requireNonNull(segmentNumbers.get(stored.file().path())),
        stored.fileOffset(),
        offset -> offset >= from && offset <= to);
  }

  private long baseOffsetOf(Piece piece) {
    return readersOf(piece.slice().log()).baseOffsets().get(piece.batch());
  }

  private Readers readersOf(KafkaLog log) {
    return readers.computeIfAbsent(
        log,
        unused ->
            new Readers(
                log.records(), log.batches(), log.index().reader(KafkaColumns.BASE_OFFSET)));
  }
}
