package dev.batchscope.replay;

import dev.batchscope.core.model.FieldsBuilder;
import dev.batchscope.core.model.Records;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.Peaks;
import dev.batchscope.core.result.Ref;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Adds up what a simulator writes, in memory that does not grow with the log. */
public final class Tally {
  private final long limitBytes;
  private final Peaks sizes;
  private final @Nullable IntList batchRecords;
  private final Map<String, Long> figures = new LinkedHashMap<>();
  private final Set<String> notes = new LinkedHashSet<>();
  private long batches;
  private long bytes;
  private long largest;
  private long overLimit;

  Tally(Run run, boolean listBatchRecords) {
    limitBytes = run.limitBytes();
    Records records = run.log().records();
    sizes = new Peaks((double) records.position(0), (double) records.position(records.count() - 1));
    batchRecords = listBatchRecords ? new IntArrayList() : null;
  }

  /**
   * Counts a batch.
   *
   * @param position where its first record lies in the observed log, so that charts line up
   */
  public void batch(
      long position, int records, long storedBytes, long chargedBytes, long neededLimit) {
    batches++;
    bytes += storedBytes;
    largest = Math.max(largest, chargedBytes);
    overLimit += neededLimit > limitBytes ? 1 : 0;
    sizes.add((double) position, (double) chargedBytes, position);
    if (batchRecords != null) {
      batchRecords.add(records);
    }
  }

  /** Adds to a figure that only this system has. */
  public void add(String figure, long amount) {
    figures.merge(figure, amount, Long::sum);
  }

  public void note(String sentence) {
    notes.add(sentence);
  }

  Outcome toOutcome(String log, Value.Fields settings, String label) {
    FieldsBuilder extras = Value.fields();
    figures.forEach(extras::put);
    if (batchRecords != null) {
      extras.put(
          "batchRecords",
          Value.items(batchRecords.intStream().mapToObj(Value.Whole::new).toList()));
    }
    return new Outcome(
        settings,
        label,
        batches,
        bytes,
        largest,
        limitBytes,
        overLimit,
        extras.build(),
        sizes.points(position -> new Ref.ToRecord(log, position)),
        List.copyOf(notes));
  }
}
