package dev.batchscope.zeebe.sample.broker;

import dev.batchscope.zeebe.release.Changes;
import dev.batchscope.zeebe.release.SizeRule;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.function.LongSupplier;

/** One command and the follow-up commands that batch processing runs with it. */
final class ResultBatch {
  private final SampleCluster cluster;
  private final SizeRule rule;
  private final List<Step.Entry> entries = new ArrayList<>();
  private final List<Runnable> effects = new ArrayList<>();
  private long charges;
  private int commands;

  ResultBatch(SampleCluster cluster, Step.Entry initial, LongSupplier keys) {
    this.cluster = cluster;
    rule = SizeRule.of(cluster.setup().version());
    int maxCommands =
        Changes.BATCH_PROCESSING_BY_DEFAULT.include(cluster.setup().version())
            ? Changes.DEFAULT_MAX_COMMANDS
            : 1;
    Queue<Step.Entry> queue = new ArrayDeque<>(List.of(initial));
    // Stopping at the first step that overflows gives what the engine's retry gives.
    for (Step.Entry command = queue.poll();
        command != null && fits(command.step());
        command = queue.poll()) {
      command.processed = commands > 0;
      add(command.step());
      command.step().entries.stream()
          .filter(entry -> entry.handler != null)
          .limit(Math.max(0, maxCommands - commands - queue.size()))
          .forEach(queue::add);
    }
    if (commands == 0) {
      Step outcome = Overflows.outcome(cluster, initial, keys).then(initial.whenRefused);
      if (fits(outcome)) {
        add(outcome);
      }
    }
  }

  private boolean fits(Step step) {
    return rule.fits(rule.batchCharge(charges + chargesOf(step)), cluster.setup().limitBytes());
  }

  private void add(Step step) {
    charges += chargesOf(step);
    entries.addAll(step.entries);
    effects.addAll(step.effects);
    commands++;
  }

  private long chargesOf(Step step) {
    return step.entries.stream()
        .mapToLong(
            entry ->
                rule.recordCharge(
                    (long) cluster.shapes().metadataLength()
                        + entry.reason.length()
                        + entry.value.length))
        .sum();
  }

  /** Empty when not even the rejection fits. */
  List<Step.Entry> entries() {
    return entries;
  }

  List<Runnable> effects() {
    return effects;
  }

  int commands() {
    return commands;
  }

  long charged() {
    return rule.batchCharge(charges);
  }
}
