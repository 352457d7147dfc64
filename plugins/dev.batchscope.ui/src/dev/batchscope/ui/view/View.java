package dev.batchscope.ui.view;

import java.util.Locale;

/** The parts of the window. Application.e4xmi gives each its label and its class. */
public enum View {
  OUTLINE,
  INSPECTOR,
  NOTES,
  SUMMARY,
  FINDINGS,
  CHECKS,
  LIST,
  EXPLAIN,
  SEARCH,
  SIZES,
  DUPLICATES,
  STATE,
  STREAMS,
  TIMELINE,
  BATCHES,
  RECORDS,
  LINES,
  TABLES,
  SETTINGS,
  INPUTS,
  LAB,
  REPLY,
  FIT,
  QUERY,
  SQL,
  COMPARE,
  PLUGINS,
  MANUAL;

  /** The id of the table with a row for each job type and node. Its pictures' ids begin with it. */
  public static final String STREAMS_TABLE = "streamsByNode";

  /** That of its part, and the name of its icon. */
  public String id() {
    return name().toLowerCase(Locale.ROOT);
  }

  static View withId(String id) {
    return valueOf(id.toUpperCase(Locale.ROOT));
  }

  /** Whether it stands beside the others, so that going there is no step for Back to undo. */
  public boolean isAside() {
    return this == OUTLINE || this == INSPECTOR || this == NOTES;
  }
}
