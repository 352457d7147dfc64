package dev.batchscope.zeebe.state;

import dev.batchscope.core.index.Index;
import dev.batchscope.core.model.Fact;
import dev.batchscope.core.model.Store;
import dev.batchscope.core.model.StoreRow;
import dev.batchscope.rocksdb.FamilyTotals;
import dev.batchscope.rocksdb.RocksDatabase;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * A snapshot or the runtime state of a partition. The database is open only while rows are read.
 *
 * @param partitionName the name of its partition's log, whether or not that was opened
 */
public record ZeebeStore(
    String name,
    String partitionName,
    String kind,
    boolean isNewest,
    Path folder,
    Index index,
    List<Fact> facts)
    implements Store {
  public static final String SNAPSHOT = "snapshot";
  public static final String RUNTIME = "runtime";

  @Override
  public List<Family> families() {
    return FamilyTotals.readFrom(index);
  }

  /** The position of the last command whose results the state holds, or -1. */
  public long lastProcessedPosition() {
    return StateIndexer.lastProcessedPosition(index);
  }

  @Override
  public Stream<StoreRow> rows(Family family) {
    return scan(ColumnFamily.prefix(Long.parseLong(family.id()))).map(StoreRow.class::cast);
  }

  /** The rows whose keys start with the bytes. Close the stream. */
  public Stream<StateRow> scan(byte[] prefix) {
    var database = new RocksDatabase(folder);
    return database
        .scan(RocksDatabase.DEFAULT_FAMILY, prefix)
        .map(StateRow::new)
        .onClose(database::close);
  }
}
