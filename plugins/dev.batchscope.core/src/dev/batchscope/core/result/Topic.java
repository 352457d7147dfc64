package dev.batchscope.core.result;

/** What a table or a finding is about, which decides the view that shows it. */
public enum Topic {
  SIZES,
  DUPLICATES,
  JOB_STREAMS,
  WHAT_IF,
  /** What the system consists of. The window lists each such table in its outline. */
  INVENTORY,
  OTHER
}
