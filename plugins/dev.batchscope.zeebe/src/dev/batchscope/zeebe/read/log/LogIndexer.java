package dev.batchscope.zeebe.read.log;

import static java.util.Objects.requireNonNull;

import dev.batchscope.core.InputException;
import dev.batchscope.core.Parallel;
import dev.batchscope.core.index.Index;
import dev.batchscope.core.index.IndexPart;
import dev.batchscope.core.index.IndexWriter;
import dev.batchscope.core.input.DamageNotes;
import dev.batchscope.core.input.DiskUseNotes;
import dev.batchscope.core.input.InputFile;
import dev.batchscope.core.input.Intake;
import dev.batchscope.core.model.Damage;
import dev.batchscope.zeebe.read.journal.Segment;
import dev.batchscope.zeebe.read.journal.SegmentScan;
import dev.batchscope.zeebe.read.record.Names;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.BiConsumer;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Indexes a partition's segments side by side, and keeps what the scan found out about them. */
public final class LogIndexer {

  private static final String UNUSED = "unused";
  private static final String OVERLAPS = "overlaps";
  private static final String READABLE = "readable";

  private final List<Segment> segments;
  private final long lastFlushedIndex;
  private final Intake intake;
  private final LongAdder recordBytes = new LongAdder();

  /** The segments must be in order. {@code lastFlushedIndex} is -1 when it is not known. */
  public LogIndexer(List<Segment> segments, long lastFlushedIndex, Intake intake) {
    this.segments = segments;
    this.lastFlushedIndex = lastFlushedIndex;
    this.intake = intake;
  }

  /**
   * Reports damage and unused segments to the intake, and hands over the index with its segments.
   * There is none when no segment is readable, and there are several when segments overlap.
   */
  public void open(BiConsumer<Index, List<Segment>> found) {
    List<InputFile> files = segments.stream().map(Segment::file).toList();
    Index index =
        intake
            .cache()
            .index(
                "zeebe log " + intake.payloadFloor() + " " + lastFlushedIndex, files, this::build);
    if (!index.note(OVERLAPS).isEmpty()) {
      index.close();
      int from = 0;
      for (String number : index.note(OVERLAPS)) {
        int to = Integer.parseInt(number);
        new LogIndexer(segments.subList(from, to), -1, intake).open(found);
        from = to;
      }
      new LogIndexer(segments.subList(from, segments.size()), lastFlushedIndex, intake).open(found);
      return;
    }
    DamageNotes.read(index, files).forEach(intake::add);
    for (String number : index.note(UNUSED)) {
      InputFile file = files.get(Integer.parseInt(number));
      intake.skip(
          file,
          file.size() == 0
              ? "An empty segment: the broker stopped before it wrote the header, or the copy failed."
              : "An unused segment: the broker allocates the next one ahead of time. This is normal.");
    }

    DiskUseNotes.read(index, intake);
    if (index.note(READABLE).isEmpty()) {
      index.close();
    } else {
      found.accept(index, segments);
    }
  }

  private void build(IndexWriter index) {
    InputFile first = segments.get(0).file();
    intake
        .progress()
        .begin(
            "Indexing " + (first.folderName().isEmpty() ? first.name() : first.folderName()),
            segments.stream().mapToLong(segment -> segment.file().size()).sum());
    List<SegmentScan.Outcome> outcomes =
        Parallel.map(segments.size(), number -> scan(index, number));
    List<Damage> damage = new ArrayList<>();
    outcomes.forEach(outcome -> damage.addAll(outcome.damage()));
    List<String> overlaps = new ArrayList<>();
    damage.addAll(gaps(outcomes, overlaps));
    index.note(OVERLAPS, overlaps);
    DamageNotes.write(index, segments.stream().map(Segment::file).toList(), damage);
    writeDiskUse(index, outcomes);
    index.note(UNUSED, numbers(number -> outcomes.get(number).unused()));

    index.note(READABLE, numbers(number -> outcomes.get(number).firstIndex() >= 0));
  }

