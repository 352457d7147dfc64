package dev.batchscope.zeebe.analysis.health;

import dev.batchscope.core.Progress;
import dev.batchscope.core.Words;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Records;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.Finding;
import dev.batchscope.core.result.Result;
import dev.batchscope.core.result.Severity;
import dev.batchscope.core.service.Analyzer;
import dev.batchscope.core.service.Options;
import dev.batchscope.zeebe.analysis.ZeebeAnalyzer;
import dev.batchscope.zeebe.log.ZeebeLog;
import dev.batchscope.zeebe.log.ZeebeRecords;
import dev.batchscope.zeebe.record.Names;
import it.unimi.dsi.fastutil.longs.Long2LongLinkedOpenHashMap;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.osgi.service.component.annotations.Component;

/** Finds subscriptions that still wait for a message which had expired before they opened. */
@Component(service = Analyzer.class)
public final class LateSubscriptionAnalyzer implements ZeebeAnalyzer {
  /** Each one is read from the log, so only the newest are compared. */
  private static final int MOST_SUBSCRIPTIONS = 10_000;

  private static final int MOST_EVIDENCE = 10;

  @Override
  public String id() {
    return "stuck-subscription";
  }

  @Override
  public int rank() {
    return 17;
  }

  @Override
  public Result analyze(Case opened, Options options, Progress progress) {
    Result.Builder result = Result.builder();
    opened.logs(ZeebeLog.class).forEach(log -> check(log, progress).ifPresent(result::add));
    return result.build();
  }

  private Optional<Finding> check(ZeebeLog log, Progress progress) {
    Records records = log.records();
    ZeebeRecords details = log.details();
    var open = new Long2LongLinkedOpenHashMap();
    records
        .rowsOf(
            kind -> kind.role().equals(Names.EVENT) && kind.type().equals("MESSAGE_SUBSCRIPTION"),
            progress)
        .forEach(
            row -> {
              if (!records.kind(row).intent().equals("CREATED")) {
                open.remove(records.key(row));
              } else if (open.put(records.key(row), row) == 0 && open.size() > MOST_SUBSCRIPTIONS) {
                open.removeFirstLong();
              }
            });
    Map<String, Map<Value, Long>> waiting = new HashMap<>();
    open.values()
        .longStream()
        .forEach(
            row ->
                waiting
                    .computeIfAbsent(details.name(row), unused -> new HashMap<>())
                    .put(log.frame(row).value().get("correlationKey"), row));
    SortedMap<Long, Long> missed = new TreeMap<>();
    records
        .rowsOf(kind -> !waiting.isEmpty() && kind.is("MESSAGE", "PUBLISHED"), progress)
        .filter(row -> waiting.containsKey(details.name(row)))
        .forEach(
            row -> {
              Value message = log.frame(row).value();
              Long subscription =
                  waiting
                      .getOrDefault(details.name(row), Map.of())
                      .get(message.get("correlationKey"));
              if (subscription != null
                  && message.get("deadline").number() < records.time(subscription)) {
                missed.put(subscription, row);
              }
            });
    if (missed.isEmpty()) {
      return Optional.empty();
    }
    Finding.Builder finding =
        Finding.of(
                id(),
                Severity.INFO,
                "On "
                    + log.name()
                    + ", "
                    + Words.count(missed.size(), "subscription")
                    + " opened only after a matching message had expired, the first for '"
                    + details.name(missed.firstKey())
                    + "'.")
            .explanation("The instance still waits, unless another message is meant for it.")
            .remedy("Publish with a longer time to live.")
            .threshold(
                "A message with the same name and correlation key whose deadline is earlier than the subscription.");
    missed.entrySet().stream()
        .limit(MOST_EVIDENCE)
        .forEach(
            pair ->
                finding
                    .evidence("The message", log.refTo(records.position(pair.getValue())))
                    .evidence("Its subscription", log.refTo(records.position(pair.getKey()))));
    return Optional.of(finding.build());
  }
}
