package dev.batchscope.core.payload;

import com.dynatrace.hash4j.hashing.HashValue128;
import com.dynatrace.hash4j.hashing.Hasher128;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.batchscope.core.index.IndexPart;
import dev.batchscope.core.index.TableWriter;
import java.util.HashMap;
import java.util.Map;

/** Hashes the payloads that a format finds and adds them to an index part. */
public final class PayloadWriter {
  private static final Hasher128 HASHER = Hashing.xxh3_128();

  private final TableWriter table;
  private final int floor;
  private final Map<String, Integer> nounIds = new HashMap<>();
  private long holder;
  private int holderStart;
  private Origin origin = Origin.DERIVED;

  public PayloadWriter(IndexPart part, int floor) {
    table = part.table(Payloads.LAYOUT);
    this.floor = floor;
  }

  /** The size below which payloads are left out. */
  public int floor() {
    return floor;
  }

  /** Says which record the next payloads lie in, and where in the array that record starts. */
  public void enter(long holder, int holderStart, Origin origin) {
    this.holder = holder;
    this.holderStart = holderStart;
    this.origin = origin;
  }

  /** Adds a payload whose name, in UTF-8, lies in the given array too. */
  public void add(
      String noun,
      byte[] name,
      int nameStart,
      int nameLength,
      byte[] bytes,
      int start,
      int length) {
    if (length < floor) {
      return;
    }
    HashValue128 hash = HASHER.hashBytesTo128Bits(bytes, start, length);
    table.set(Payloads.HOLDER, holder);
    table.set(Payloads.HASH_HIGH, hash.getMostSignificantBits());
    table.set(Payloads.HASH_LOW, hash.getLeastSignificantBits());
    table.set(Payloads.BYTES, length);
    table.set(Payloads.OFFSET, (long) start - holderStart);
    table.set(
        Payloads.NOUN, nounIds.computeIfAbsent(noun, text -> table.textId(Payloads.NOUN, text)));
    table.setText(Payloads.NAME, name, nameStart, nameLength);
    table.set(Payloads.ORIGIN, origin.code());
    table.endRow();
  }
}
