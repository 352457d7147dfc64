package dev.batchscope.zeebe.engine.simulate;

import dev.batchscope.core.Bytes;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Kind;
import dev.batchscope.replay.CommonSettings;
import dev.batchscope.replay.Ladders;
import dev.batchscope.replay.Outcome;
import dev.batchscope.replay.Simulator;
import dev.batchscope.zeebe.model.command.Checker;
import dev.batchscope.zeebe.model.fields.DeploymentValue;
import dev.batchscope.zeebe.model.fields.ElementTypes;
import dev.batchscope.zeebe.model.fields.Role;
import dev.batchscope.zeebe.model.fields.TimerValue;
import dev.batchscope.zeebe.model.history.PartitionCount;
import dev.batchscope.zeebe.model.stream.StreamGroup;
import dev.batchscope.zeebe.read.log.ZeebeLog;
import dev.batchscope.zeebe.release.BrokerVersion;
import dev.batchscope.zeebe.release.SizeSettings;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * The changes that are worth trying on some logs: for a search, and as the designs of the usual
 * questions.
 */
final class Candidates {
  private static final int FEWEST_IN_A_BATCH = 10;
  private static final int MOST_IN_A_BATCH = 10_000;
  private static final int MOST_TIMES_THE_PARTITIONS = 16;

  private Candidates() {}

  static List<List<String>> of(Workload workload, Outcome baseline) {
    String chunks =
        Ladders.halvedSizes(
            CommonSettings.CHUNK_BYTES.name(),
            Math.min(baseline.limitBytes(), baseline.largestChargedBytes()),
            4 * Bytes.KIB);
    List<String> changes =
        new ArrayList<>(
            List.of(
                Ladders.megabytesAbove(
                    CommonSettings.LIMIT.name(),
                    baseline.limitBytes(),
                    Math.min(
                        SizeSettings.DEFAULT_SEGMENT_BYTES, 100 * baseline.largestChargedBytes())),
                Ladders.countsBelow(
                    EngineSettings.CHECKER_BATCH.name(), MOST_IN_A_BATCH, FEWEST_IN_A_BATCH),
                Ladders.countsBelow(
                    EngineSettings.MULTI_INSTANCE_CHUNK.name(), MOST_IN_A_BATCH, FEWEST_IN_A_BATCH),
                "checker-single-command=true",
                "ttl-interval=30s,10s,5s,2s,1s",
                "output-collection=incremental",
                "references=distribution,batch,true",
                chunks,
                "references=true " + chunks,
                Ladders.assignment(
                    EngineSettings.PARTITIONS.name(),
                    IntStream.iterate(
                            workload.partitionCount() + 1,
                            count ->
                                count
                                    <= Math.min(
                                        PartitionCount.MAX,
                                        MOST_TIMES_THE_PARTITIONS * workload.partitionCount()),
                            count -> count + Math.max(1, count / 6))
                        .mapToObj(Integer::toString))));
    if (workload.mostCommandsSeen > 1) {
      changes.add(
          Ladders.countsBelow(EngineSettings.MAX_COMMANDS.name(), workload.mostCommandsSeen, 1));
    }
    if (!Checker.TIMER.isAsynchronous(workload.log.settings(), workload.version)) {
      changes.add("checker-async=true");
    }
    changes.add(
        Ladders.assignment(
            EngineSettings.BROKER_VERSION.name(),
            Upgrades.after(workload.version).stream().map(BrokerVersion::toString)));
    return changes.stream()
        .filter(change -> !change.endsWith("="))
        .map(change -> List.of(change.split(" ", -1)))
        .toList();
  }

  static List<Simulator.Question> questions(Case opened, List<ZeebeLog> logs) {
    Predicate<Predicate<Kind>> logged =
        wanted -> logs.stream().flatMap(log -> log.records().kinds().stream()).anyMatch(wanted);
    List<Simulator.Question> questions = new ArrayList<>();
    if (logged.test(Role.REJECTION.and(DeploymentValue.CREATE))) {
      questions.add(
          new Simulator.Question(
              "How can the refused deployment fit?",
              List.of(
                  "References: references=distribution",
                  "Chunks: chunk-bytes=1MiB",
                  "No inner limit: inner-limit=off")));
    }
    if (StreamGroup.in(opened).stream().anyMatch(StreamGroup::isSplit)) {
      questions.add(
          new Simulator.Question(
              "What does merging the job streams buy?", List.of("Merged: merge-streams=true")));
    }
    if (logs.stream()
        .anyMatch(log -> log.elementTypes().contains(ElementTypes.MULTI_INSTANCE_BODY))) {
      questions.add(
          new Simulator.Question(
              "What helps against a large multi-instance?",
              List.of(
                  "Chunks: multi-instance-chunk=100",
                  "Short batches: max-commands=10",
                  "More partitions: partitions=" + 4 * logs.size())));
    }
    if (logged.test(TimerValue.TRIGGER)) {
      questions.add(
          new Simulator.Question(
              "What helps against the timers' spikes?",
              List.of(
                  "Bounded batches: checker-batch=100",
                  "Own thread: checker-async=true",
                  "One command: checker-single-command=true")));
    }
    return questions;
  }
}
