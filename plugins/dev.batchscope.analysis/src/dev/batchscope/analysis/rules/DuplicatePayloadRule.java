package dev.batchscope.analysis.rules;

import dev.batchscope.analysis.model.DuplicateGroup;
import dev.batchscope.analysis.model.DuplicateGroup.Cause;
import dev.batchscope.analysis.model.DuplicateSum;
import dev.batchscope.analysis.model.Duplicates;
import dev.batchscope.core.Bytes;
import dev.batchscope.core.Words;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.DiskUse;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.model.Payloads;
import dev.batchscope.core.result.Criterion;
import dev.batchscope.core.result.Severity;
import dev.batchscope.core.result.Topic;
import dev.batchscope.core.rule.Figure;
import dev.batchscope.core.rule.RaisedFinding;
import dev.batchscope.core.rule.Requirement;
import dev.batchscope.core.rule.Rule;
import dev.batchscope.core.rule.RuleContext;
import dev.batchscope.core.rule.RuleInfo;
import dev.batchscope.core.rule.Targets;
import dev.batchscope.core.rule.Threshold;
import dev.batchscope.replay.CommonSettings;
import dev.batchscope.replay.Metrics;
import dev.batchscope.replay.NamedValues;
import java.util.function.LongPredicate;
import org.osgi.service.component.annotations.Component;

/** Says which payloads are stored more than once, with one finding for each cause. */
@Component
public final class DuplicatePayloadRule implements Rule<Case> {
  private static final Threshold INFO_FROM = Threshold.size("infoFrom", 4 * Bytes.KIB);
  private static final Threshold LARGE = Threshold.size("large", Bytes.MIB);
  private static final Threshold SHARE = Threshold.share("shareOfLogs", 0.01);
  private static final Threshold SHARE_FROM = Threshold.size("shareFrom", 16 * Bytes.KIB);
  private static final Threshold REFERABLE =
      Threshold.size("referable", DuplicateGroup.MIN_REFERABLE_BYTES);
  private static final Threshold REFETCHES =
      Threshold.count("refetches", DuplicateGroup.MIN_REFETCHES);
  private static final Threshold MIN_PAYLOAD = Threshold.size("minPayload", Payloads.DEFAULT_FLOOR);
  private static final Figure REDUNDANT = Figure.size("redundantBytes");
  private static final Figure PAYLOAD = Figure.bytes("payloadBytes");
  private static final Figure COPIES = Figure.count("copies");
  private static final Requirement<Case> PAYLOADS =
      Requirement.of(
          "log or state",
          opened -> !opened.logs().isEmpty() || !opened.stores().isEmpty(),
          "No log or state was opened. Ask for a partition's folder.");

  /** What a finding says about one cause. */
  private record Advice(String whoRepeats, String explanation, String remedy) {}

  @Override
  public RuleInfo<Case> info() {
    return RuleInfo.of("duplicate-payload", Targets.CASE)
        .title("Payloads that are stored more than once")
        .topic(Topic.DUPLICATES)
        .requires(PAYLOADS)
        .thresholds(INFO_FROM, LARGE, SHARE, SHARE_FROM, REFERABLE, REFETCHES, MIN_PAYLOAD)
        .mayGiveReason(
            Cause.RESENT.code(),
            "Several client commands carry it, as with one value for many instances, or an unchanged redeployment.")
        .mayGiveReason(
            Cause.REFETCHED.code(), "A worker that fetches all variables gets the same work again.")
        .mayGiveReason(
            Cause.SMALL.code(), "It is resent or refetched, but too small for a reference to pay.")
        .mayGiveReason(Cause.BY_DESIGN.code(), "The system copies what was sent once.")
        .mayGiveReason(
            Cause.SPREAD.code(),
            "It was sent once to each of several topics, documents or clusters.")
        .mayGiveReason(
            Cause.IN_STATE.code(), "Many keys of one column family hold it, and no log repeats it.")
        .summary(
            "{{whoRepeats}} {{count|payload}}, so {{redundantBytes}} are redundant. The largest part of that is {{payload}} ({{payloadBytes}}), which is in the {{place}} {{copies|time}}.")
        .raisedWhen(
            "It is an info when the payloads of one cause have {{infoFrom}} of redundant bytes. Those that are resent, or refetched at least {{refetches}} times, are a warning from {{large}}, or from {{shareFrom}} when that is {{shareOfLogs}} of the logs. Those that are spread, or smaller than {{referable}}, are an info only from {{large}}.")
        .explanation(
            "Every copy of a payload is written, replicated and read again, and counts against the size limit of its batch.")
        .remedy(
            "Where clients or workers cause the copies, send a payload only when it has changed, or keep it outside and send a reference to it.")
        .method(
            "A payload is a file or a value of at least {{minPayload}} (--min-payload), wherever a record or a state row nests it. Payloads are compared by a 128-bit hash (XXH3), across all logs and the newest copy of each state. A string or subtree that recurs inside different values is a payload too. It counts only in the first copy of the value around it, so that no byte is redundant twice. In JSON, a wrapper that adds less than a twentieth to its large parts is left out, so that the parts are named. The redundant bytes are those of all copies in logs but one. Where the logs repeat nothing, they are those of all copies in each column family but one. In the table of duplicates, byDesign is true for the reasons by-design and spread, null for in-state, and false for the others.")
        .build();
  }

