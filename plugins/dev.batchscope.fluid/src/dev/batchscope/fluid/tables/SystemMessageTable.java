package dev.batchscope.fluid.tables;

import dev.batchscope.core.Progress;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.SystemMessage;
import dev.batchscope.core.result.Result;
import dev.batchscope.core.result.Table;
import dev.batchscope.core.result.TableOf;
import dev.batchscope.core.service.Options;
import dev.batchscope.core.service.TableAnalyzer;
import dev.batchscope.fluid.model.FluidDocument;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.Predicate;
import org.osgi.service.component.annotations.Component;

/** Lists the newest joins, leaves and summary messages of all documents. */
@Component
public final class SystemMessageTable implements TableAnalyzer {
  private static final int MAX_ROWS = 200;

  private record Row(String log, SystemMessage message) {}

  @Override
  public String id() {
    return "system-messages";
  }

  @Override
  public int rank() {
    return 40;
  }

  @Override
  public Result analyze(Case opened, Options options, Progress progress) {
    return Result.builder()
        .addUnlessEmpty(of(FluidDocument.all(opened, progress), message -> true))
        .build();
  }

  /** The last of the wanted ones. What they say may name a user, and is left out. */
  public static Table of(List<FluidDocument> documents, Predicate<SystemMessage> wanted) {
    Comparator<Row> order =
        Comparator.<Row>comparingLong(row -> row.message().time())
            .thenComparing(Row::log)
            .thenComparingLong(row -> row.message().key());
    Queue<Row> newest = new PriorityQueue<>(order);
    documents.forEach(
        document ->
            document
                .log()
                .systemMessages()
                .filter(wanted)
                .forEach(
                    message -> {
                      newest.add(new Row(document.name(), message));
                      if (newest.size() > MAX_ROWS) {
                        newest.remove();
                      }
                    }));
    return new TableOf<Row>("systemMessages", "System messages")
        .text("log", "Log", Row::log)
        .position("sequenceNumber", "Sequence number", row -> row.message().key())
        .time("time", "Time (UTC)", row -> row.message().time())
        .text("type", "Type", row -> row.message().type())
        .text("client", "Client", row -> row.message().client())
        .of(newest.stream().sorted(order).toList())
        .withNote(
            newest.size() < MAX_ROWS
                ? ""
                : "These are the last "
                    + MAX_ROWS
                    + ". 'batchscope records --system-messages' lists all.");
  }
}
