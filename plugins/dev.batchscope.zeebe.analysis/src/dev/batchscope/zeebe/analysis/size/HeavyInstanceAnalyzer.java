package dev.batchscope.zeebe.analysis.size;

import dev.batchscope.core.Bytes;
import dev.batchscope.core.Progress;
import dev.batchscope.core.Words;
import dev.batchscope.core.index.KeyTotals;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Limit;
import dev.batchscope.core.model.ProvenLimit;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.Finding;
import dev.batchscope.core.result.Ref;
import dev.batchscope.core.result.Result;
import dev.batchscope.core.result.Severity;
import dev.batchscope.core.result.TableOf;
import dev.batchscope.core.service.Analyzer;
import dev.batchscope.core.service.Options;
import dev.batchscope.zeebe.analysis.ZeebeAnalyzer;
import dev.batchscope.zeebe.log.ZeebeLog;
import dev.batchscope.zeebe.record.SizeRule;
import dev.batchscope.zeebe.state.StateReader;
import dev.batchscope.zeebe.state.ZeebeStore;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.osgi.service.component.annotations.Component;

/** Finds live instances whose visible variables would no longer fit into one batch. */
@Component(service = Analyzer.class)
public final class HeavyInstanceAnalyzer implements ZeebeAnalyzer {
  private static final double WARN_SHARE = 0.8;
  private static final int MOST_SCOPES = 1000;
  private static final int MOST_LISTED = 20;

  private record Heavy(String store, long scope, Value element, long bytes) {
    long instance() {
      return element.get("processInstanceKey").number();
    }

    String process() {
      return element.get("bpmnProcessId").text();
    }
  }

  @Override
  public String id() {
    return "batch-near-limit";
  }

  @Override
  public int rank() {
    return 8;
  }

  @Override
  public Result analyze(Case opened, Options options, Progress progress) {
    Limit limit = options.limitOr(SizeRule.DEFAULT_LIMIT);
    long least = (long) (limit.bytes() * WARN_SHARE);
    List<Heavy> heavy =
        ZeebeStore.newestIn(opened).stream()
            .filter(store -> store.bytesIn("VARIABLES") >= least)
            .flatMap(store -> heaviest(opened, store, progress).stream())
            .filter(one -> one.bytes() >= least)
            .sorted(Comparator.comparingLong(one -> -one.bytes()))
            .collect(
                Collectors.toMap(
                    Heavy::instance, one -> one, (first, later) -> first, LinkedHashMap::new))
            .values()
            .stream()
            .toList();
    Result.Builder result = Result.builder();
    if (!heavy.isEmpty()) {
      result.add(finding(heavy, limit, limitIsHigher(opened, limit, progress)));
    }
    return result.build();
  }

  /** A stored variable was written in one batch, so it proves the limit as a batch does. */
  private static boolean limitIsHigher(Case opened, Limit limit, Progress progress) {
    return ZeebeStore.newestIn(opened).stream()
            .flatMap(store -> store.largestRows().stream())
            .anyMatch(row -> row.family().equals("VARIABLES") && row.valueBytes() > limit.bytes())
        || ProvenLimit.isAbove(limit, opened.logs(ZeebeLog.class), progress);
  }

  private Finding finding(List<Heavy> heavy, Limit limit, boolean limitIsHigher) {
    Heavy worst = heavy.get(0);
    return Finding.of(
            id(),
            limitIsHigher ? Severity.INFO : Severity.WARNING,
            "Live instance "
                + worst.instance()
                + " of '"
                + worst.process()
                + "' sees "
                + Bytes.rounded(worst.bytes())
                + " of variables, "
                + Words.percent(limit.shareOf(worst.bytes()))
                + " of the limit of "
                + limit.describe()
                + ".")
        .explanation(
            Words.count(heavy.size(), "instance")
                + " came this close. A call activity that passes all variables, or a worker that fetches them all, needs them in one batch."
                + (limitIsHigher ? ProvenLimit.CAVEAT : ""))
        .remedy(
            "Move the large values out of the engine, or pass and fetch only the variables that are needed.")
        .threshold(
            "The stored variables of a scope and those around it are at least "
                + Words.percent(WARN_SHARE)
                + " of the limit.")
        .evidence(
            "The variables of scope " + worst.scope(), new Ref.ToFamily(worst.store(), "VARIABLES"))
        .table(
            new TableOf<Heavy>("instances", "Instances by visible variables")
                .key("instance", "Instance", Heavy::instance)
                .text("process", "Process", Heavy::process)
                .bytes("variableBytes", "Variables", Heavy::bytes)
                .of(heavy.stream().limit(MOST_LISTED).toList()))
        .build();
  }

  private static List<Heavy> heaviest(Case opened, ZeebeStore store, Progress progress) {
    try (var totals = new KeyTotals(opened, progress);
        StateReader state = store.open()) {
      state.forEach(
          "VARIABLES",
          progress,
          row -> totals.add(row.key().get("scopeKey").number(), 0, row.valueBytes()));
      Map<Long, Long> bytes =
          totals.top(MOST_SCOPES, KeyTotals.Total::bytes).stream()
              .collect(
                  Collectors.toMap(
                      KeyTotals.Total::key, KeyTotals.Total::bytes, Long::sum, TreeMap::new));
      return bytes.keySet().stream()
          .map(
              scope ->
                  new Heavy(
                      store.name(),
                      scope,
                      state.element(scope),
                      chainOf(scope, state).stream()
                          .mapToLong(one -> bytes.getOrDefault(one, 0L))
                          .sum()))
          .filter(heavy -> !heavy.element().isNil())
          .toList();
    }
  }

  private static Set<Long> chainOf(long innermost, StateReader state) {
    Set<Long> chain = new HashSet<>();
    long scope = innermost;
    while (scope > 0 && chain.add(scope)) {
      scope = state.element(scope).get("flowScopeKey").number();
    }
    return chain;
  }
}
