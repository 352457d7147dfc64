package dev.batchscope.zeebe.analysis.rules.size;

import static java.util.stream.Collectors.joining;

import dev.batchscope.core.Bytes;
import dev.batchscope.core.Words;
import dev.batchscope.core.rule.Figure;
import dev.batchscope.core.rule.RaisedFinding;
import dev.batchscope.core.rule.Template;
import dev.batchscope.zeebe.engine.limit.FitAssessment;
import dev.batchscope.zeebe.engine.refusal.Refusal;
import dev.batchscope.zeebe.engine.refusal.RefusedBatch;
import dev.batchscope.zeebe.engine.refusal.RejectionOutcome;
import dev.batchscope.zeebe.release.Changes;
import dev.batchscope.zeebe.release.Release;
import dev.batchscope.zeebe.release.Releases;
import java.util.Locale;
import java.util.stream.Stream;

/** Words a refused batch, by how much of it was rebuilt and whether its limit is known. */
record RefusalTexts(RefusedBatch batch, Release release) {
  static final Template OVER_LIMIT =
      new Template(
          "{{attempt}} failed {{times}} on {{target}}: it needs a batch of {{size}}, which is {{share}} of the limit of {{limit}}.");
  private static final Template PARTLY_REBUILT =
      new Template(
          "{{attempt}} failed {{times}} on {{target}}: its batch is above the limit of {{limit}}, and {{chargedBytes}} of it could be rebuilt.");
  private static final Template OTHER_LIMIT =
      new Template(
          "The real limit is {{direction}} than {{limit}}. {{attempt}} failed {{times}} on {{target}} with a batch of {{size}}.");
  private static final Template NOT_REBUILT =
      new Template(
          "A batch of {{target}} was refused {{times}}, because it was above the limit of {{limit}}.");
  private static final Template NOT_REBUILT_OTHER_LIMIT =
      new Template(
          "The real limit is {{direction}} than {{limit}}. A batch of {{target}} was refused {{times}} for its size.");

  private static final Figure FILES = Figure.count("files");

  void addTo(RaisedFinding finding) {
    Refusal refusal = batch.refusal();
    finding
        .summary(summary())
        .figure(SizeFigures.SUPPOSED_LIMIT, refusal.limit().bytes())
        .text("limit", refusal.limit().describe())
        .text("direction", direction())
        .text("times", refusal.count() == 1 ? "once" : Words.count(refusal.count(), "time"))
        .explanation(sentences(cause(), realLimit(), consequences(), brokerReport()))
        .remedy(
            sentences(
                askForLimit(),
                makeItFit(),
                refusal.outcome().ban().map(this::afterBan).orElse("")));
    refusal.rebuilt().ifPresent(rebuilt -> addSizes(rebuilt, finding));
  }

  private void addSizes(FitAssessment rebuilt, RaisedFinding finding) {
    long charged = rebuilt.batch.charged();
    String attempt = rebuilt.attempt();
    finding
        .figure(SizeFigures.CHARGED, charged)
        .text("attempt", attempt.substring(0, 1).toUpperCase(Locale.ROOT) + attempt.substring(1))
        .text("size", rebuilt.demand.certainty().qualify(Bytes.exact(charged)));
    if (batch.isLimitKnown() && batch.isWhole()) {
      finding.figure(SizeFigures.SHARE, rebuilt.limit.shareOf(charged));
    }
    if (batch.refusal().files() > 0) {
      finding.figure(FILES, batch.refusal().files());
    }
  }

  private Template summary() {
    if (batch.refusal().rebuilt().isEmpty()) {
      return batch.isLimitKnown() ? NOT_REBUILT : NOT_REBUILT_OTHER_LIMIT;
    }
    if (!batch.isLimitKnown()) {
      return OTHER_LIMIT;
    }
    return batch.isWhole() ? OVER_LIMIT : PARTLY_REBUILT;
  }

  private String direction() {
    return switch (batch.realLimit()) {
      case AS_SUPPOSED -> "";
      case LOWER -> "lower";
      case PROBABLY_LOWER -> "probably lower";
      case HIGHER -> "higher";
    };
  }

  private String cause() {
    return batch
        .refusal()
        .rebuilt()
        .map(
            rebuilt ->
                sentences(
                    rebuilt.cause(),
                    when(
                        !batch.isWhole(),
                        "The rest of the batch cannot be rebuilt, and took it over the limit.")))
        .map(
            cause ->
                cause.isEmpty() ? "The results of one command must all fit into one batch." : cause)
        .orElse(
            "The command that caused the batch is no longer in the log, so the batch cannot be rebuilt.");
  }

  private String realLimit() {
    return sentences(
        when(
            !batch.isLimitKnown(),
            "The batches that were accepted and refused show that the real limit is "
                + direction()
                + ": it is "
                + batch.bounds().describe()
                + "."),
        when(
            batch.limitChanged(),
            "Other batches show another limit, so the limit was changed while this log was written."));
  }

  private String consequences() {
    RejectionOutcome outcome = batch.refusal().outcome();
    return sentences(
        when(outcome.hasIncident(), "The instance waits with an incident."),
        outcome
            .ban()
            .map(
                ban ->
                    "Instance "
                        + ban.instance()
                        + " was banned: the engine ignores it from then on, and shows no incident.")
            .orElse(""),
        when(
            !outcome.jobLoops().isEmpty(),
            "The job then times out and is handed out again, so each round repeats the worker's side effects."));
  }

  private String brokerReport() {
    return sentences(
        batch.refusal().report().sentence(),
        batch
            .missBytes()
            .map(
                miss ->
                    miss == 0
                        ? "The rebuilt batch agrees with that to the byte."
                        : "The rebuilt batch differs from that by "
                            + Bytes.exact(miss)
                            + ", and the broker's figures are the ones to trust.")
            .orElse(""));
  }

  private String askForLimit() {
    return when(
        !batch.isLimitKnown(),
        "Ask for the value of "
            + batch.refusal().limit().setting()
            + ", and give it with --limit.");
  }

  /** How much would fit is said only where both the batch and the limit are known. */
  private String makeItFit() {
    return batch
        .refusal()
        .rebuilt()
        .map(
            rebuilt ->
                batch.isLimitKnown() && batch.isWhole()
                    ? rebuilt.remedy()
                    : rebuilt.demand.remedy() + when(batch.isWhole(), rebuilt.orRaise()))
        .orElse(
            "Ask for the earlier segments, or give the broker's error message to 'batchscope fit --error'.");
  }

  private String afterBan(RejectionOutcome.Ban ban) {
    Releases cancelling = Changes.BANNED_INSTANCES_CAN_BE_CANCELLED;
    return sentences(
        "Create the banned instance again.",
        release.has(cancelling)
            ? "Cancel the old one to remove its data."
            : "The old one can be cancelled only from " + release.firstWith(cancelling) + ".",
        when(
            ban.isOfElement() && !release.has(Changes.INCIDENT_INSTEAD_OF_BAN),
            "From "
                + release.firstWith(Changes.INCIDENT_INSTEAD_OF_BAN)
                + " this raises an incident instead of a ban."));
  }

  private static String when(boolean applies, String text) {
    return applies ? text : "";
  }

  private static String sentences(String... sentences) {
    return Stream.of(sentences).filter(sentence -> !sentence.isEmpty()).collect(joining(" "));
  }
}
