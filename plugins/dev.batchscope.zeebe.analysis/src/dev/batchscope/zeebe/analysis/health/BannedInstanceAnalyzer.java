package dev.batchscope.zeebe.analysis.health;

import dev.batchscope.core.Progress;
import dev.batchscope.core.Words;
import dev.batchscope.core.index.KeyTotals;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Records;
import dev.batchscope.core.result.Finding;
import dev.batchscope.core.result.Ref;
import dev.batchscope.core.result.Result;
import dev.batchscope.core.result.Severity;
import dev.batchscope.core.result.TableOf;
import dev.batchscope.core.service.Analyzer;
import dev.batchscope.core.service.Options;
import dev.batchscope.zeebe.analysis.Needs;
import dev.batchscope.zeebe.analysis.PartitionView;
import dev.batchscope.zeebe.analysis.ZeebeAnalyzer;
import dev.batchscope.zeebe.engine.rebuild.OverflowMessage;
import dev.batchscope.zeebe.log.ZeebeLog;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.osgi.service.component.annotations.Component;

/** Lists banned instances with the errors that banned them. */
@Component(service = Analyzer.class)
public final class BannedInstanceAnalyzer implements ZeebeAnalyzer {
  private static final String ID = "banned-instance";
  private static final int MOST_LISTED = 50;

  /** The error's text may quote customer data, so only its sort is given. */
  private record Ban(long instance, String partition, String error, Ref place) {}

  @Override
  public String id() {
    return ID;
  }

  @Override
  public int rank() {
    return 4;
  }

  @Override
  public Result analyze(Case opened, Options options, Progress progress) {
    List<Ban> listed = new ArrayList<>();
    var count = new AtomicLong();
    for (PartitionView partition : PartitionView.all(opened)) {
      try (var bans = new KeyTotals(opened, progress)) {
        Bans.visit(partition, progress, (instance, row) -> bans.add(instance, row, 0));
        bans.forEach(
            ban -> {
              if (count.incrementAndGet() <= MOST_LISTED) {
                listed.add(describe(partition, ban.key(), ban.lastRow()));
              }
            });
      }
    }
    Result.Builder result = Needs.state(opened, ID);
    return (listed.isEmpty() ? result : result.add(finding(listed, count.get()))).build();
  }

  private static Ban describe(PartitionView partition, long instance, long errorRow) {
    if (errorRow < 0) {
      return new Ban(
          instance, partition.name(), "no longer in the log", partition.toFamily(Bans.FAMILY));
    }
    ZeebeLog log = partition.log().orElseThrow();
    Records records = log.records();
    long cause = records.rowOf(records.cause(errorRow));
    String message = log.frame(errorRow).value().get("exceptionMessage").text();
    String error =
        (OverflowMessage.isIn(message) ? "a batch too large" : "an exception")
            + (cause < 0 ? "" : " in " + records.kind(cause).title())
            + ", at position "
            + records.position(errorRow);
    return new Ban(instance, partition.name(), error, log.refTo(records.position(errorRow)));
  }

  private static Finding finding(List<Ban> bans, long count) {
    Ban first = bans.get(0);
    return Finding.of(
            ID,
            Severity.ERROR,
            "Banned: "
                + Words.count(count, "instance")
                + ", the first "
                + first.instance()
                + " (error: "
                + first.error()
                + ").")
        .explanation(
            "After an unexpected error the engine ignores an instance for good. It shows no incident, and its data stays in the state.")
        .remedy("Read the ERROR record for the cause, remove it, and create the instances again.")
        .threshold("Any.")
        .evidence("The first", first.place())
        .table(
            new TableOf<Ban>("instances", "Banned instances")
                .key("instance", "Instance", Ban::instance)
                .text("partition", "Partition", Ban::partition)
                .text("error", "Error", Ban::error)
                .leadingTo(Ban::place)
                .of(bans))
        .build();
  }
}
