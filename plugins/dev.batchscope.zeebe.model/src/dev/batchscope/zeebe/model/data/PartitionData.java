package dev.batchscope.zeebe.model.data;

import dev.batchscope.core.Progress;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Kind;
import dev.batchscope.zeebe.model.fields.Family;
import dev.batchscope.zeebe.read.log.ZeebeLog;
import dev.batchscope.zeebe.read.state.StateReader;
import dev.batchscope.zeebe.read.state.StateRow;
import dev.batchscope.zeebe.read.state.ZeebeStore;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.LongStream;

/**
 * The readers of a partition's log and newest state, of which either may be absent. An empty log is
 * absent. Only models and the engine use it; rules ask the models.
 */
public record PartitionData(String name, Optional<ZeebeLog> log, Optional<ZeebeStore> store) {
  public static List<PartitionData> all(Case opened) {
    Map<String, ZeebeStore> states = new LinkedHashMap<>();
    ZeebeStore.newestIn(opened).forEach(store -> states.putIfAbsent(store.partitionName(), store));
    List<PartitionData> all = new ArrayList<>();
    for (ZeebeLog log : opened.sources(ZeebeLog.class)) {
      if (log.records().count() > 0) {
        all.add(
            new PartitionData(
                log.name(), Optional.of(log), Optional.ofNullable(states.remove(log.name()))));
      }
    }
    states.forEach(
        (name, store) -> all.add(new PartitionData(name, Optional.empty(), Optional.of(store))));
    return List.copyOf(all);
  }

  /** One log, which may be a further copy, with the newest state of its partition. */
  public static PartitionData of(Case opened, ZeebeLog log) {
    return new PartitionData(
        log.name(),
        Optional.of(log).filter(one -> one.records().count() > 0),
        ZeebeStore.newestOf(opened, log));
  }

  /** How many rows a family has, with those under the number that it had before multi-tenancy. */
  public long keysIn(Family family) {
    return store
        .map(state -> state.keysIn(family.name()) + state.keysIn("DEPRECATED_" + family.name()))
        .orElse(0L);
  }

  /** Visits a family's rows, and opens the database only when it has some. */
  public void forEach(Family family, Progress progress, Consumer<StateRow> action) {
    if (keysIn(family) > 0) {
      try (StateReader reader = store.orElseThrow().open()) {
        reader.forEach(family.name(), progress, action);
      }
    }
  }

  /** The rows of the wanted kinds, or none without a log. */
  public LongStream rowsOf(Predicate<Kind> wanted, Progress progress) {
    return rowsOf(0, wanted, progress);
  }

  /** The same from a row on. */
  public LongStream rowsOf(long from, Predicate<Kind> wanted, Progress progress) {
    return log.map(one -> one.records().rowsOf(from, wanted, progress))
        .orElseGet(LongStream::empty);
  }
}
