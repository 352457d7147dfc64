package dev.batchscope.core.result;

/** What a replay can show of a finding's remedy, or has shown. */
public sealed interface Proof permits Criterion, Fix, Proof.Unprovable, Proof.Unproven {
  /** The reason of a finding whose rule knows no replay for it. */
  String NO_WHAT_IF = "No what-if replays this remedy.";

  /** The rule knows that no replay can prove its remedy. */
  record Unprovable(String reason) implements Proof {}

  /** A proof was asked for, and there is none. */
  record Unproven(String reason) implements Proof {}

  /** Whether a replay has been asked for it. */
  default boolean isSettled() {
    return this instanceof Fix || this instanceof Unproven;
  }
}
