package dev.batchscope.zeebe.analysis.health;

import dev.batchscope.core.Progress;
import dev.batchscope.core.Words;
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
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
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
    List<Ban> bans = bans(opened, progress);
    Result.Builder result = Needs.state(opened, ID);
    return (bans.isEmpty() ? result : result.add(finding(bans))).build();
  }

  private static List<Ban> bans(Case opened, Progress progress) {
    Map<Long, Ban> bans = new TreeMap<>();
    for (PartitionView partition : PartitionView.all(opened)) {
      partition.forEach(
          "BANNED_INSTANCE",
          progress,
          row -> {
            long instance = row.key().get("processInstanceKey").number();
            bans.put(
                instance,
                new Ban(
                    instance,
                    partition.name(),
                    "no longer in the log",
                    partition.toFamily("BANNED_INSTANCE")));
          });
      partition
          .log()
          .ifPresent(
              log -> {
                Records records = log.records();
                partition
                    .rowsOf(kind -> kind.is("ERROR", "CREATED"), progress)
                    .filter(row -> records.instance(row) > 0)
                    .forEach(
                        row -> {
                          long cause = records.rowOf(records.cause(row));
                          String sort =
                              OverflowMessage.isIn(
                                      log.frame(row).value().get("exceptionMessage").text())
                                  ? "a batch too large"
                                  : "an exception";
                          bans.put(
                              records.instance(row),
                              new Ban(
                                  records.instance(row),
                                  partition.name(),
                                  sort
                                      + (cause < 0 ? "" : " in " + records.kind(cause).title())
                                      + ", at position "
                                      + records.position(row),
                                  log.refTo(records.position(row))));
                        });
              });
    }
    return List.copyOf(bans.values());
  }

  private static Finding finding(List<Ban> bans) {
    Ban first = bans.get(0);
    return Finding.of(
            ID,
            Severity.ERROR,
            "Banned: "
                + Words.count(bans.size(), "instance")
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
                .of(bans.stream().limit(MOST_LISTED).toList()))
        .build();
  }
}
