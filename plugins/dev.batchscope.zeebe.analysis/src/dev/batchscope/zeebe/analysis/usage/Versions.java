package dev.batchscope.zeebe.analysis.usage;

import dev.batchscope.core.Bytes;
import dev.batchscope.core.Progress;
import dev.batchscope.core.Words;
import dev.batchscope.core.model.Records;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.Table;
import dev.batchscope.core.result.TableOf;
import dev.batchscope.core.result.Unit;
import dev.batchscope.zeebe.log.ZeebeLog;
import dev.batchscope.zeebe.record.Names;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The versions of each process, and which have no live instance. */
final class Versions {
  private static final int MOST_ROWS = 500;

  private record Version(String process, long number, long key, long fileBytes) {}

  private final Map<Long, Version> byKey = new HashMap<>();
  private final Long2LongOpenHashMap stateBytes = new Long2LongOpenHashMap();
  private final Long2LongOpenHashMap instances = new Long2LongOpenHashMap();

  void addStored(Value process, long bytes) {
    stateBytes.addTo(add(process, process.get("key").number()), bytes);
  }

  void addInstance(long definitionKey) {
    instances.addTo(definitionKey, 1);
  }

  void addLogged(ZeebeLog log, Progress progress) {
    Records records = log.records();
    records
        .rowsOf(kind -> kind.role().equals(Names.EVENT) && kind.type().equals("PROCESS"), progress)
        .forEach(
            row -> {
              if (records.kind(row).intent().equals("DELETED")) {
                byKey.remove(records.key(row));
              } else if (!byKey.containsKey(records.key(row))) {
                add(log.frame(row).value(), records.key(row));
              }
            });
  }

  private long add(Value process, long key) {
    byKey.putIfAbsent(
        key,
        new Version(
            process.get("bpmnProcessId").text(),
            process.get("version").number(),
            key,
            process.get("resource") instanceof Value.Binary file ? file.value().remaining() : 0));
    return key;
  }

  Table table() {
    List<Version> all =
        byKey.values().stream()
            .sorted(
                Comparator.comparing(Version::process)
                    .thenComparingLong(version -> -version.number()))
            .toList();
    List<Version> idle =
        all.stream()
            .filter(
                version ->
                    stateBytes.containsKey(version.key()) && !instances.containsKey(version.key()))
            .toList();
    return new TableOf<Version>("processVersions", "Process versions")
        .text("process", "Process", Version::process)
        .count("version", "Version", Version::number)
        .key("key", "Key", Version::key)
        .bytes("resourceBytes", "File", Version::fileBytes)
        .bytes("stateBytes", "In state", version -> stateBytes.get(version.key()))
        .column(
            "liveInstances",
            "Live instances",
            Unit.COUNT,
            version ->
                stateBytes.containsKey(version.key())
                    ? new Value.Whole(instances.get(version.key()))
                    : Value.nil())
        .of(all.stream().limit(MOST_ROWS).toList())
        .withNote(
            (stateBytes.isEmpty()
                    ? "Live instances are counted in the state, and none holds these versions."
                    : "Without a live instance in the opened states: "
                        + Words.count(idle.size(), "version")
                        + ", taking "
                        + Bytes.rounded(
                            idle.stream().mapToLong(version -> stateBytes.get(version.key())).sum())
                        + ". Partitions that were not opened may have some.")
                + (all.size() > MOST_ROWS
                    ? " These are the first " + MOST_ROWS + " of " + Words.number(all.size()) + "."
                    : ""));
  }
}
