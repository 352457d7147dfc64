package dev.batchscope.zeebe.engine.simulate;

import dev.batchscope.core.model.IndexedSource;
import dev.batchscope.core.model.Payloads;
import dev.batchscope.replay.Metrics;
import dev.batchscope.replay.References;
import dev.batchscope.replay.Run;
import dev.batchscope.replay.Tally;
import dev.batchscope.zeebe.model.Partition;
import dev.batchscope.zeebe.read.pack.PayloadFinder;
import java.util.Set;
import java.util.stream.LongStream;

/** What the {@code externalize} what-if makes of the variables in a log and in its state. */
final class ExternalVariables {
  private ExternalVariables() {}

  static LongStream payloadsOf(IndexedSource source, Set<String> names) {
    Payloads payloads = source.payloads();
    return LongStream.range(0, names.isEmpty() ? 0 : payloads.count())
        .filter(
            payload ->
                !payloads.isPart(payload)
                    && names.contains(payloads.name(payload))
                    && payloads.noun(payload).equals(PayloadFinder.VARIABLE));
  }

  /** Counts the variables that any run names, and returns by how much this run's state shrinks. */
  static long tally(Run run, Partition partition, Tally tally) {
    Set<String> compared = ApplicationSettings.variablesIn(run.interest().compared());
    Set<String> outside = ApplicationSettings.variablesIn(run.settings());
    if (!outside.isEmpty()) {
      tally.notModelled(
          "The application reads and writes such a value itself, and no expression in a model can look into it.");
    }
    if (compared.isEmpty()) {
      return 0;
    }
    tally.add(Metrics.VARIABLE_BYTES, bytesIn(run.log(), compared, outside));
    return partition
        .store()
        .map(
            store -> {
              long kept = bytesIn(store, compared, outside);
              tally.add(Metrics.KEPT_BYTES, kept);
              return bytesIn(store, compared, Set.of()) - kept;
            })
        .orElse(0L);
  }

  private static long bytesIn(IndexedSource source, Set<String> names, Set<String> outside) {
    Payloads payloads = source.payloads();
    return payloadsOf(source, names)
        .map(
            payload ->
                Math.min(
                    payloads.bytes(payload),
                    outside.contains(payloads.name(payload))
                        ? References.EXTERNAL_BYTES
                        : Integer.MAX_VALUE))
        .sum();
  }
}
