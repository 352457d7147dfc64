package dev.batchscope.zeebe.release;

import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What to do about commands that pile up and instances that run wild, worded for a release. */
public final class ProcessingRemedies {
  private ProcessingRemedies() {}

  /** For a checker that writes waiting commands again. */
  public static String stopRepeats(Release release) {
    String fixes =
        Stream.of(Changes.REPEATED_COMMANDS_ARE_SUPPRESSED, Changes.CHECKER_RUNS_DO_NOT_PILE_UP)
            .filter(fix -> !release.has(fix))
            .map(release::firstWith)
            .distinct()
            .collect(Collectors.joining(release.isKnown() ? " and " : ", and in "));
    if (fixes.isEmpty()) {
      return "Spread the due dates. This release suppresses repeats, but only for 100,000 keys, and not across a change of leader.";
    }
    return (release.isKnown()
            ? "Spread the due dates, or upgrade the brokers."
            : "Spread the due dates, and upgrade the brokers if they lack the fixes.")
        + " The causes of the repeats were fixed in "
        + fixes
        + ".";
  }

  /** For a partition that has stopped at a command, which may be one above the size limit. */
  public static String resumeProcessing(Release release, boolean isTooLarge) {
    return (isTooLarge && !release.has(Changes.COMMANDS_ARE_TESTED)
            ? "From "
                + release.firstWith(Changes.COMMANDS_ARE_TESTED)
                + " the broker refuses such a command before it reaches the log. "
            : "Look in the broker's own log for this position, and in /actuator/partitions for a paused processor. ")
        + Remedies.skipPosition(release);
  }

  /** For instances that loop with no wait state. */
  public static String stopLoops(Release release, boolean anyIsCalled) {
    return "Give the loop an exit or a timer, and cancel the instances."
        + (anyIsCalled
            ? " An instance that a call activity started can be cancelled only through its root instance."
            : "")
        + " A fast loop may go on in spite of its cancellation. "
        + Remedies.pauseAndBan(release, "each instance that does");
  }

  /** For a deep chain of calls that still runs. */
  public static String stopCalls(Release release, boolean isRing) {
    return Remedies.pauseAndBan(release, "every instance of the " + (isRing ? "ring" : "chain"))
        + " Batchscope's replay command lists the live instances. Do not try to cancel them: a called instance cannot be cancelled, and cancelling the root of a deep chain can overflow the broker's stack.";
  }

  /** For processes that call each other. */
  public static String endRecursion(Release release) {
    return "Give the recursion an end in the model. "
        + (release.has(Changes.CALL_DEPTH_IS_LIMITED)
            ? "This release raises"
            : "From " + release.firstWith(Changes.CALL_DEPTH_IS_LIMITED) + " the engine raises")
        + " an incident at a depth of 1,000 by default.";
  }

  /** For instances that the engine has banned. */
  public static String replaceBanned(Release release) {
    String recreate =
        "Read the ERROR record for the cause, remove that cause, and create the instances again. ";
    Releases fix = Changes.BANNED_INSTANCES_CAN_BE_CANCELLED;
    if (release.has(fix)) {
      return recreate
          + "Cancel the banned ones to remove their data. A called instance is cancelled through its root instance.";
    }
    return recreate
        + (release.isKnown()
            ? "This release cannot cancel a banned instance. After an upgrade to "
            : "From ")
        + release.firstWith(fix)
        + ", cancelling the banned ones removes their data.";
  }
}
