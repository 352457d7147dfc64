package dev.batchscope.zeebe.model.instance;

import dev.batchscope.core.index.TupleSorter;
import dev.batchscope.core.model.Kind;
import dev.batchscope.core.model.Records;
import dev.batchscope.zeebe.model.Coverage;
import dev.batchscope.zeebe.model.Partition;
import dev.batchscope.zeebe.model.fields.ProcessInstanceValue;
import dev.batchscope.zeebe.model.fields.Role;
import dev.batchscope.zeebe.read.log.ZeebeLog;
import dev.batchscope.zeebe.read.log.ZeebeRecords;
import java.util.Iterator;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The element trees of a partition's process instances, from its state and its log. A state may
 * hold millions of elements, so they are read as they are asked for, and none is kept.
 */
public final class Instances {
  static final Predicate<Kind> END = ProcessInstanceValue.ELEMENT_ENDED;
  static final Predicate<Kind> START_OR_END = END.or(ProcessInstanceValue.ELEMENT_ACTIVATING);

  private final Partition partition;

  private Instances(Partition partition) {
    this.partition = partition;
  }

  public static Instances of(Partition partition) {
    return new Instances(partition);
  }

  /** Why the log might lack the events of elements that have started. */
  public Optional<String> omitsEvents() {
    return partition.coverage().omits("process events", ProcessInstanceValue.ELEMENT_ACTIVATING);
  }

  /**
   * Whether the input shows that no call activity started a process instance. This may scan the
   * log.
   */
  public boolean isRoot(long instance) {
    try (var stored = new StoredElements(partition)) {
      return stored
          .find(instance)
          .or(() -> anyLoggedElementOf(instance))
          .filter(element -> !element.isCalled())
          .isPresent();
    }
  }

  /** Every element of an instance names its caller, so any one of them tells. */
  private Optional<ElementInstance> anyLoggedElementOf(long instance) {
    return partition
        .data()
        .log()
        .flatMap(
            log -> {
              Records records = log.records();
              return records
                  .rowsOf(Role.EVENT.and(ProcessInstanceValue.TYPE), partition.progress())
                  .filter(row -> records.instance(row) == instance)
                  .mapToObj(row -> ElementInstance.at(row, records, log.details()))
                  .findFirst();
            });
  }

  /**
   * Visits the elements that are live at the end of the log or, without one, in the state. They
   * come in the order of their keys, so a scope comes before what it holds. Where {@link
   * Coverage#lacksHistory} holds, only those that started after the log's last gap are known.
   */
  public void forEachLive(Consumer<ElementInstance> action) {
    Partition current = partition.withoutStaleState();
    try (var stored = new StoredElements(current);
        Stream<ElementInstance> inState = stored.scan()) {
      var merge = new Merge(inState.iterator(), action);
      current.data().log().ifPresent(log -> replay(current, log, merge));
      merge.passOnBefore(Long.MAX_VALUE);
    }
  }

  /** Hands the merge what the log says after the state, by key and then in the log's order. */
  private static void replay(Partition partition, ZeebeLog log, Merge merge) {
    Records records = log.records();
    ZeebeRecords details = log.details();
    Coverage coverage = partition.coverage();
    boolean[] ends = records.kindsThat(END);
    try (TupleSorter events = partition.opened().sorter(2, partition.progress())) {
      records
          .rowsOf(
              coverage.firstUnbrokenRow(),
              START_OR_END.or(ProcessInstanceValue.ELEMENT_MIGRATED),
              partition.progress())
          .filter(
              row -> partition.store().isEmpty() || records.cause(row) > coverage.statePosition())
          .forEach(row -> events.add(records.key(row), row));
      events.forEach(
          event ->
              merge.replace(
                  event[0],
                  ends[records.kindId(event[1])]
                      ? null
                      : ElementInstance.at(event[1], records, details)));
    }
  }

  /**
   * Passes on the state's elements and the log's in one order. For each key, the last word counts.
   */
  private static final class Merge {
    private final Iterator<ElementInstance> stored;
    private final Consumer<ElementInstance> action;
    private @Nullable ElementInstance nextStored;
    private @Nullable ElementInstance logged;

    Merge(Iterator<ElementInstance> stored, Consumer<ElementInstance> action) {
      this.stored = stored;
      this.action = action;
      advance();
    }

    /** {@code element} is null when it has ended. */
    void replace(long key, @Nullable ElementInstance element) {
      passOnBefore(key);
      if (nextStored != null && nextStored.key() == key) {
        advance();
      }
      logged = element;
    }

    void passOnBefore(long key) {
      if (logged != null && logged.key() < key) {
        action.accept(logged);
        logged = null;
      }
      while (nextStored != null && nextStored.key() < key) {
        action.accept(nextStored);
        advance();
      }
    }

    private void advance() {
      nextStored = stored.hasNext() ? stored.next() : null;
    }
  }
}
