package dev.batchscope.analysis;

import dev.batchscope.core.Bytes;
import dev.batchscope.core.Progress;
import dev.batchscope.core.Words;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.DiskUse;
import dev.batchscope.core.model.Store;
import dev.batchscope.core.result.Finding;
import dev.batchscope.core.result.Ref;
import dev.batchscope.core.result.Result;
import dev.batchscope.core.result.Severity;
import dev.batchscope.core.result.TableOf;
import dev.batchscope.core.result.Topic;
import dev.batchscope.core.service.Analyzer;
import dev.batchscope.core.service.Options;
import java.util.Optional;
import org.osgi.service.component.annotations.Component;

/** Accounts for every byte of the input, and finds stores that are mostly dead data. */
@Component
public final class DiskAnalyzer implements Analyzer {
  private static final String ID = "dead-state";
  private static final int DEAD_TIMES_LIVE = 3;
  private static final long MENTION_BYTES = Bytes.MIB;
  private static final long WARN_BYTES = 64 * Bytes.MIB;

  @Override
  public String id() {
    return ID;
  }

  @Override
  public int rank() {
    return 15;
  }

  @Override
  public Topic topic() {
    return Topic.SIZES;
  }

  @Override
  public Result analyze(Case opened, Options options, Progress progress) {
    long total = opened.diskUse().stream().mapToLong(DiskUse::bytes).sum();
    Result.Builder result =
        Result.builder()
            .addUnlessEmpty(
                new TableOf<DiskUse>("disk", "Every byte of the input")
                    .text("use", "Use", use -> use.purpose().label())
                    .bytes("bytes", "Size", DiskUse::bytes)
                    .share("share", "Share", use -> (double) use.bytes() / total)
                    .of(opened.diskUse())
                    .withNote(
                        "The files hold "
                            + Bytes.exact(total)
                            + ", unpacked. How state divides into live and dead is an estimate."));
    if (opened.stores().isEmpty()) {
      result.notChecked(ID, "No state was opened. Ask for a snapshot folder.");
    }
    opened.newestStores().forEach(store -> deadState(store).ifPresent(result::add));
    return result.build();
  }

  private static Optional<Finding> deadState(Store store) {
    long dead = store.footprint().deadTableBytes();
    long live = store.footprint().liveBytes();
    if (dead < MENTION_BYTES || dead < DEAD_TIMES_LIVE * live) {
      return Optional.empty();
    }
    return Optional.of(
        Finding.of(
                ID,
                dead >= WARN_BYTES ? Severity.WARNING : Severity.INFO,
                "An estimated "
                    + Bytes.rounded(dead)
                    + " of the SST files of "
                    + store.name()
                    + " is dead data, against "
                    + Bytes.rounded(live)
                    + " of live state.")
            .explanation(
                "Overwritten and deleted rows stay in SST files until a compaction reaches them, and every snapshot and backup carries them along.")
            .remedy(
                "Deleting more data will not free this space; only compaction does, and further writes trigger it. Look for large values that are rewritten often.")
            .threshold(
                "Dead data of at least "
                    + DEAD_TIMES_LIVE
                    + " times the live state and "
                    + Bytes.rounded(MENTION_BYTES)
                    + "; a warning from "
                    + Bytes.rounded(WARN_BYTES)
                    + ".")
            .evidence(
                Words.count(store.total(Store.Family::keys), "live key") + " in " + store.name(),
                Ref.NONE)
            .build());
  }
}
