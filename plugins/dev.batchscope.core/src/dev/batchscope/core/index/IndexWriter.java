package dev.batchscope.core.index;

import dev.batchscope.core.io.FileBytes;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;

/** Writes an index file: the blocks of all parts as they come, then a {@link Catalog}. */
public final class IndexWriter {
  private static final int TAIL_BYTES = 1 << 15;

  private final FileChannel file;

  /** The last bytes of the file, which wait so that small pieces are written together. */
  private final ByteBuffer tail = ByteBuffer.allocate(TAIL_BYTES);

  private long end;

  private final Map<String, Dictionary> dictionaries = new ConcurrentHashMap<>();
  private final Map<Integer, IndexPart> parts = new ConcurrentSkipListMap<>();
  private final Map<String, List<String>> notes = new ConcurrentHashMap<>();

  IndexWriter(FileChannel file) {
    this.file = file;
  }

  /** Parts may be written at the same time. Their rows are read in the order of their numbers. */
  public IndexPart part(int number) {
    return parts.computeIfAbsent(number, unused -> new IndexPart(this));
  }

  /** Keeps a few texts with the index, such as the damage that the scan met. */
  public void note(String name, List<String> texts) {
    notes.put(name, List.copyOf(texts));
  }

  Dictionary dictionary(Column column) {
    return dictionaries.computeIfAbsent(
        Catalog.dictionaryName(column), unused -> new Dictionary(this));
  }

  long append(ByteBuffer bytes) {
    long offset = reserve(bytes);
    FileBytes.write(file, bytes, offset);
    return offset;
  }

  /** Takes the bytes too if they are few. Others are written outside the lock. */
  private synchronized long reserve(ByteBuffer bytes) {
    if (bytes.remaining() > tail.remaining()) {
      writeTail();
    }
    long offset = end;
    end += bytes.remaining();
    if (bytes.remaining() <= tail.remaining()) {
      tail.put(bytes);
    }
    return offset;
  }

  private synchronized long writeTail() {
    FileBytes.write(file, tail.flip(), end - tail.limit());
    tail.clear();
    return end;
  }

  Catalog finish(String identity) throws IOException {
    Map<String, List<Block>> tables = new HashMap<>();
    Map<String, Long> rowsBefore = new HashMap<>();
    for (IndexPart part : parts.values()) {
      for (TableWriter table : part.tables()) {
        for (Column column : table.layout().columns()) {
          long shift = rowsBefore.getOrDefault(column.rowsOf(), 0L);
          table.blocks().forEach(block -> block.bases[column.slot()] += shift);
        }
        tables
            .computeIfAbsent(table.layout().table(), unused -> new ArrayList<>())
            .addAll(table.blocks());
      }
      part.tables()
          .forEach(table -> rowsBefore.merge(table.layout().table(), table.row(), Long::sum));
    }
    dictionaries.forEach((name, dictionary) -> notes.put(name, dictionary.texts()));
    var catalog = new Catalog(identity, tables, Map.copyOf(notes));
    catalog.writeTo(file, writeTail());
    return catalog;
  }

  /**
   * Keeps bytes that no input holds in this form, and returns where {@link Index#kept} finds them.
   */
  public long keep(byte[] bytes) {
    return append(ByteBuffer.wrap(bytes));
  }
}
