package dev.batchscope.core.model;

import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** A key-value database. Safe to share between threads. */
public interface Store extends Source {
  /** {@code snapshot}, {@code runtime} or {@code store}. */
  String kind();

  /** False for an older copy of a state of which the case also has a newer one. */
  boolean isNewest();

  /** The same store in a view of one log, whose stores are these. */
  default Store among(List<? extends Store> stores, String log) {
    return this;
  }

  Footprint footprint();

  /** The families, in key order. */
  List<Family> families();

  /** The live rows of a family, in key order. Close the stream. */
  default Stream<StoreRow> rows(Family family) {
    return rows(family, new byte[0]);
  }

  /** The same, from a stored key on. */
  Stream<StoreRow> rows(Family family, byte[] fromKey);

  /** The largest first. */
  List<LargeRow> largestRows();

  /** {@code number} counts the family's rows from 1, in key order. */
  record LargeRow(String family, long number, long keyBytes, long valueBytes, String keyStart) {}

  /** A column family. {@code id} is what the database calls it, often a number. */
  record Family(String id, String name, long keys, long keyBytes, long valueBytes) {
    public long bytes() {
      return keyBytes + valueBytes;
    }
  }

  default long total(ToLongFunction<Family> figure) {
    return families().stream().mapToLong(figure).sum();
  }
}
