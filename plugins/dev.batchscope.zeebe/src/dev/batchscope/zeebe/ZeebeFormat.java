package dev.batchscope.zeebe;

import static java.util.Objects.requireNonNull;

import dev.batchscope.core.input.Format;
import dev.batchscope.core.input.Intake;
import dev.batchscope.zeebe.log.ZeebeLog;
import dev.batchscope.zeebe.state.StateIndexer;
import dev.batchscope.zeebe.state.ZeebeStore;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.osgi.service.component.annotations.Component;

/** Reads Zeebe data directories, partitions, lone segments and snapshots. */
@Component
public final class ZeebeFormat implements Format {
  /** Without a write-ahead log the runtime state can lag, so a snapshot wins unless it is older. */
  private static final Comparator<FoundState> AGE =
      Comparator.<FoundState>comparingLong(
              state -> StateIndexer.lastProcessedPosition(state.index()))
          .thenComparing(state -> state.kind().equals(ZeebeStore.SNAPSHOT));

  @Override
  public String lookedFor() {
    return "Zeebe log segments (raft-partition-partition-1-1.log) and snapshot or runtime folders (CURRENT, MANIFEST, *.sst) of versions 1.0 to 8.8";
  }

  @Override
  public void read(Intake intake) {
    Map<Path, String> shownFolders = new HashMap<>();
    intake.unclaimed().forEach(file -> shownFolders.putIfAbsent(file.folder(), file.folderName()));
    List<FoundLog> logs = FoundLog.in(intake);
    List<FoundState> found = new ArrayList<>();
    try {
      FoundState.findAll(
          intake, logs.stream().map(log -> log.folder().path()).collect(Collectors.toSet()), found);
    } catch (RuntimeException failure) {
      logs.forEach(log -> log.index().close());
      found.forEach(state -> state.index().close());
      throw failure;
    }
    List<FoundState> states =
        found.stream().map(state -> state.in(partitionOf(state, logs))).toList();
    Map<PartitionFolder, String> shown = new LinkedHashMap<>();
    logs.forEach(
        log -> shown.putIfAbsent(log.folder(), shownFolders.getOrDefault(log.folder().path(), "")));
    states.forEach(
        state ->
            shown.putIfAbsent(state.partition(), shownFolders.getOrDefault(state.folder(), "")));
    Map<PartitionFolder, String> names =
        PartitionFolder.names(shown.keySet(), folder -> shown.getOrDefault(folder, ""));
    for (PartitionFolder folder :
        shown.keySet().stream().sorted(Comparator.comparingInt(PartitionFolder::id)).toList()) {
      String name = requireNonNull(names.get(folder));
      List<FoundLog> own = logs.stream().filter(log -> log.folder().equals(folder)).toList();
      for (FoundLog log : own) {
        // A renamed segment can lie beside the partition's others.
        String suffix = log.equals(own.get(0)) ? "" : "/" + log.segments().get(0).file().fileName();
        intake.add(
            new ZeebeLog(
                name + suffix,
                folder.id(),
                log.index(),
                log.segments(),
                log.raftFacts(),
                log.configuration()));
      }
      addStores(
          name, states.stream().filter(state -> state.partition().equals(folder)).toList(), intake);
    }
    intake.unclaimed().stream()
        .filter(file -> file.fileName().equals(".topology.meta"))
        .forEach(file -> intake.skip(file, "The cluster's topology, which is not read."));
  }

  /** The log in the same partition folder, or else the only log with the same partition id. */
  private static PartitionFolder partitionOf(FoundState state, List<FoundLog> logs) {
    PartitionFolder own = state.partition();
    List<PartitionFolder> beside =
        logs.stream()
            .map(FoundLog::folder)
            .filter(folder -> folder.path().equals(own.path()))
            .toList();
    if (beside.size() == 1) {
      return beside.get(0);
    }
    List<PartitionFolder> sameId =
        logs.stream().map(FoundLog::folder).filter(folder -> folder.id() == own.id()).toList();
    return sameId.size() == 1 ? sameId.get(0) : own;
  }

  private static void addStores(String partition, List<FoundState> states, Intake intake) {
    Set<String> taken = new HashSet<>();
    for (FoundState state : states) {
      String name = partition + "/" + state.localName();
      intake.add(
          new ZeebeStore(
              taken.add(name) ? name : name + " (" + (states.indexOf(state) + 1) + ")",
              partition,
              state.kind(),
              state.equals(Collections.max(states, AGE)),
              state.folder(),
              state.index(),
              state.facts()));
    }
  }
}
