package dev.batchscope.rocksdb;

import dev.batchscope.core.index.Index;
import dev.batchscope.core.index.IndexWriter;
import dev.batchscope.core.model.Store;
import java.util.ArrayList;
import java.util.List;

/** Counts keys and bytes by family during a scan, and keeps them with the store's index. */
public final class FamilyTotals {
  private static final String NOTE = "families";
  private static final String SEPARATOR = "\0";

  private final List<String> finished = new ArrayList<>();
  private String label = "";
  private long keys;
  private long keyBytes;
  private long valueBytes;
  private long allKeys;
  private long allBytes;

  /** Starts the next family, and returns its place among the store's families. */
  public int begin(String id, String name) {
    finishFamily();
    label = id + SEPARATOR + name;
    return finished.size();
  }

  public void count(RocksDatabase.Row row) {
    allKeys++;
    allBytes += (long) row.key().length + row.value().length;
    keys++;
    keyBytes += row.key().length;
    valueBytes += row.value().length;
  }

  long allKeys() {
    return allKeys;
  }

  long allBytes() {
    return allBytes;
  }

  public void writeTo(IndexWriter index) {
    finishFamily();
    index.note(NOTE, finished);
  }

  public static List<Store.Family> readFrom(Index index) {
    return index.note(NOTE).stream()
        .map(line -> line.split(SEPARATOR, 5))
        .map(
            parts ->
                new Store.Family(
                    parts[3],
                    parts[4],
                    Long.parseLong(parts[0]),
                    Long.parseLong(parts[1]),
                    Long.parseLong(parts[2])))
        .toList();
  }

  private void finishFamily() {
    if (!label.isEmpty()) {
      finished.add(keys + SEPARATOR + keyBytes + SEPARATOR + valueBytes + SEPARATOR + label);
    }
    label = "";
    keys = 0;
    keyBytes = 0;
    valueBytes = 0;
  }
}
