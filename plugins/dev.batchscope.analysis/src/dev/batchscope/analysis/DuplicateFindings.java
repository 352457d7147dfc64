package dev.batchscope.analysis;

import dev.batchscope.core.Bytes;
import dev.batchscope.core.Words;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.result.Finding;
import dev.batchscope.core.result.Severity;
import dev.batchscope.replay.CommonSettings;
import java.util.ArrayList;
import java.util.List;

/** Says which duplication is worth fixing. */
record DuplicateFindings(Case opened, Duplicates found) {
  private static final long WARN_BYTES = Bytes.MIB;
  private static final long MENTION_BYTES = 4 * Bytes.KIB;

  List<Finding> all() {
    List<Finding> findings = new ArrayList<>();
    if (found.avoidable.redundantBytes >= MENTION_BYTES) {
      findings.add(avoidable());
    }
    if (found.byDesign.redundantBytes >= MENTION_BYTES) {
      findings.add(byDesign());
    }
    return findings;
  }

  private Finding avoidable() {
    DuplicateGroup worst = found.avoidable.largest.items().get(0);
    return describe(
            found.avoidable,
            found.avoidable.redundantBytes >= WARN_BYTES ? Severity.WARNING : Severity.INFO,
            "Clients repeat ")
        .explanation(
            "Clients sent the largest "
                + Words.count(worst.sent, "time")
                + ", and every copy is written, replicated and exported again.")
        .remedy(
            "Keep the value outside and send a reference to it, or send it only when it has changed.")
        .threshold("A warning from " + Bytes.rounded(WARN_BYTES) + " of redundant bytes.")
        .build();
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