  @Override
  public void check(Case opened, RuleContext context) {
    long loggedBytes =
        opened.diskUse().stream()
            .filter(use -> use.purpose() == DiskUse.Purpose.RECORDS)
            .mapToLong(DiskUse::bytes)
            .sum();
    LongPredicate matter =
        bytes ->
            LARGE.isReachedBy(bytes)
                || (SHARE_FROM.isReachedBy(bytes) && bytes >= (long) (loggedBytes * SHARE.value()));
    Duplicates found = Duplicates.of(opened, context.options().minPayload(), context.progress());
    for (Duplicates.Total total : found.byCause()) {
      long bytes = total.redundantBytes();
      boolean avoidable = total.cause() == Cause.RESENT || total.cause() == Cause.REFETCHED;
      boolean referencesHelp = avoidable || total.cause() == Cause.BY_DESIGN;
      boolean matters = matter.test(bytes);
      if ((referencesHelp || total.cause() == Cause.IN_STATE ? INFO_FROM : LARGE)
          .isReachedBy(bytes)) {
        RaisedFinding finding =
            raise(avoidable && matters ? Severity.WARNING : Severity.INFO, total, context);
        long ofOthers =
            bytes
                - found.sums().stream()
                    .filter(sum -> sum.name().equals(total.worst().label()))
                    .mapToLong(DuplicateSum::savableBytes)
                    .sum();
        if (avoidable && matters && !matter.test(ofOthers)) {
          offerProof(total.worst(), finding, context);
        }
        if (referencesHelp) {
          finding.whatIf(
              total.worst().first().source().name(), CommonSettings.REFERENCES.name() + "=true");
        }
      }
    }
  }

  private static void offerProof(DuplicateGroup worst, RaisedFinding finding, RuleContext context) {
    DuplicateGroup.Example first = worst.first();
    context
        .profileOf((Log) first.source())
        .settingToKeepOutside(worst.noun())
        .ifPresent(
            setting ->
                finding.provenBy(
                    Criterion.of("", "")
                        .below(Metrics.VARIABLE_BYTES, (double) worst.redundantBytes())
                        .trying(
                            setting
                                + "="
                                + NamedValues.encode(
                                    first.source().payloads().name(first.payload())))));
  }

  private static RaisedFinding raise(
      Severity severity, Duplicates.Total total, RuleContext context) {
    DuplicateGroup worst = total.worst();
    Advice advice = adviceFor(worst, context);
    RaisedFinding finding =
        context
            .raise(severity, worst.first().source().subject())
            .reason(total.cause().code())
            .figure(Figure.COUNT, total.groups())
            .figure(REDUNDANT, total.redundantBytes())
            .figure(PAYLOAD, worst.payloadBytes())
            .figure(COPIES, worst.isRepeatedInLogs() ? worst.logCopies() : worst.storeCopies())
            .text("whoRepeats", advice.whoRepeats())
            .text("payload", worst.label())
            .text("place", worst.isRepeatedInLogs() ? "log" : "state")
            .measured(LARGE, total.redundantBytes())
            .explanation(advice.explanation())
            .remedy(advice.remedy());
    worst
        .examples()
        .forEach(
            copy ->
                finding
                    .alsoAbout(copy.source().subject())
                    .evidence("A copy in " + copy.place(), copy.ref()));
    return finding;
  }

  private static Advice adviceFor(DuplicateGroup worst, RuleContext context) {
    return switch (worst.cause()) {
      case RESENT ->
          new Advice(
              "Clients repeat",
              "Clients sent that payload "
                  + Words.count(worst.timesSent(), "time")
                  + ", and every copy is written, replicated and read again.",
              context.profileOf((Log) worst.first().source()).remedyForResending(worst.noun()));
      case REFETCHED ->
          new Advice(
              "Workers that fetch all variables repeat",
              "Work with that payload was handed out again "
                  + Words.count(worst.timesRefetched(), "time")
                  + ", and each time the payload was written to the log once more.",
              "Let the workers name the variables that they need, and find out why their work times out or fails.");
      case SMALL ->
          new Advice(
              "Clients repeat",
              "Each of these payloads is smaller than "
                  + REFERABLE.words()
                  + ", so a reference in its place would save next to nothing.",
              "There is nothing to fix, unless the clients can send these payloads less often.");
      case BY_DESIGN ->
          new Advice(
              "By design, the system repeats",
              "A payload that a client sends once is written again in the records that result from it. These copies count against the size limit when they share a batch.",
              "There is nothing to fix, unless a batch comes near the limit. Only smaller payloads make these copies smaller.");
      case SPREAD ->
          new Advice(
              "Different logs share",
              "Each payload was sent once to each of several topics, documents or clusters, which have different readers.",
              "There is nothing to fix, since each of them needs its own copy.");
      case IN_STATE ->
          new Advice(
              "The state repeats",
              "Many keys of one column family hold the same value. The state does not tell who wrote them, so it is not known whether this is by design.",
              "If the application writes the value, it can keep it once and store a reference to it.");
    };
  }
}
