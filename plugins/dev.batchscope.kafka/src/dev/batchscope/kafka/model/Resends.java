package dev.batchscope.kafka.model;

import dev.batchscope.core.index.ColumnReader;
import dev.batchscope.core.model.Batches;
import dev.batchscope.core.model.Records;
import dev.batchscope.core.result.Ref;
import dev.batchscope.kafka.read.log.KafkaColumns;
import it.unimi.dsi.fastutil.longs.Long2LongMap;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * The records of a partition that repeat the key and the value of an earlier one.
 *
 * @param replayed those of them that repeat a run of records in its order
 * @param periodic further repeats, whose content recurs too often or too steadily to be resent
 * @param original the row of the record that {@code first} repeats
 */
public record Resends(
    KafkaPartition partition,
    long count,
    long bytes,
    long replayed,
    long periodic,
    long original,
    long first) {
  /** A repeat is found within at least this many records. */
  public static final int WINDOW = 50_000;

  public static final int MAX_COPIES = 5;
  public static final long RETRY_MILLIS = 600_000;
  public static final int MIN_RUN = 5;
  private static final long MIN_BEAT_MILLIS = 1000;

  /** The repeats of one content so far. */
  private static final class Repeats {
    long copies = 1;
    long resent;
    long bytes;
    long replayed;
    long gap;
    boolean isSteady = true;
    long original = -1;
    long first = -1;

    void resend(long charged) {
      resent++;
      bytes += charged;
    }

    boolean isPeriodic() {
      return copies > MAX_COPIES || (copies > 2 && isSteady && gap >= MIN_BEAT_MILLIS);
    }
  }

  public static Resends of(KafkaTopic topic, KafkaPartition partition) {
    return new Search(partition).run(topic.transactionsOf(partition).abortedBatches());
  }

  private static final class Search {
    private final KafkaPartition partition;
    private final Records records;
    private final Records earlier;
    private final Long2ObjectMap<Repeats> repeated = new Long2ObjectOpenHashMap<>();

    /** The last row of each content, in two generations, which bounds the memory. */
    private Long2LongMap recent = rows();

    private Long2LongMap older = rows();

    /** What to count once a few repeats in a row turn out to be a replayed run. */
    private final List<Runnable> startOfRun = new ArrayList<>();

    private Resends found;
    private long distance;
    private long run;

    Search(KafkaPartition partition) {
      this.partition = partition;
      records = partition.log().records();
      earlier = partition.log().records();
      found = new Resends(partition, 0, 0, 0, 0, -1, -1);
    }

    private static Long2LongMap rows() {
      var rows = new Long2LongOpenHashMap();
      rows.defaultReturnValue(-1);
      return rows;
    }

    /** A retry after an abort is no duplicate, since nobody reads the aborted copy. */
    Resends run(BitSet aborted) {
      Batches batches = partition.log().batches();
      ColumnReader contents = partition.log().index().reader(KafkaColumns.CONTENT_HASH);
      for (int batch = aborted.nextClearBit(0);
          batch < batches.count();
          batch = aborted.nextClearBit(batch + 1)) {
        partition.progress().check();
        for (long row = batches.firstRow(batch), end = batches.endRow(batch); row < end; row++) {
          long content = contents.get(row);
          if (content != 0) {
            add(content, row);
          }
        }
      }
      repeated.values().forEach(this::settle);
      return found;
    }

    private void add(long content, long row) {
      long before = recent.put(content, row);
      before = before < 0 ? older.get(content) : before;
      // Originals that were themselves resent leave small steps in a replayed run.
      run = before < 0 ? 0 : Math.abs(row - before - distance) <= 1 ? run + 1 : 1;
      distance = row - before;
      if (before >= 0) {
        count(repeated.computeIfAbsent(content, unused -> new Repeats()), before, row);
      }
      if (recent.size() == WINDOW) {
        Long2LongMap spare = older;
        older = recent;
        recent = spare;
        recent.clear();
        repeated
            .long2ObjectEntrySet()
            .removeIf(one -> !older.containsKey(one.getLongKey()) && settle(one.getValue()));
      }
    }

    private void count(Repeats repeats, long before, long row) {
      long gap = Math.abs(records.time(row) - earlier.time(before));
      repeats.isSteady &= repeats.copies == 1 || Math.abs(gap - repeats.gap) <= gap / 4;
      repeats.gap = gap;
      repeats.copies++;
      repeats.original = repeats.first < 0 ? before : repeats.original;
      repeats.first = repeats.first < 0 ? row : repeats.first;
      boolean isRetry = gap <= RETRY_MILLIS;
      long bytes = records.charged(row);
      if (isRetry) {
        repeats.resend(bytes);
      }
      if (run == 1) {
        startOfRun.clear();
      }
      startOfRun.add(
          () -> {
            repeats.replayed++;
            if (!isRetry) {
              repeats.resend(bytes);
            }
          });
      if (run >= MIN_RUN && distance > 1) {
        startOfRun.forEach(Runnable::run);
      }
      if (run >= MIN_RUN) {
        startOfRun.clear();
      }
    }

    private boolean settle(Repeats one) {
      found =
          found.and(
              one.isPeriodic()
                  ? new Resends(partition, 0, 0, 0, one.copies - 1, -1, -1)
                  : new Resends(
                      partition, one.resent, one.bytes, one.replayed, 0, one.original, one.first));
      return true;
    }
  }

  /** The sums of both, with the earlier example. */
  public Resends and(Resends more) {
    Resends example =
        count == 0 || (more.count > 0 && more.partition.equals(partition) && more.first < first)
            ? more
            : this;
    return new Resends(
        example.partition,
        count + more.count,
        bytes + more.bytes,
        replayed + more.replayed,
        periodic + more.periodic,
        example.original,
        example.first);
  }

  public Ref refOf(long row) {
    return Ref.to(partition.log(), partition.log().records().position(row));
  }
}
