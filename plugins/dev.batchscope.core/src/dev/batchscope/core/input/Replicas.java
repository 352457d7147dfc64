package dev.batchscope.core.input;

import dev.batchscope.core.model.Log;
import dev.batchscope.core.model.Records;
import dev.batchscope.core.model.Replica;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;

/** Finds the logs that are copies of one another, so that each is counted once. */
final class Replicas {
  private Replicas() {}

  /**
   * Of each set of copies, all but the one with the most records. Exact sizes come before
   * estimates.
   */
  static List<Replica> among(List<Log> logs) {
    List<Replica> replicas = new ArrayList<>();
    Map<String, List<Log>> counted = new HashMap<>();
    for (Log log :
        logs.stream()
            .sorted(
                Comparator.<Log, Boolean>comparing(one -> !one.sizesExact())
                    .thenComparingLong(one -> -one.records().count()))
            .toList()) {
      List<Log> rivals =
          counted.computeIfAbsent(log.system() + " " + log.lineage(), unused -> new ArrayList<>());
      rivals.stream()
          // Either may be an export that leaves records out, so each is looked for in the other.
          .filter(
              rival ->
                  shareRecords(log.records(), rival.records())
                      || shareRecords(rival.records(), log.records()))
          .findFirst()
          .ifPresentOrElse(rival -> replicas.add(new Replica(log, rival)), () -> rivals.add(log));
    }
    return List.copyOf(replicas);
  }

  /**
   * Two clusters also have a partition 1 each, so the content decides. Several places are tried,
   * since the start may have been compacted differently and the end may not be committed.
   */
  private static boolean shareRecords(Records one, Records other) {
    if (one.count() == 0 || other.count() == 0) {
      return false;
    }
    long from = Math.max(one.position(0), other.position(0));
    long to = Math.min(one.position(one.count() - 1), other.position(other.count() - 1));
    return from <= to
        && LongStream.of(from, from + (to - from) / 2, to)
            .map(one::rowAtOrBefore)
            .filter(row -> row >= 0)
            .anyMatch(
                row -> {
                  long twin = other.rowOf(one.position(row));
                  return twin >= 0
                      && one.time(row) == other.time(twin)
                      && one.key(row) == other.key(twin)
                      && one.kind(row).equals(other.kind(twin));
                });
  }
}
