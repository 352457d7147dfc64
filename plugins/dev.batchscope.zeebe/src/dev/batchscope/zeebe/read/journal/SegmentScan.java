package dev.batchscope.zeebe.read.journal;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import dev.batchscope.core.Bytes;
import dev.batchscope.core.Progress;
import dev.batchscope.core.Words;
import dev.batchscope.core.input.DamageList;
import dev.batchscope.core.io.FileWindow;
import dev.batchscope.core.model.Damage;
import dev.batchscope.zeebe.release.SizeSettings;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;

/** Reads one segment's entries, and reads on after damage wherever the log must go on. */
public final class SegmentScan {

  private static final int PROGRESS_STEP = 1 << 20;

  /** Receives the intact entries. */
  public interface Sink {
    /**
     * Takes the raft entry between two places in a little-endian buffer.
     *
     * @param fileOffset of {@code from}
     * @return false when its content makes no sense, in which case nothing of it was kept
     */
    boolean entry(long index, ByteBuffer buffer, int from, int to, long fileOffset);
  }

  /**
   * What a segment turned out to hold.
   *
   * @param hasRoom the broker would have gone on writing in this segment
   * @param firstIndex where it starts, or -1 when nothing in it could be read
   * @param nextIndex the index that should follow it
   * @param entryBytes the descriptor and all intact entries
   * @param endOffset where the last intact entry ends
   * @param usedBytes up to there, or the whole file when it ends in damage
   */
  public record Outcome(
      boolean unused,
      boolean hasRoom,
      long firstIndex,
      long nextIndex,
      long entryBytes,
      long endOffset,
      long usedBytes,
      List<Damage> damage) {}

  private final Segment segment;
  private final long knownIndex;
  private final boolean flushedIsKnown;
  private final Progress progress;
  private final DamageList met = new DamageList();
  private long maxBytes;
  private long largestEntryBytes;
  private long statedLastIndex;
  private long firstIndex = -1;
  private long nextIndex = -1;
  private long entryBytes;
  private long endOffset;

  /**
   * @param knownIndex the log is known to reach this index, from the next segment or from the last
   *     flush; -1 when nothing is known
   */
  public SegmentScan(Segment segment, long knownIndex, Progress progress) {
    this.segment = segment;
    this.knownIndex = knownIndex;
    flushedIsKnown = knownIndex >= 0;
    this.progress = progress;
  }

  public Outcome run(Sink sink) throws IOException {
    try (var window = new FileWindow(segment.file(), LITTLE_ENDIAN)) {
      var cursor = new JournalCursor(window, progress);
      long reported = 0;
      for (long offset = firstEntry(cursor); offset >= 0; ) {
        JournalCursor.Step step = cursor.read(offset);
        if (step == JournalCursor.Step.ENTRY && cursor.index() == nextIndex) {
          offset = accept(cursor, offset, sink);
        } else {
          offset = recover(cursor, offset, step);
        }
        if (offset - reported > PROGRESS_STEP) {
          progress.advance(offset - reported);
          reported = offset;
        }
      }
      progress.advance(window.size() - reported);
    }
    List<Damage> damage = met.all();
    return new Outcome(
        firstIndex < 0 && segment.startsWithZeros(),
        statedLastIndex == 0
            && maxBytes - endOffset
                > Math.max(largestEntryBytes, Math.min(maxBytes / 2, SizeSettings.DEFAULT_BYTES)),
        firstIndex,
        nextIndex,
        entryBytes,
        endOffset,
        damage.stream().anyMatch(place -> place.offset() >= endOffset)
            ? segment.file().size()
            : endOffset,
        damage);
  }

