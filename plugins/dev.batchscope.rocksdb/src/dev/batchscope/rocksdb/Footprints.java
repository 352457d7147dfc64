package dev.batchscope.rocksdb;

import dev.batchscope.core.index.Index;
import dev.batchscope.core.index.IndexWriter;
import dev.batchscope.core.input.InputFile;
import dev.batchscope.core.model.Footprint;
import java.util.List;
import java.util.stream.LongStream;

/** Estimates a database's live and dead bytes, and keeps them with its index. */
public final class Footprints {
  private static final String NOTE = "footprint";

  /** RocksDB adds a sequence number and a type to every key. */
  private static final int KEY_TRAILER_BYTES = 8;

  private Footprints() {}

  public static void write(
      IndexWriter index, RocksDatabase database, List<InputFile> files, FamilyTotals totals) {
    long tables = sizeOf(files, ".+\\.(sst|blob)");
    long writeAhead = sizeOf(files, "\\d+\\.log");
    double live = (double) (totals.allBytes() + KEY_TRAILER_BYTES * totals.allKeys());
    double rawTables = (double) database.rawTableBytes();
    long deadTables = rawTables == 0 ? 0 : (long) (tables * Math.max(0, 1 - live / rawTables));
    long deadWriteAhead = (long) Math.max(0, writeAhead - Math.max(0, live - rawTables));
    long dead = deadTables + deadWriteAhead;
    index.note(
        NOTE,
        LongStream.of(tables + writeAhead - dead, dead, deadTables)
            .mapToObj(Long::toString)
            .toList());
  }

  public static Footprint read(Index index) {
    long[] figures = index.note(NOTE).stream().mapToLong(Long::parseLong).toArray();
    return new Footprint(figures[0], figures[1], figures[2]);
  }

  private static long sizeOf(List<InputFile> files, String names) {
    return files.stream()
        .filter(file -> file.fileName().matches(names))
        .mapToLong(InputFile::size)
        .sum();
  }
}
