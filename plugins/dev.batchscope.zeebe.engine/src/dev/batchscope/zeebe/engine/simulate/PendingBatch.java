package dev.batchscope.zeebe.engine.simulate;

import dev.batchscope.replay.Chunker;
import dev.batchscope.zeebe.release.SizeRule;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.List;

/** A batch on its way into the log, whole or in chunks. */
final class PendingBatch {
  /** A stretch of the batch that is written at once. {@code cut} says that more follows. */
  record Chunk(
      List<Item> items, long storedBytes, long chargedBytes, double commands, boolean cut) {}

  final SizeRule rule;

  /** Whether the replay made it as large as the limit allows. */
  boolean filled;

  /** Whether it holds work that a proof is about. */
  boolean isInFocus;

  private final List<Item> items = new ArrayList<>();

  /** Running sums, with a 0 in front. */
  private final LongArrayList charges = new LongArrayList();

  private int commands;
  private int written;

  PendingBatch(SizeRule rule) {
    this.rule = rule;
    charges.add(0);
  }

  void add(List<Item> step, int work) {
    commands += work;
    for (Item item : step) {
      charges.add(charges.getLong(items.size()) + rule.recordCharge(item.length()));
      items.add(item);
    }
  }

  boolean hasRoomFor(List<Item> step, long limit) {
    long sum = charges.getLong(items.size());
    for (Item item : step) {
      sum += rule.recordCharge(item.length());
    }
    return rule.fits(rule.batchCharge(sum), limit);
  }

  int commands() {
    return commands;
  }

  boolean isWritten() {
    return written == items.size();
  }

  Chunk next(Chunker chunker, long continuationLength) {
    Chunker.Charge charge =
        (from, to, cut) ->
            rule.batchCharge(
                charges.getLong(to)
                    - charges.getLong(from)
                    + (cut ? rule.recordCharge(continuationLength) : 0));
    int from = written;
    written = chunker.end(from, items.size(), charge);
    boolean cut = !isWritten();
    long stored = cut ? SizeRule.stored(continuationLength) : 0;
    for (int place = from; place < written; place++) {
      stored += SizeRule.stored(items.get(place).length());
    }
    return new Chunk(
        items.subList(from, written),
        stored,
        charge.of(from, written, cut),
        (double) commands * (written - from) / items.size() + (from > 0 ? 1 : 0),
        cut);
  }
}
