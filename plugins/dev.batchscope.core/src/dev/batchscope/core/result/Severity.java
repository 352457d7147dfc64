package dev.batchscope.core.result;

import java.util.Locale;

/** How much a finding matters, in ascending order. */
public enum Severity {
  INFO,
  WARNING,
  ERROR;

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
