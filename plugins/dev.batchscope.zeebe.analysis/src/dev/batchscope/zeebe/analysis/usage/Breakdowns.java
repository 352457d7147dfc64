package dev.batchscope.zeebe.analysis.usage;

import dev.batchscope.core.model.Log;
import dev.batchscope.core.payload.Payloads;
import dev.batchscope.zeebe.log.ZeebeLog;
import dev.batchscope.zeebe.pack.PayloadFinder;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.stream.LongStream;

/** All dimensions, over the time that the logs span together. */
final class Breakdowns {
  static final String NO_PROCESS = "(no process)";

  final Breakdown processes = new Breakdown("byProcess", "Process");
  final Breakdown elements = new Breakdown("byElement", "Element");
  final Breakdown jobTypes = new Breakdown("byJobType", "Job type");
  final Breakdown variables = new Breakdown("byVariable", "Variable");
  final Breakdown resources = new Breakdown("byResource", "Resource");
  final Breakdown instances = new Breakdown("byInstance", "Instance");
  final long start;
  final long sliceMillis;

  Breakdowns(List<ZeebeLog> logs) {
    LongSummaryStatistics times =
        logs.stream()
            .map(Log::records)
            .filter(records -> records.count() > 0)
            .flatMapToLong(
                records -> LongStream.of(records.time(0), records.time(records.count() - 1)))
            .summaryStatistics();
    start = times.getCount() == 0 ? 0 : times.getMin();
    sliceMillis =
        times.getCount() == 0 ? 1 : Math.max(1, (times.getMax() - start) / Usage.SLICES + 1);
  }

  int sliceOf(long time) {
    return (int) Math.max(0, Math.min(Usage.SLICES - 1, (time - start) / sliceMillis));
  }

  Usage element(String process, String element) {
    return elements.of(process + " / " + element);
  }

  Optional<Usage> payload(Payloads payloads, long payload) {
    Breakdown breakdown =
        payloads.noun(payload).equals(PayloadFinder.RESOURCE) ? resources : variables;
    return payloads.isPart(payload) || payloads.name(payload).isEmpty()
        ? Optional.empty()
        : Optional.of(breakdown.of(payloads.name(payload)));
  }
}
