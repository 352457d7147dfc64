package dev.batchscope.zeebe.analysis.rules.instance;

import dev.batchscope.core.model.Subject;
import dev.batchscope.zeebe.model.Partition;
import dev.batchscope.zeebe.model.Subjects;
import dev.batchscope.zeebe.model.instance.Bans;
import dev.batchscope.zeebe.release.OverflowMessage;

/** A ban as a finding lists it. */
record ListedBan(Partition partition, Bans.Ban ban) {
  Subject subject() {
    return partition.subject().with(Subjects.INSTANCE, ban.instance());
  }

  /** The error's text may quote customer data, so only its sort is given. */
  String error() {
    return ban.error()
        .map(
            error ->
                (OverflowMessage.isIn(error.message()) ? "a batch too large" : "an exception")
                    + error.command().map(kind -> " in " + kind.title()).orElse("")
                    + ", at position "
                    + error.position())
        .orElse("an error that is no longer in the log");
  }
}