  private void writeDiskUse(IndexWriter index, List<SegmentScan.Outcome> outcomes) {
    long entries = outcomes.stream().mapToLong(SegmentScan.Outcome::entryBytes).sum();
    long used = outcomes.stream().mapToLong(SegmentScan.Outcome::usedBytes).sum();
    DiskUseNotes.write(
        index,
        recordBytes.sum(),
        entries - recordBytes.sum(),
        used - entries,
        segments.stream().mapToLong(segment -> segment.file().size()).sum() - used);
  }

  private List<String> numbers(IntPredicate wanted) {
    return IntStream.range(0, segments.size()).filter(wanted).mapToObj(Integer::toString).toList();
  }

  private SegmentScan.Outcome scan(IndexWriter index, int number) {
    Segment segment = segments.get(number);
    long knownIndex =
        segments.subList(number + 1, segments.size()).stream()
            .mapToLong(Segment::firstIndex)
            .filter(next -> next > 0)
            .map(next -> next - 1)
            .findFirst()
            .orElse(lastFlushedIndex);
    try (IndexPart part = index.part(number)) {
      var entries = new EntryIndexer(part, number, intake.payloadFloor(), Names::kind);
      SegmentScan.Outcome outcome =
          new SegmentScan(segment, knownIndex, intake.progress()).run(entries);
      recordBytes.add(entries.recordBytes());
      return outcome;
    } catch (IOException failure) {
      throw new InputException(segment.file().name(), failure);
    } catch (UncheckedIOException failure) {
      throw new InputException(segment.file().name(), requireNonNull(failure.getCause()));
    }
  }

  private List<Damage> gaps(List<SegmentScan.Outcome> outcomes, List<String> overlaps) {
    List<Damage> gaps = new ArrayList<>();
    int previous = -1;
    for (int number = 0; number < outcomes.size(); number++) {
      long first = outcomes.get(number).firstIndex();
      if (first < 0) {
        continue;
      }
      long expected = previous < 0 ? first : outcomes.get(previous).nextIndex();
      if (first > expected) {
        gaps.add(
            gap(
                number,
                0,
                "Entries "
                    + expected
                    + " to "
                    + (first - 1)
                    + " are missing before this segment."));
      } else if (first < expected) {
        overlaps.add(Integer.toString(number));
      }
      previous = number;
    }
    if (previous >= 0 && outcomes.get(previous).nextIndex() <= lastFlushedIndex) {
      gaps.add(missingEnd(previous, outcomes));
    } else if (previous < 0 && lastFlushedIndex > 0) {
      gaps.add(
          gap(
              0,
              -1,
              "The .meta file says that the log reaches entry "
                  + lastFlushedIndex
                  + ", but no segment holds an entry."));
    }
    return gaps;
  }

  /** Entries that would have fitted into the last segment were written after it had been copied. */
  private Damage missingEnd(int number, List<SegmentScan.Outcome> outcomes) {
    SegmentScan.Outcome last = outcomes.get(number);
    boolean live =
        last.hasRoom()
            && last.damage().isEmpty()
            && outcomes.stream().skip(number + 1L).allMatch(SegmentScan.Outcome::unused);
    return new Damage(
        live ? Damage.Type.LIVE_COPY : Damage.Type.LOG_GAP,
        segments.get(number).file().name(),
        last.endOffset(),
        "The .meta file says that entries "
            + last.nextIndex()
            + " to "
            + lastFlushedIndex
            + " were flushed, but the log ends before them."
            + (live
                ? " Its last segment still has room, so the .meta file was probably copied later. A missing later segment can look the same."
                : " A later segment seems to be missing."));
  }

  private Damage gap(int number, long offset, String detail) {
    return new Damage(Damage.Type.LOG_GAP, segments.get(number).file().name(), offset, detail);
  }
}
