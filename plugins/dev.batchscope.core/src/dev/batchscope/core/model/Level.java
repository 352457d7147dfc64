package dev.batchscope.core.model;

/** How serious an entry of an application log is, in ascending order. */
public enum Level {
  TRACE,
  DEBUG,
  INFO,
  WARN,
  ERROR,
  FATAL;

  public boolean isProblem() {
    return compareTo(WARN) >= 0;
  }

  public boolean isError() {
    return compareTo(ERROR) >= 0;
  }
}
