package dev.batchscope.kafka.model;

import dev.batchscope.core.index.ColumnReader;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.model.Records;
import dev.batchscope.core.result.Ref;
import dev.batchscope.kafka.read.log.KafkaColumns;
import dev.batchscope.kafka.read.log.KafkaPresentation;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;

/**
 * The key with the most records in a partition. One with less than an eighth of them may be missed.
 */
public record TopKey(Log log, long records, long bytes, long firstRow) {
  private static final int CANDIDATES = 7;

  /** It counts in the manner of Misra and Gries, and then counts the candidates exactly. */
  static TopKey of(KafkaPartition partition) {
    Records all = partition.log().records();
    ColumnReader hashes = partition.log().index().reader(KafkaColumns.KEY_HASH);
    var keys = new long[CANDIDATES];
    var votes = new long[CANDIDATES];
    for (long row = 0; row < all.count(); row++) {
      partition.progress().check();
      vote(hashes.get(row), keys, votes);
    }
    var counts = new long[CANDIDATES];
    var bytes = new long[CANDIDATES];
    var first = new long[CANDIDATES];
    for (long row = 0; row < all.count(); row++) {
      long key = hashes.get(row);
      for (int place = 0; key != 0 && place < CANDIDATES; place++) {
        if (keys[place] == key) {
          first[place] = counts[place]++ == 0 ? row : first[place];
          bytes[place] += all.bytes(row);
        }
      }
    }
    int best =
        IntStream.range(0, CANDIDATES)
            .boxed()
            .max(Comparator.comparingLong(place -> counts[place]))
            .orElseThrow();
    return new TopKey(partition.log(), counts[best], bytes[best], first[best]);
  }

  private static void vote(long key, long[] keys, long[] votes) {
    int free = -1;
    for (int place = 0; key != 0 && place < CANDIDATES; place++) {
      if (keys[place] == key) {
        votes[place]++;
        return;
      }
      free = votes[place] == 0 ? place : free;
    }
    if (free >= 0) {
      keys[free] = key;
      votes[free] = 1;
    } else if (key != 0) {
      Arrays.setAll(votes, place -> votes[place] - 1);
    }
  }

  public Ref first() {
    return Ref.to(log, log.records().position(firstRow));
  }

  public String text() {
    return KafkaPresentation.keyOf(log, firstRow);
  }
}
