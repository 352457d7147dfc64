package dev.batchscope.zeebe.engine.simulate;

import dev.batchscope.zeebe.release.SizeRule;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A command in a replay, and what is known of its processing. */
final class Command {
  /** Its row in the observed log, or -1 when the replay made it up. */
  final long row;

  final long position;

  /** The rule by which its results are charged. */
  SizeRule rule;

  /** The records that it produces. Looked up when first needed. */
  @Nullable List<Item> step;

  /** Whether {@link #step} has been reshaped for the run. */
  boolean prepared;

  /** Whether the step overflowed in the log, and was rebuilt. */
  boolean rebuilt;

  /** Whether the replay made its step as large as the limit allows. */
  boolean fills;

  /** What is left of a batch that was cut, when this is its continuation. */
  @Nullable PendingBatch remainder;

  boolean client;
  boolean joinedAsRecorded;
  boolean mayJoin = true;

  /** Whether it ran in the batch that wrote it. */
  boolean joined;

  /** How many ordinary commands' work it does. */
  int work = 1;

  /** The time of a scan that is a part of its processing. */
  double scanMillis;

  /**
   * Whether its follow-up commands are children of a multi-instance, or the command that goes on
   * with them.
   */
  boolean fansOut;

  /** Whether it is a part of the work that a proof is about. */
  boolean isInFocus;

  /** How much of that work its partition had done when it was written. */
  double focusMillisBefore;

  /** The children that its scope has had so far, when it goes on with them. */
  long siblings;

  /** Whether it begins a scope of its own, as each round of a nested multi-instance does. */
  boolean beginsScope;

  /** When its work came due, or NaN when it is not the kind that can be late. */
  double dueAt = Double.NaN;

  /** The log that it comes from. It is set when the command is written. */
  @Nullable StepSource source;

  long storedBytes;
  double writtenAt;
  Runnable whenProcessed = () -> {};

  Command(long row, long position, SizeRule rule) {
    this.row = row;
    this.position = position;
    this.rule = rule;
  }

  static Command madeUp(long position, SizeRule rule, List<Item> step) {
    var command = new Command(-1, position, rule);
    command.step = step;
    command.prepared = true;
    return command;
  }
}
