package dev.batchscope.zeebe.analysis.usage;

import dev.batchscope.core.Progress;
import dev.batchscope.core.index.KeyTotals;
import dev.batchscope.core.model.Records;
import dev.batchscope.core.payload.Payloads;
import dev.batchscope.zeebe.log.ZeebeLog;
import dev.batchscope.zeebe.log.ZeebeRecords;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import java.util.HashMap;
import java.util.Map;

/** Adds a log's bytes to the breakdowns. */
record LogUsage(ZeebeLog log, Breakdowns into, Progress progress) {

  void add(KeyTotals instances) {
    Records records = log.records();
    ZeebeRecords details = log.details();
    Map<String, Map<String, Usage>> elements = new HashMap<>();
    for (long row = 0; row < records.count(); row++) {
      progress.check();
      int slice = into.slices.sliceOf(records.time(row));
      long bytes = records.bytes(row);
      String process = details.process(row);
      into.processes
          .of(process.isEmpty() ? Breakdowns.NO_PROCESS : process)
          .addLogged(slice, bytes);
      if (!process.isEmpty() && !details.element(row).isEmpty()) {
        elements
            .computeIfAbsent(process, unused -> new HashMap<>())
            .computeIfAbsent(details.element(row), element -> into.element(process, element))
            .addLogged(slice, bytes);
      }
      String type = records.kind(row).type();
      if (type.equals("VARIABLE")) {
        into.variables.of(details.name(row)).addLogged(slice, bytes);
      } else if (type.startsWith("JOB") && !details.name(row).isEmpty()) {
        into.jobTypes.of(details.name(row)).addLogged(slice, bytes);
      }
      if (records.instance(row) > 0) {
        instances.add(records.instance(row), 0, bytes);
      }
    }
    Payloads payloads = log.payloads();
    for (long payload = 0; payload < payloads.count(); payload++) {
      progress.check();
      long row = payloads.holder(payload);
      int bytes = payloads.bytes(payload);
      if (!records.kind(row).type().equals("VARIABLE")) {
        into.payload(payloads, payload)
            .ifPresent(usage -> usage.addLogged(into.slices.sliceOf(records.time(row)), bytes));
      }
    }
  }

  /** A second pass, once the largest instances are known. */
  void addInstances(Long2ObjectMap<Usage> largest) {
    Records records = log.records();
    for (long row = 0; row < records.count(); row++) {
      progress.check();
      Usage usage = largest.get(records.instance(row));
      if (usage != null) {
        usage.addLogged(into.slices.sliceOf(records.time(row)), records.bytes(row));
      }
    }
  }
}
