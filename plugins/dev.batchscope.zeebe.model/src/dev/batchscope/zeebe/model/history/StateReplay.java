package dev.batchscope.zeebe.model.history;

import dev.batchscope.core.model.Records;
import dev.batchscope.core.model.Store;
import dev.batchscope.core.model.Value;
import dev.batchscope.zeebe.model.Partition;
import dev.batchscope.zeebe.model.fields.Families;
import dev.batchscope.zeebe.model.fields.StateValues;
import dev.batchscope.zeebe.model.job.JobTracker;
import dev.batchscope.zeebe.read.log.ZeebeLog;
import dev.batchscope.zeebe.read.state.StateReader;
import dev.batchscope.zeebe.read.state.ZeebeStore;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.LongStream;

/**
 * Rebuilds the live state at a position: it applies the log's events to a base, which is a stored
 * state or nothing.
 */
public final class StateReplay {
  private final Partition partition;
  private final ZeebeLog log;
  private final Records records;
  private final long position;
  private final Optional<ZeebeStore> base;

  private StateReplay(Partition partition, long position, Optional<ZeebeStore> base) {
    this.partition = partition;
    this.position = position;
    this.base = base;
    log = partition.data().log().orElseThrow();
    records = log.records();
  }

  /** A replay of the log's events alone. The partition must have a log. */
  public static StateReplay fromNothing(Partition partition, long position) {
    return new StateReplay(partition, position, Optional.empty());
  }

  /**
   * The same replay from a stored state, if one holds no event from beyond the position. The one
   * that leaves the fewest records missing is chosen. In a tie a snapshot wins, and then the newer.
   */
  public Optional<StateReplay> fromStoredState() {
    long nextCause =
        LongStream.range(records.rowAtOrBefore(position) + 1, records.count())
            .map(records::cause)
            .filter(cause -> cause >= 0)
            .findFirst()
            .orElse(position + 1);
    return partition.opened().stores().stream()
        .filter(ZeebeStore.class::isInstance)
        .map(ZeebeStore.class::cast)
        .filter(
            store ->
                store.belongsTo(partition.opened(), log)
                    && store.lastProcessedPosition() >= 0
                    && store.lastProcessedPosition() < Math.min(nextCause, position))
        .max(
            Comparator.<ZeebeStore>comparingLong(
                    store -> -missingAfter(store.lastProcessedPosition()))
                .thenComparing(store -> store.kind().equals(ZeebeStore.SNAPSHOT))
                .thenComparingLong(ZeebeStore::lastProcessedPosition))
        .map(store -> new StateReplay(partition, position, Optional.of(store)));
  }

  /** Whether the log holds every record from position 1 up to the position. */
  public boolean isLogWhole() {
    return records.position(0) == 1 && records.rowAtOrBefore(position) + 1 == position;
  }

  public Optional<String> baseName() {
    return base.map(Store::name);
  }

  public boolean isBaseDamaged() {
    return base.filter(partition::isDamaged).isPresent();
  }

  /** How many records between the base and the position the log lacks. */
  public long missingRecords() {
    return missingAfter(basePosition());
  }

  public LiveState run() {
    var state = new LiveState();
    base.ifPresent(store -> state.load(store, partition.progress()));
    EventApplier.apply(
        log, basePosition(), records.rowAtOrBefore(position), state, partition.progress());
    return state;
  }

  /** Where some jobs stand at the position. */
  public JobTracker jobs(LongSet keys) {
    var tracker = new JobTracker(keys);
    base.ifPresent(
        store -> {
          try (StateReader state = store.open()) {
            tracker.load(state);
          }
        });
    long processed = basePosition();
    tracker.follow(
        log,
        row ->
            records.position(row) <= position && (processed < 0 || records.cause(row) > processed),
        partition.progress());
    return tracker;
  }

  /** The values of some live incidents, by their keys. */
  public Map<Long, Value> incidents(List<LiveState.Entity> live) {
    Map<Long, Value> values = new HashMap<>();
    live.stream()
        .filter(one -> one.position() >= 0)
        .forEach(one -> values.put(one.key(), log.frame(records.rowOf(one.position())).value()));
    base.ifPresent(
        store -> {
          try (StateReader state = store.open()) {
            live.forEach(
                one ->
                    values.computeIfAbsent(
                        one.key(),
                        key ->
                            StateValues.INCIDENT_RECORD
                                .find(state.get(Families.INCIDENTS.name(), new Value.Key(key)))
                                .orElse(Value.nil())));
          }
        });
    return values;
  }

  private long basePosition() {
    return base.map(ZeebeStore::lastProcessedPosition).orElse(-1L);
  }

  private long missingAfter(long processed) {
    long from = Math.max(0, processed);
    return position - from - (records.rowAtOrBefore(position) - records.rowAtOrBefore(from));
  }
}
