package dev.batchscope.zeebe.model.instance;

import dev.batchscope.core.index.TupleSorter;
import dev.batchscope.core.model.Log;
import dev.batchscope.zeebe.model.Partition;
import dev.batchscope.zeebe.model.fields.ProcessInstanceValue;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The live process instances of a partition, each with the first place at which it waits. */
public final class LiveInstances {
  private static final int START = 0;
  private static final int ROOT = 1;
  private static final int WAITING = 2;

  private final Consumer<Instance> action;
  private final List<ElementInstance> places = new ArrayList<>();
  private final Map<List<String>, Integer> placeNumbers = new HashMap<>();
  private long current = -1;
  private long startTime = -1;
  private long caller = -1;
  private long waiting;
  private @Nullable ElementInstance root;
  private @Nullable ElementInstance place;

  /**
   * One of them.
   *
   * @param place an element like the oldest of those that wait, if any does
   * @param waiting how many of its elements wait
   * @param startTime it is -1 when that lies before the log
   */
  public record Instance(
      long key,
      String process,
      long caller,
      Optional<ElementInstance> place,
      long waiting,
      long startTime) {}

  private LiveInstances(Consumer<Instance> action) {
    this.action = action;
  }

  /** In the order of their keys. */
  public static void forEach(Partition partition, Consumer<Instance> action) {
    new LiveInstances(action).read(partition);
  }

  private void read(Partition partition) {
    try (TupleSorter byInstance = partition.opened().sorter(4, partition.progress())) {
      Instances.of(partition)
          .forEachLive(
              live -> {
                if (live.isProcessInstance()) {
                  byInstance.add(live.instance(), ROOT, live.caller(), numberOf(live));
                } else if (live.waitsFor() != Wait.NOTHING) {
                  byInstance.add(live.instance(), WAITING, live.key(), numberOf(live));
                }
              });
      partition
          .log()
          .map(Log::records)
          .ifPresent(
              records ->
                  records
                      .rowsOf(ProcessInstanceValue.ELEMENT_ACTIVATING, partition.progress())
                      .filter(row -> records.key(row) == records.instance(row))
                      .forEach(
                          row -> byInstance.add(records.key(row), START, records.time(row), 0)));
      byInstance.forEach(this::next);
    }
    finish();
  }

  private int numberOf(ElementInstance element) {
    return placeNumbers.computeIfAbsent(
        List.of(element.process(), element.element(), element.type()),
        unused -> {
          places.add(element);
          return places.size() - 1;
        });
  }

  private void next(long[] tuple) {
    if (tuple[0] != current) {
      finish();
      current = tuple[0];
    }
    if (tuple[1] == START) {
      startTime = tuple[2];
    } else if (tuple[1] == ROOT) {
      caller = tuple[2];
      root = places.get((int) tuple[3]);
    } else if (waiting++ == 0) {
      place = places.get((int) tuple[3]);
    }
  }

  private void finish() {
    if (root != null) {
      action.accept(
          new Instance(
              current, root.process(), caller, Optional.ofNullable(place), waiting, startTime));
    }
    root = null;
    place = null;
    waiting = 0;
    startTime = -1;
  }
}
