package dev.batchscope.zeebe.analysis.usage;

import dev.batchscope.zeebe.analysis.TimeSlices;

/** The bytes that one process, element, job type, variable, resource or instance takes. */
final class Usage {

  final String name;
  final long[] overTime = new long[TimeSlices.COUNT];
  long logBytes;
  long stateBytes;

  Usage(String name) {
    this.name = name;
  }

  void addLogged(int slice, long bytes) {
    logBytes += bytes;
    overTime[slice] += bytes;
  }
}
