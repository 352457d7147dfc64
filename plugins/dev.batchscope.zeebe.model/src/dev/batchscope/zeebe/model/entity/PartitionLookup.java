package dev.batchscope.zeebe.model.entity;

import dev.batchscope.core.model.Kind;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.model.Records;
import dev.batchscope.core.model.Value;
import dev.batchscope.zeebe.model.Partition;
import dev.batchscope.zeebe.model.fields.Family;
import dev.batchscope.zeebe.read.log.ZeebeLog;
import dev.batchscope.zeebe.read.state.StateReader;
import dev.batchscope.zeebe.read.state.StateRow;
import dev.batchscope.zeebe.read.state.ZeebeStore;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import java.util.stream.LongStream;

/** Looks single entities up in a partition's log and newest state. One thread uses it. */
final class PartitionLookup implements AutoCloseable {
  final Partition partition;
  private final Optional<StateReader> state;
  private final Optional<Records> records;

  /** Whether an entity is still there at the end of the inputs. */
  enum Life {
    LIVE,
    ENDED,
    UNKNOWN
  }

  PartitionLookup(Partition partition) {
    this.partition = partition;
    state = partition.data().store().map(ZeebeStore::open);
    records = partition.log().map(Log::records);
  }

  /** Call it only with a row in hand, which means that there is a log. */
  Records records() {
    return records.orElseThrow();
  }

  Optional<ZeebeLog> log() {
    return partition.data().log();
  }

  Optional<StateReader> state() {
    return state;
  }

  Value valueAt(long row) {
    return log().orElseThrow().frame(row).value();
  }

  /** The rows of some kinds that pass a test. There are none without a log. */
  long[] rows(Predicate<Kind> kinds, LongPredicate test) {
    return partition.data().rowsOf(kinds, partition.progress()).filter(test).toArray();
  }

  Value stored(Family family, long key) {
    return state.map(reader -> reader.get(family.name(), new Value.Key(key))).orElse(Value.nil());
  }

  /**
   * The rows whose keys start with a number, also under the family's number before multi-tenancy.
   */
  List<StateRow> storedUnder(Family family, long first) {
    List<StateRow> found = new ArrayList<>();
    state.ifPresent(
        reader ->
            reader.forEach(family.name(), partition.progress(), found::add, new Value.Key(first)));
    return found;
  }

  /** Whether the state and the log after it together tell all that is live. */
  boolean stateJoinsLog() {
    return state.isPresent() && !partition.coverage().lacksHistory();
  }

  /** The first row whose event changes what the state holds. Without a usable state, all do. */
  long firstNewRow() {
    return stateJoinsLog() ? partition.coverage().firstRowAfterState() : 0;
  }

  /** {@code events} are the entity's own, in order. */
  Life lifeOf(boolean isStored, long[] events, LongPredicate ends) {
    long last = events.length == 0 ? -1 : events[events.length - 1];
    if (LongStream.of(events).anyMatch(ends)) {
      return Life.ENDED;
    }
    if (stateJoinsLog()) {
      if (isStored || last >= firstNewRow()) {
        return Life.LIVE;
      }
      return partition.hasDamagedState() ? Life.UNKNOWN : Life.ENDED;
    }
    return last >= partition.coverage().firstUnbrokenRow() ? Life.LIVE : Life.UNKNOWN;
  }

  @Override
  public void close() {
    state.ifPresent(StateReader::close);
  }
}
