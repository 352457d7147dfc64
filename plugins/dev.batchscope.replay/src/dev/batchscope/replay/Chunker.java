package dev.batchscope.replay;

import dev.batchscope.core.service.Arguments;

/** Decides where a batch is cut. */
public record Chunker(long maxBytes, long maxRecords) {
  /** The charged size of the records from one place in a batch up to another. */
  public interface Charge {
    /** {@code cut} says that more follows, so the chunk must carry its continuation. */
    long of(int from, int to, boolean cut);
  }

  public static Chunker of(Arguments settings) {
    return new Chunker(
        settings.get(CommonSettings.CHUNK_BYTES).orElse(Long.MAX_VALUE),
        settings.get(CommonSettings.CHUNK_RECORDS).orElse(Long.MAX_VALUE));
  }

  public boolean cuts() {
    return maxBytes < Long.MAX_VALUE || maxRecords < Long.MAX_VALUE;
  }

  /** The end of the longest chunk from a record on. It takes that record even when too large. */
  public int end(int from, int records, Charge charge) {
    if (records - from <= maxRecords && charge.of(from, records, false) <= maxBytes) {
      return records;
    }
    int end = from + 1;
    while (end < records - 1
        && end - from < maxRecords
        && charge.of(from, end + 1, true) <= maxBytes) {
      end++;
    }
    return end;
  }
}
