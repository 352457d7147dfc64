package dev.batchscope.core.index;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;

/** A stretch of an index that one thread writes, such as the rows of one segment. */
public final class IndexPart implements AutoCloseable {
  private final IndexWriter index;
  private final Map<String, TableWriter> tables = new LinkedHashMap<>();

  IndexPart(IndexWriter index) {
    this.index = index;
  }

  public TableWriter table(Layout layout) {
    return tables.computeIfAbsent(layout.table(), unused -> new TableWriter(index, layout));
  }

  Collection<TableWriter> tables() {
    return tables.values();
  }

  @Override
  public void close() {
    tables.values().forEach(TableWriter::finish);
  }
}
