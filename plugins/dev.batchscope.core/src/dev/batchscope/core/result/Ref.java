package dev.batchscope.core.result;

import dev.batchscope.core.model.Log;
import dev.batchscope.core.model.Span;

/** What a finding or a table row stands for, so that a front end can lead the user there. */
public sealed interface Ref {
  Ref NONE = new None();

  static Ref to(Log log, long position) {
    return new ToRecord(log.name(), position);
  }

  record None() implements Ref {}

  record ToRecord(String log, long position) implements Ref {}

  /** A batch, by its number from 0. */
  record ToBatch(String log, long batch) implements Ref {}

  record ToFamily(String store, String family) implements Ref {}

  /** A place in a file; {@code offset} is -1 for the whole file. */
  record ToFile(String file, long offset) implements Ref {}

  /** An entry of an application log, by its row and by the line in which it starts. */
  record ToLine(String log, long row, long line) implements Ref {}

  /** A setting in a file of configuration; {@code line} is 0 where the file has none for it. */
  record ToSetting(String name, String file, long line) implements Ref {}

  /** Whatever has this key, such as an instance or a job. */
  record ToEntity(long key) implements Ref {}

  /**
   * Some rows of a long listing.
   *
   * @param listing {@link #RECORDS}, {@link #BATCHES}, {@link #LINES}, or the id of a list of
   *     entities
   * @param filter as a user would type it
   * @param largestBy the column whose largest values come first, or empty for the listing's order
   */
  record ToListing(String listing, String filter, String largestBy) implements Ref {
    public static final String RECORDS = "records";
    public static final String BATCHES = "batches";
    public static final String LINES = "lines";
  }

  /** A finding of the analysis, by its ref. */
  record ToFinding(String ref) implements Ref {}

  /** A table of the analysis, by its id. */
  record ToTable(String id) implements Ref {}

  record ToTime(Span span) implements Ref {}
}
