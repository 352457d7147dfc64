package dev.batchscope.zeebe.read.state;

import dev.batchscope.core.Progress;
import dev.batchscope.core.model.Value;
import dev.batchscope.rocksdb.RocksDatabase;
import dev.batchscope.zeebe.read.pack.PackDecoder;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** An open state database. Close its streams before closing it. */
public final class StateReader implements AutoCloseable {
  private final RocksDatabase database;

  StateReader(Path folder) {
    database = new RocksDatabase(folder);
  }

  /** The rows of a family whose keys start with the parts. Close the stream. */
  public Stream<StateRow> scan(String family, Value... firstParts) {
    return scan(ColumnFamily.named(family).key(firstParts), new byte[0]);
  }

  Stream<StateRow> scan(byte[] prefix, byte[] fromKey) {
    return database.scan(RocksDatabase.DEFAULT_FAMILY, prefix, fromKey).map(StateRow::new);
  }

  /**
   * Visits a family's rows whose keys start with the parts, and those under the number that it had
   * before multi-tenancy.
   */
  public void forEach(
      String family, Progress progress, Consumer<StateRow> action, Value... firstParts) {
    for (String name :
        Stream.of("DEPRECATED_" + family, family).filter(ColumnFamily::exists).toList()) {
      try (Stream<StateRow> rows = scan(name, firstParts)) {
        rows.forEach(
            row -> {
              progress.check();
              action.accept(row);
            });
      }
    }
  }

  /** The stored value of a row, or nil when there is none. */
  public Value get(String family, Value... key) {
    return database
        .get(RocksDatabase.DEFAULT_FAMILY, ColumnFamily.named(family).key(key))
        .map(value -> PackDecoder.plain(value, 0, value.length))
        .orElse(Value.nil());
  }

  /** The {@code PROCESS_INSTANCE} value of a live element instance, or nil. */
  public Value element(long key) {
    return get("ELEMENT_INSTANCE_KEY", new Value.Key(key))
        .get("elementRecord")
        .get("processInstanceRecord");
  }

  @Override
  public void close() {
    database.close();
  }
}
