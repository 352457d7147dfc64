package dev.batchscope.zeebe.engine;

import dev.batchscope.replay.Chunker;
import dev.batchscope.replay.Tally;
import dev.batchscope.zeebe.engine.shape.Shapes;
import dev.batchscope.zeebe.pack.PackEncoder;
import dev.batchscope.zeebe.record.BrokerVersion;
import dev.batchscope.zeebe.record.Keys;
import dev.batchscope.zeebe.record.SizeRule;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.HashMap;
import java.util.Map;

/** Writes a replayed batch to the tally, in chunks when the run asks for them. */
final class BatchWriter {
  private final Chunker chunker;
  private final Tally tally;
  private final Map<BrokerVersion, Integer> continuationLengths = new HashMap<>();
  private final LongArrayList positions = new LongArrayList();

  /** Running sums, with a 0 in front. */
  private final LongArrayList charges = LongArrayList.of(0);

  private final LongArrayList stored = LongArrayList.of(0);
  private SizeRule rule = SizeRule.SEQUENCER;
  private int continuationLength;

  BatchWriter(Chunker chunker, Tally tally) {
    this.chunker = chunker;
    this.tally = tally;
  }

  void begin(BrokerVersion version, SizeRule batchRule) {
    rule = batchRule;
    continuationLength =
        chunker.cuts()
            ? continuationLengths.computeIfAbsent(version, BatchWriter::continuationLength)
            : 0;
    positions.clear();
    charges.size(1);
    stored.size(1);
  }

  void add(long position, long length) {
    charges.add(charges.getLong(positions.size()) + rule.recordCharge(length));
    stored.add(stored.getLong(positions.size()) + SizeRule.stored(length));
    positions.add(position);
  }

  void end() {
    int records = positions.size();
    for (int from = 0; from < records; ) {
      int to = chunker.end(from, records, this::charge);
      boolean cut = to < records;
      long charged = charge(from, to, cut);
      tally.batch(
          positions.getLong(from),
          to - from,
          stored.getLong(to)
              - stored.getLong(from)
              + (cut ? SizeRule.stored(continuationLength) : 0),
          charged,
          charged + rule.reserve());
      if (cut) {
        tally.add("continuations", 1);
      }
      from = to;
    }
  }

  private long charge(int from, int to, boolean cut) {
    return rule.batchCharge(
        charges.getLong(to)
            - charges.getLong(from)
            + (cut ? rule.recordCharge(continuationLength) : 0));
  }

  /** As large as the command with which the engine already continues a multi-instance. */
  private static int continuationLength(BrokerVersion version) {
    var shapes = new Shapes(version);
    long key = Keys.of(1, 1);
    return shapes.metadataLength()
        + PackEncoder.sizeOf(
            shapes
                .of("PROCESS_INSTANCE_BATCH")
                .with("processInstanceKey", key)
                .with("batchElementInstanceKey", key)
                .with("index", key)
                .build());
  }
}
