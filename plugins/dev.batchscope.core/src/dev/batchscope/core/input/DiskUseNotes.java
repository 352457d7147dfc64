package dev.batchscope.core.input;

import dev.batchscope.core.index.Index;
import dev.batchscope.core.index.IndexWriter;
import dev.batchscope.core.model.DiskUse;
import java.util.List;

/** Keeps with a log's index what the bytes of its files are. */
public final class DiskUseNotes {
  private static final String NOTE = "diskUse";

  private DiskUseNotes() {}

  public static void write(
      IndexWriter index, long records, long framing, long unreadable, long preallocated) {
    index.note(
        NOTE,
        List.of(
            DiskUse.Purpose.RECORDS + " " + records,
            DiskUse.Purpose.FRAMING + " " + framing,
            DiskUse.Purpose.UNREADABLE + " " + unreadable,
            DiskUse.Purpose.PREALLOCATION + " " + preallocated));
  }

  public static void read(Index index, Intake intake) {
    index.note(NOTE).stream()
        .map(line -> line.split(" ", 2))
        .forEach(use -> intake.account(DiskUse.Purpose.valueOf(use[0]), Long.parseLong(use[1])));
  }
}
