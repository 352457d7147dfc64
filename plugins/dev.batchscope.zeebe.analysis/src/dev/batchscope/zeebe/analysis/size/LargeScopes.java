package dev.batchscope.zeebe.analysis.size;

import dev.batchscope.core.Progress;
import dev.batchscope.core.index.KeyTotals;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Kind;
import dev.batchscope.core.model.Records;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.Ref;
import dev.batchscope.zeebe.engine.rebuild.Recall;
import dev.batchscope.zeebe.log.ZeebeLog;
import dev.batchscope.zeebe.log.ZeebeRecords;
import dev.batchscope.zeebe.record.BrokerVersion;
import dev.batchscope.zeebe.record.Names;
import dev.batchscope.zeebe.state.StateReader;
import dev.batchscope.zeebe.state.ZeebeStore;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.List;
import java.util.function.ToLongFunction;

/** Finds the parallel multi-instance bodies with the most children, in a log and in a state. */
final class LargeScopes {
  private static final int MOST_CANDIDATES = 50;
  private static final String BODY = "MULTI_INSTANCE_BODY";

  /** {@code children} counts those that were started or planned, or in a state the live ones. */
  record Scope(
      long key,
      long children,
      long started,
      Value body,
      Value child,
      BrokerVersion version,
      Ref place) {}

  private LargeScopes() {}

  static List<Scope> inLog(Case opened, ZeebeLog log, long leastChildren, Progress progress) {
    Records records = log.records();
    ZeebeRecords details = log.details();
    if (!log.elementTypes().contains(BODY)
        && records.kinds().stream().noneMatch(LargeScopes::announces)) {
      return List.of();
    }
    try (var totals = new KeyTotals(opened, progress);
        var recall = new Recall(opened, log, progress)) {
      LongSet planned = new LongOpenHashSet();
      records
          .rowsOf(kind -> starts(kind) || announces(kind), progress)
          .filter(row -> details.scope(row) > 0)
          .forEach(
              row -> {
                if (starts(records.kind(row))) {
                  totals.add(details.scope(row), row, 0);
                } else if (!planned.contains(details.scope(row))) {
                  // The first one says how many children are to come, which rides along as bytes.
                  long remaining = log.frame(row).value().get("index").number();
                  if (remaining >= leastChildren && planned.add(details.scope(row))) {
                    totals.add(details.scope(row), row, remaining);
                  }
                }
              });
      ToLongFunction<KeyTotals.Total> children = total -> Math.max(total.bytes(), started(total));
      return totals
          .top(
              MOST_CANDIDATES,
              total ->
                  children.applyAsLong(total) >= leastChildren ? children.applyAsLong(total) : 0)
          .stream()
          .filter(total -> !isSequential(log, total, progress))
          .map(
              total ->
                  new Scope(
                      total.key(),
                      children.applyAsLong(total),
                      started(total),
                      recall.element(total.key(), total.firstRow()),
                      log.frame(total.lastRow()).value(),
                      details.version(total.lastRow()),
                      new Ref.ToRecord(log.name(), records.position(total.firstRow()))))
          .filter(LargeScopes::isMultiInstance)
          .toList();
    }
  }

  static List<Scope> inState(
      Case opened, ZeebeStore store, BrokerVersion version, long leastChildren, Progress progress) {
    String family = "ELEMENT_INSTANCE_PARENT_CHILD";
    if (store.keysIn(family) < leastChildren) {
      return List.of();
    }
    try (var totals = new KeyTotals(opened, progress);
        StateReader state = store.open()) {
      state.forEach(
          family,
          progress,
          row ->
              totals.add(
                  row.key().get("parentKey").number(), row.key().get("childKey").number(), 0));
      return totals
          .top(
              MOST_CANDIDATES,
              total -> total.key() > 0 && total.count() >= leastChildren ? total.count() : 0)
          .stream()
          .map(
              total ->
                  new Scope(
                      total.key(),
                      total.count(),
                      total.count(),
                      state.element(total.key()),
                      state.element(total.firstRow()),
                      version,
                      new Ref.ToFamily(store.name(), family)))
          .filter(LargeScopes::isMultiInstance)
          .toList();
    }
  }

  private static boolean starts(Kind kind) {
    return kind.is("PROCESS_INSTANCE", "ELEMENT_ACTIVATING");
  }

  private static boolean announces(Kind kind) {
    return kind.is("PROCESS_INSTANCE_BATCH", "ACTIVATE") && kind.role().equals(Names.COMMAND);
  }

  /** Whether the children were not announced, and the first ends before the second starts. */
  private static boolean isSequential(ZeebeLog log, KeyTotals.Total children, Progress progress) {
    Records records = log.records();
    ZeebeRecords details = log.details();
    long first = records.key(children.firstRow());
    return children.bytes() == 0
        && log.records()
            .rowsOf(
                children.firstRow() + 1,
                kind -> starts(kind) || kind.is("PROCESS_INSTANCE", "ELEMENT_COMPLETED"),
                progress)
            .filter(
                row ->
                    starts(records.kind(row))
                        ? details.scope(row) == children.key()
                        : records.key(row) == first)
            .limit(1)
            .anyMatch(row -> records.key(row) == first);
  }

  /** The command that announced the children was counted among them. */
  private static long started(KeyTotals.Total total) {
    return total.count() - Long.signum(total.bytes());
  }

  private static boolean isMultiInstance(Scope scope) {
    return scope.body().get("bpmnElementType").text().equals(BODY);
  }
}
