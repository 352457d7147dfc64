package dev.batchscope.core.model;

import dev.batchscope.core.Progress;
import dev.batchscope.core.index.TupleSorter;
import java.util.List;
import java.util.function.LongPredicate;
import java.util.function.LongUnaryOperator;

/**
 * Brings the copies of each repeated payload together, in bounded memory. A part counts only in the
 * first copy of the value around it, so that no byte is redundant twice.
 */
public final class Copies {
  private static final int ROW_BITS = 40;

  private Copies() {}

  /**
   * One occurrence of a payload: a row in the payloads of the source with that number.
   *
   * @param batch that of its record, or 0 in a store
   */
  public record Copy(
      int source,
      long payload,
      long holder,
      long batch,
      int bytes,
      Origin origin,
      long recipient) {}

  /** Receives the copies of one payload after another, in no particular order. */
  public interface Visitor {
    void copy(Copy copy);

    /** The copies since the last call were of one payload. There may have been just one. */
    void endOfPayload();
  }

  public static void visit(
      Case opened,
      List<? extends IndexedSource> sources,
      int minBytes,
      Progress progress,
      Visitor visitor) {
    visit(opened, sources, minBytes, time -> true, progress, visitor);
  }

  /** The same, with only those copies in logs whose time passes a test. */
  public static void visit(
      Case opened,
      List<? extends IndexedSource> sources,
      int minBytes,
      LongPredicate times,
      Progress progress,
      Visitor visitor) {
    var repeats = new RepeatFilter(sources, progress);
    try (TupleSorter sorter = opened.sorter(8, progress)) {
      for (int source = 0; source < sources.size(); source++) {
        Payloads payloads = sources.get(source).payloads();
        LongUnaryOperator batchOf =
            sources.get(source) instanceof Log log ? batchesWithin(log, times) : holder -> 0;
        long first = (long) source << ROW_BITS;
        repeats.forEach(
            payloads,
            progress,
            row -> {
              long batch =
                  payloads.bytes(row) >= minBytes ? batchOf.applyAsLong(payloads.holder(row)) : -1;
              if (batch >= 0) {
                sorter.add(
                    payloads.hashHigh(row),
                    payloads.hashLow(row),
                    payloads.context(row),
                    first | row,
                    payloads.holder(row),
                    (long) payloads.bytes(row) << 2 | payloads.origin(row).code(),
                    payloads.recipient(row),
                    batch);
              }
            });
      }
      var grouper = new Grouper(visitor);
      sorter.forEach(grouper::next);
      grouper.end();
    }
  }

  /** Gives the batch of a row, or -1 when the row is of another time. */
  private static LongUnaryOperator batchesWithin(Log log, LongPredicate times) {
    Records records = log.records();
    Batches batches = log.batches();
    return row -> times.test(records.time(row)) ? batches.ofRow(row) : -1;
  }

  private static final class Grouper {
    private final Visitor visitor;
    private boolean open;
    private long hashHigh;
    private long hashLow;
    private long context;

    Grouper(Visitor visitor) {
      this.visitor = visitor;
    }

    void next(long[] tuple) {
      if (tuple[0] != hashHigh || tuple[1] != hashLow) {
        end();
      }
      boolean covered = open && tuple[2] != 0 && tuple[2] == context;
      open = true;
      hashHigh = tuple[0];
      hashLow = tuple[1];
      context = tuple[2];
      if (!covered) {
        visitor.copy(
            new Copy(
                (int) (tuple[3] >>> ROW_BITS),
                tuple[3] & ((1L << ROW_BITS) - 1),
                tuple[4],
                tuple[7],
                (int) (tuple[5] >>> 2),
                Origin.of(tuple[5] & 3),
                tuple[6]));
      }
    }

    void end() {
      if (open) {
        visitor.endOfPayload();
      }
      open = false;
    }
  }
}
