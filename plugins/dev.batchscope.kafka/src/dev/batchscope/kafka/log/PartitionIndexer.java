package dev.batchscope.kafka.log;

import dev.batchscope.core.Bytes;
import dev.batchscope.core.Parallel;
import dev.batchscope.core.index.Index;
import dev.batchscope.core.index.IndexPart;
import dev.batchscope.core.index.IndexWriter;
import dev.batchscope.core.input.DamageNotes;
import dev.batchscope.core.input.DiskUseNotes;
import dev.batchscope.core.input.InputFile;
import dev.batchscope.core.input.Intake;
import dev.batchscope.core.model.Damage;
import dev.batchscope.core.payload.Origin;
import dev.batchscope.kafka.segment.BatchHeader;
import dev.batchscope.kafka.segment.SegmentNames;
import dev.batchscope.kafka.segment.SegmentReader;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Indexes a partition's segments side by side. */
public record PartitionIndexer(String partition, List<InputFile> segments, Intake intake) {
  /** Raise it whenever the same files would give another index. */
  private static final int VERSION = 2;

  private static final String LEGACY = "legacyBytes";

  /** Kafka and Kafka Streams write these topics themselves. */
  private static final Pattern INTERNAL = Pattern.compile("__.*|.*-(changelog|repartition)");

  private record Scanned(
      SegmentReader.Outcome read,
      long storedBytes,
      long batches,
      long firstOffset,
      long lastOffset,
      boolean compacted) {
    boolean isReadWhole() {
      return read.legacyBytes() == 0 && read.damage().isEmpty();
    }
  }

  /** Reports damage and unread messages to the intake. The segments must be in order. */
  public Index open() {
    Origin origin =
        INTERNAL.matcher(KafkaLog.topicOf(partition)).matches() ? Origin.DERIVED : Origin.SENT;
    Index index =
        intake
            .cache()
            .index(
                "kafka " + VERSION + " " + intake.payloadFloor() + " " + origin,
                segments,
                writer -> build(writer, origin));
    DamageNotes.read(index, segments).forEach(intake::add);
    DiskUseNotes.read(index, intake);
    List<String> legacy = index.note(LEGACY);
    for (int number = 0; number < legacy.size(); number++) {
      long bytes = Long.parseLong(legacy.get(number));
      if (bytes > 0) {
        intake.skip(
            segments.get(number).name(),
            Bytes.exact(bytes)
                + " of it are in the message format of Kafka before 0.11, which is not read.");
      }
    }
    return index;
  }

  private void build(IndexWriter index, Origin origin) {
    long fileBytes = segments.stream().mapToLong(InputFile::size).sum();
    intake.progress().begin("Indexing " + partition, fileBytes);
    List<Scanned> all = Parallel.map(segments.size(), number -> scan(index, number, origin));
    List<Damage> damage = new ArrayList<>();
    all.forEach(one -> damage.addAll(one.read().damage()));
    damage.addAll(gaps(all));
    DamageNotes.write(index, segments, damage);
    index.note(LEGACY, all.stream().map(one -> Long.toString(one.read().legacyBytes())).toList());
    long stored = all.stream().mapToLong(Scanned::storedBytes).sum();
    long framing = BatchHeader.BYTES * all.stream().mapToLong(Scanned::batches).sum();
    long used = all.stream().mapToLong(one -> one.read().usedBytes()).sum();
    long legacy = all.stream().mapToLong(one -> one.read().legacyBytes()).sum();
    DiskUseNotes.write(index, stored - framing, framing, used - stored - legacy, fileBytes - used);
  }

  private Scanned scan(IndexWriter index, int number, Origin origin) {
    try (IndexPart part = index.part(number)) {
      var rows = new BatchIndexer(part, number, intake.payloadFloor(), origin);
      SegmentReader.Outcome read =
          SegmentReader.read(segments.get(number), intake.progress(), rows);
      return new Scanned(
          read,
          rows.storedBytes,
          rows.batchCount,
          rows.firstOffset,
          rows.lastOffset,
          rows.compacted);
    }
  }

  /** The cleaner keeps a segment's name when it removes the first records. */
  private static boolean showsCompaction(InputFile segment, Scanned scanned) {
    return scanned.isReadWhole()
        && scanned.batches() > 0
        && (scanned.compacted()
            || (SegmentNames.isOne(segment)
                && !segment.fileName().equals(SegmentNames.of(scanned.firstOffset()))));
  }

  /** Missing offsets between segments are damage unless compaction or unread bytes explain them. */
  private List<Damage> gaps(List<Scanned> all) {
    boolean compacted =
        IntStream.range(0, all.size())
            .anyMatch(number -> showsCompaction(segments.get(number), all.get(number)));
    List<Damage> gaps = new ArrayList<>();
    long last = -1;
    boolean unreadSinceLast = false;
    for (int number = 0; number < all.size(); number++) {
      Scanned segment = all.get(number);
      long first = segment.firstOffset();
      boolean expectGap = compacted || unreadSinceLast || !segment.isReadWhole();
      if (first >= 0 && last >= 0 && (first <= last || (first > last + 1 && !expectGap))) {
        gaps.add(
            new Damage(
                Damage.Type.LOG_GAP,
                segments.get(number).name(),
                0,
                first <= last
                    ? "It starts at offset "
                        + first
                        + ", but the segment before it reaches "
                        + last
                        + ". The overlap is counted twice."
                    : "Offsets "
                        + (last + 1)
                        + " to "
                        + (first - 1)
                        + " are missing before this segment, and nothing else shows compaction."));
      }
      last = Math.max(last, segment.lastOffset());
      unreadSinceLast = !segment.isReadWhole() || (unreadSinceLast && first < 0);
    }
    return gaps;
  }
}
