package dev.batchscope.core.result;

/** What a column or an axis measures, which decides how it is shown. */
public enum Unit {
  TEXT,
  /** Text that is read from the input for each row, so a long listing cannot be sorted by it. */
  CONTENT,
  /** The label of a severity that marks the row, or empty. */
  MARK,
  /** A position or key: digits without grouping, so that it can be copied. */
  ID,
  COUNT,
  BYTES,
  /** Milliseconds since the epoch. */
  TIME,
  MILLIS,
  /** A fraction, shown in percent. */
  SHARE,
  /** How many times one number holds another. */
  FACTOR,
  /** A list of numbers, shown as a row of small bars. */
  TREND;

  public boolean isNumeric() {
    return this != TEXT && this != CONTENT && this != MARK && this != TIME && this != TREND;
  }
}