  private long firstEntry(JournalCursor cursor) {
    Optional<SegmentDescriptor> descriptor = SegmentDescriptor.of(segment.file());
    if (descriptor.isPresent()) {
      firstIndex = descriptor.get().firstIndex();
      nextIndex = firstIndex;
      statedLastIndex = descriptor.get().lastIndex();
      maxBytes = descriptor.get().maxBytes();
      entryBytes = descriptor.get().length();
      endOffset = entryBytes;
      return endOffset;
    }
    long offset = cursor.findEntry(1, 1, Long.MAX_VALUE);
    if (offset >= 0) {
      firstIndex = cursor.index();
      nextIndex = firstIndex;
      report(
          Damage.Type.CORRUPT_ENTRY,
          0,
          "The segment's descriptor is damaged. Entries were read from index "
              + firstIndex
              + " at offset "
              + offset
              + ".");
    } else if (!segment.startsWithZeros()) {
      report(
          Damage.Type.CORRUPT_ENTRY,
          0,
          "The file holds no descriptor or entry of Zeebe 1.0 or later. It is damaged, or from a 0.x broker, which is not supported.");
    }
    return offset;
  }

  private long accept(JournalCursor cursor, long offset, Sink sink) {
    if (sink.entry(
        nextIndex,
        cursor.buffer(),
        cursor.start() + JournalCursor.HEADER_BYTES,
        cursor.start() + cursor.size(),
        offset + JournalCursor.HEADER_BYTES)) {
      entryBytes += cursor.size();
    } else {
      report(
          Damage.Type.CORRUPT_ENTRY,
          offset,
          "Entry "
              + nextIndex
              + " has a valid checksum, but its records do not add up. It was left out.");
    }
    nextIndex++;
    largestEntryBytes = Math.max(largestEntryBytes, cursor.size());
    endOffset = offset + cursor.size();
    return endOffset;
  }

  /** Returns where to read on, or -1. */
  private long recover(JournalCursor cursor, long offset, JournalCursor.Step step) {
    boolean mustGoOn = nextIndex <= knownIndex;
    if (step == JournalCursor.Step.END && !mustGoOn) {
      // Truncation leaves old entries behind the end, so nothing there may be trusted.
      if (!flushedIsKnown && cursor.hasHeaderAt(offset)) {
        report(
            Damage.Type.UNREAD_TAIL,
            offset,
            "More entries lie behind the mark that ends the log. Open it with the partition's .meta file, which tells a truncation from damage.");
      }
      return -1;
    }
    String fault =
        step == JournalCursor.Step.ENTRY ? "it carries the index " + cursor.index() : step.fault;
    long highestIndex = mustGoOn && step == JournalCursor.Step.END ? knownIndex : Long.MAX_VALUE;
    long resume =
        mustGoOn || !flushedIsKnown ? cursor.findEntry(offset, nextIndex + 1, highestIndex) : -1;
    String place = "At entry " + nextIndex + " " + fault + ". ";
    boolean tooLarge = step == JournalCursor.Step.TOO_LARGE;
    Damage.Type type = tooLarge ? Damage.Type.BEYOND_LIMIT : Damage.Type.CORRUPT_ENTRY;
    boolean cutShort =
        step == JournalCursor.Step.CUT_SHORT && !flushedIsKnown && nextIndex <= statedLastIndex;
    if (resume >= 0) {
      report(
          type,
          offset,
          place
              + Words.count(cursor.index() - nextIndex, "entry")
              + " ("
              + Bytes.exact(resume - offset)
              + ") could not be read; reading went on at entry "
              + cursor.index()
              + ".");
      nextIndex = cursor.index();
    } else if ((mustGoOn || cutShort) && step != JournalCursor.Step.END) {
      report(
          type,
          offset,
          place
              + "The log is known to reach entry "
              + (cutShort ? statedLastIndex : knownIndex)
              + ", but nothing more in this file could be read.");
      nextIndex++;
    } else if (!mustGoOn) {
      report(
          tooLarge ? type : Damage.Type.TORN_TAIL,
          offset,
          place + "It is not known to have been flushed, so the log ends before it.");
    }
    return resume;
  }

  private void report(Damage.Type type, long offset, String detail) {
    met.add(new Damage(type, segment.file().name(), offset, detail));
  }
}
