package dev.batchscope.zeebe.analysis.usage;

/** The bytes that one process, element, job type, variable, resource or instance takes. */
final class Usage {
  static final int SLICES = 24;

  final String name;
  final long[] overTime = new long[SLICES];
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
