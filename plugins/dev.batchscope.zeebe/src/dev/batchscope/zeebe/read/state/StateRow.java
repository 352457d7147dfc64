package dev.batchscope.zeebe.read.state;

import dev.batchscope.core.model.StoreRow;
import dev.batchscope.core.model.Value;
import dev.batchscope.rocksdb.RocksDatabase;
import dev.batchscope.zeebe.read.pack.PackDecoder;
import dev.batchscope.zeebe.read.pack.Secrets;

/** A row of a partition's state. */
public record StateRow(RocksDatabase.Row row) implements StoreRow {
  @Override
  public int keyBytes() {
    return row.key().length;
  }

  @Override
  public int valueBytes() {
    return row.value().length;
  }

  @Override
  public Value key() {
    return ColumnFamily.of(row.key()).decodeKey(row.key());
  }

  @Override
  public Value value() {
    return ColumnFamily.of(row.key()).decodeValue(row.value());
  }

  @Override
  public byte[] bytes() {
    return row.joined();
  }

  @Override
  public byte[] maskedBytes() {
    byte[] bytes = row.joined();
    if (value() instanceof Value.Binary || storedValue() instanceof Value.Fields) {
      Secrets.maskValue(bytes, keyBytes(), bytes.length);
    }
    return bytes;
  }

  /** A MessagePack value as it is stored, with documents left packed. */
  public Value storedValue() {
    return PackDecoder.plain(row.value(), 0, row.value().length);
  }
}
