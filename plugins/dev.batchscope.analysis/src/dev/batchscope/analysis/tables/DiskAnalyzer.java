package dev.batchscope.analysis.tables;

import dev.batchscope.core.Bytes;
import dev.batchscope.core.Progress;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.DiskUse;
import dev.batchscope.core.result.Result;
import dev.batchscope.core.result.Table;
import dev.batchscope.core.result.TableOf;
import dev.batchscope.core.result.Topic;
import dev.batchscope.core.service.Options;
import dev.batchscope.core.service.TableAnalyzer;
import org.osgi.service.component.annotations.Component;

/** Accounts for every byte of the input. */
@Component
public final class DiskAnalyzer implements TableAnalyzer {
  @Override
  public String id() {
    return "disk";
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
    Table table =
        new TableOf<DiskUse>("disk", "Every byte of the input")
            .text("use", "Use", use -> use.purpose().label())
            .bytes("bytes", "Size", DiskUse::bytes)
            .summed()
            .share("share", "Share", use -> (double) use.bytes() / total)
            .of(opened.diskUse())
            .withNote(
                "The files hold "
                    + Bytes.exact(total)
                    + ", unpacked. How state divides into live and dead is an estimate.");
    return Result.builder().addUnlessEmpty(table).build();
  }
}
