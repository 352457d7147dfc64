package dev.batchscope.analysis;

import dev.batchscope.core.Bytes;
import dev.batchscope.core.Progress;
import dev.batchscope.core.Top;
import dev.batchscope.core.Words;
import dev.batchscope.core.model.Batches;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Limit;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.model.Records;
import dev.batchscope.core.result.Finding;
import dev.batchscope.core.result.Ref;
import dev.batchscope.core.result.Result;
import dev.batchscope.core.result.Severity;
import dev.batchscope.core.service.Analyzer;
import dev.batchscope.core.service.Options;
import dev.batchscope.replay.CommonSettings;
import java.util.Optional;
import org.osgi.service.component.annotations.Component;

/** Warns of batches that come close to the size limit. */
@Component
public final class HeadroomAnalyzer implements Analyzer {
  private static final String ID = "batch-near-limit";
  private static final double WARN_SHARE = 0.8;
  private static final int MOST_EVIDENCE = 5;

  @Override
  public String id() {
    return ID;
  }

  @Override
  public int rank() {
    return 5;
  }

  @Override
  public Result analyze(Case opened, Options options, Progress progress) {
    Result.Builder result = Result.builder();
    if (opened.logs().isEmpty()) {
      result.notChecked(ID, "No log was opened. Ask for the log segments.");
    }
    opened.logs().forEach(log -> check(log, options.limitOf(log), progress).ifPresent(result::add));
    return result.build();
  }

  private static Optional<Finding> check(Log log, Limit limit, Progress progress) {
    Batches batches = log.batches();
    var largest = new Top<Long>(MOST_EVIDENCE);
    long near = 0;
    long provenLimit = 0;
    for (long batch = 0; batch < batches.count(); batch++) {
      progress.check();
      if (limit.shareOf(batches.charged(batch)) >= WARN_SHARE) {
        near++;
        largest.offer(batches.charged(batch), batch);
        provenLimit =
            Math.max(
                provenLimit,
                batches.wasChecked(batch) && log.sizesExact() ? batches.neededLimit(batch) : 0);
      }
    }
    if (near == 0) {
      return Optional.empty();
    }
    Finding.Builder finding =
        provenLimit > limit.bytes()
            ? limitIsHigher(log, limit, provenLimit)
            : nearLimit(log, limit, near, largest.items().get(0));
    Records records = log.records();
    for (long batch : largest.items()) {
      String start =
          batches.records(batch) == 0
              ? ""
              : ", starting with " + records.kind(batches.firstRow(batch)).title();
      finding.evidence(
          Bytes.exact(batches.charged(batch))
              + " in "
              + Words.count(batches.records(batch), "record")
              + start,
          new Ref.ToBatch(log.name(), batch));
    }
    return Optional.of(finding.build());
  }

  private static Finding.Builder limitIsHigher(Log log, Limit limit, long provenLimit) {
    return Finding.of(
            ID,
            Severity.INFO,
            "The real limit of "
                + log.name()
                + " is higher than "
                + limit.describe()
                + ": a batch that needs "
                + Bytes.exact(provenLimit)
                + " was accepted.")
        .explanation("No log stores its limit, so the headroom of these batches is not known.")
        .remedy("Ask for the value of " + limit.setting() + " and give it as the limit (--limit).")
        .threshold("An accepted batch is above the limit.");
  }

  private static Finding.Builder nearLimit(Log log, Limit limit, long near, long batch) {
    Batches batches = log.batches();
    long charged = batches.charged(batch);
    boolean divisible = batches.records(batch) > 1;
    Finding.Builder finding =
        Finding.of(
                ID,
                Severity.WARNING,
                "The largest batch of "
                    + log.name()
                    + " is charged "
                    + Bytes.exact(charged)
                    + (log.sizesExact() ? "" : " (estimated)")
                    + ", "
                    + Words.percent(limit.shareOf(charged))
                    + " of the limit of "
                    + limit.describe()
                    + ".")
            .explanation(
                Words.count(near, "batch")
                    + " came this close. A batch above the limit is refused as a whole, and all its records count together."
                    + (batches.neededLimit(batch) > limit.bytes()
                        ? " The largest was written without being tested, so it may really be above the limit."
                        : ""))
            .remedy(
                (divisible
                        ? "Make the payloads smaller or the batches shorter"
                        : "The largest is a single record, so make its payload smaller")
                    + ", or raise "
                    + limit.setting()
                    + ".")
            .threshold("Charged size of at least " + Words.percent(WARN_SHARE) + " of the limit.");
    return divisible
        ? finding.whatIf(
            log.name(),
            CommonSettings.CHUNK_BYTES.name() + "=" + Bytes.setting(Math.max(1, limit.bytes() / 2)))
        : finding;
  }
}
