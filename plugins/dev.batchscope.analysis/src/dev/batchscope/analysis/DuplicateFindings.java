package dev.batchscope.analysis;

import dev.batchscope.core.Bytes;
import dev.batchscope.core.Words;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.DiskUse;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.model.Source;
import dev.batchscope.core.result.Finding;
import dev.batchscope.core.result.Severity;
import dev.batchscope.replay.CommonSettings;
import java.util.ArrayList;
import java.util.List;

/** Says which duplication is worth fixing. */
record DuplicateFindings(Case opened, Duplicates found) {
  private static final long WARN_BYTES = Bytes.MIB;
  private static final long WARN_SHARE_FROM_BYTES = 16 * Bytes.KIB;
  private static final double WARN_SHARE = 0.01;
  private static final long MENTION_BYTES = 4 * Bytes.KIB;

  List<Finding> all() {
    List<Finding> findings = new ArrayList<>();
    if (found.resent.redundantBytes >= MENTION_BYTES) {
      findings.add(resent());
    }
    if (found.refetched.redundantBytes >= MENTION_BYTES) {
      findings.add(refetched());
    }
    if (found.byDesign.redundantBytes >= MENTION_BYTES) {
      findings.add(byDesign());
    }
    return findings;
  }

  private Finding resent() {
    DuplicateGroup worst = found.resent.largest.items().get(0);
    Source source = found.sourceOf(worst.first());
    return avoidable(found.resent, "Clients repeat ")
        .explanation(
            "Clients sent the largest "
                + Words.count(worst.sent, "time")
                + ", and every copy is written, replicated and exported again.")
        .remedy(((Log) source).remedyForResending(source.payloads().noun(worst.first().payload())))
        .build();
  }

  private Finding refetched() {
    DuplicateGroup worst = found.refetched.largest.items().get(0);
    return avoidable(found.refetched, "Workers that fetch everything repeat ")
        .explanation(
            "The same work was handed out again "
                + Words.count(worst.fetchedAgain, "time")
                + " with the largest, and each time it was written to the log once more.")
        .remedy(
            "Let the workers name the variables that they need, and find out why their work times out or fails.")
        .build();
  }

  private Finding.Builder avoidable(Duplicates.Share share, String opening) {
    long logged =
        opened.diskUse().stream()
            .filter(use -> use.purpose() == DiskUse.Purpose.RECORDS)
            .mapToLong(DiskUse::bytes)
            .sum();
    boolean matters =
        share.redundantBytes
            >= Math.min(WARN_BYTES, Math.max(WARN_SHARE_FROM_BYTES, (long) (logged * WARN_SHARE)));
    return describe(share, matters ? Severity.WARNING : Severity.INFO, opening)
        .threshold(
            "A warning from "
                + Bytes.rounded(WARN_BYTES)
                + " of redundant bytes, or from "
                + Bytes.rounded(WARN_SHARE_FROM_BYTES)
                + " when that is "
                + Words.percent(WARN_SHARE)
                + " of the logs.");
  }

  private Finding byDesign() {
    return describe(found.byDesign, Severity.INFO, "By design, the system repeats ")
        .explanation(
            "A payload that is sent once is written again in the records that result from it. These copies count against the limit when they share a batch.")
        .remedy(
            "Nothing to fix, unless a batch comes near the limit. Only smaller payloads make these copies smaller.")
        .threshold("Mentioned from " + Bytes.rounded(MENTION_BYTES) + " of redundant bytes.")
        .build();
  }

  private Finding.Builder describe(Duplicates.Share share, Severity severity, String opening) {
    DuplicateGroup worst = share.largest.items().get(0);
    Finding.Builder finding =
        Finding.of(
            DuplicateAnalyzer.ID,
            severity,
            opening
                + Words.count(share.groups, "payload")
                + ", with "
                + Bytes.rounded(share.redundantBytes)
                + " redundant: "
                + found.label(worst)
                + " ("
                + Bytes.exact(worst.payloadBytes())
                + ") is in the log "
                + Words.count(worst.copies, "time")
                + ".");
    worst.examples.forEach(
        copy -> finding.evidence("A copy in " + found.holder(copy), found.ref(copy)));
    return finding.whatIf(
        found.sourceOf(worst.first()).name(), CommonSettings.REFERENCES.name() + "=true");
  }
}
