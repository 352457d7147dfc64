package dev.batchscope.zeebe.analysis.load;

import dev.batchscope.core.Progress;
import dev.batchscope.core.Top;
import dev.batchscope.core.Words;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Kind;
import dev.batchscope.core.model.Records;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.Finding;
import dev.batchscope.core.result.Result;
import dev.batchscope.core.result.Severity;
import dev.batchscope.core.service.Analyzer;
import dev.batchscope.core.service.Options;
import dev.batchscope.zeebe.analysis.Needs;
import dev.batchscope.zeebe.analysis.ZeebeAnalyzer;
import dev.batchscope.zeebe.log.ZeebeLog;
import dev.batchscope.zeebe.log.ZeebeRecords;
import dev.batchscope.zeebe.record.Names;
import it.unimi.dsi.fastutil.longs.Long2LongLinkedOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Component;

/** Finds instances that never wait: endless recursion, and loops with no wait state. */
@Component(service = Analyzer.class)
public final class RunawayAnalyzer implements ZeebeAnalyzer {
  private static final int WARN_DEPTH = 100;
  private static final int WARN_FLOWS = 1_000;
  private static final int MOST_TRACKED = 1 << 16;
  private static final int MOST_LISTED = 10;
  private static final Set<String> WAIT_STATES =
      Set.of("JOB", "TIMER", "PROCESS_MESSAGE_SUBSCRIPTION", "USER_TASK", "INCIDENT");

  /** These can wait with no record that names their instance: in a child, or for a signal. */
  private static final Set<String> WAITING_ELEMENTS =
      Set.of("CALL_ACTIVITY", "INTERMEDIATE_CATCH_EVENT");

  private record Call(long root, int depth, long row) {}

  private record Loop(long instance, long flows, long firstRow, long lastRow) {}

  /** What a kind of record tells about a loop. */
  private enum Sign {
    WAIT,
    ELEMENT,
    END,
    FLOW,
    NONE;

    static Sign of(Kind kind) {
      if (!kind.role().equals(Names.EVENT)) {
        return NONE;
      }
      return switch (kind.intent()) {
        case "SEQUENCE_FLOW_TAKEN" -> FLOW;
        case "ELEMENT_ACTIVATED" -> ELEMENT;
        case "ELEMENT_COMPLETED", "ELEMENT_TERMINATED" -> END;
        default -> WAIT_STATES.contains(kind.type()) ? WAIT : NONE;
      };
    }
  }

  @Override
  public String id() {
    return "runaway-instance";
  }

  @Override
  public int rank() {
    return 4;
  }

  @Override
  public Result analyze(Case opened, Options options, Progress progress) {
    Result.Builder result = Needs.log(opened, id(), "deep-recursion");
    opened.logs(ZeebeLog.class).stream()
        .filter(
            log ->
                Needs.records(
                    result,
                    id(),
                    log,
                    "process events",
                    kind -> kind.type().equals("PROCESS_INSTANCE")))
        .forEach(
            log ->
                Stream.of(recursion(log, progress), loops(log, progress))
                    .flatMap(Optional::stream)
                    .forEach(result::add));
    return result.build();
  }

  private static Optional<Finding> recursion(ZeebeLog log, Progress progress) {
    Records records = log.records();
    ZeebeRecords details = log.details();
    var calls = new Long2ObjectLinkedOpenHashMap<Call>();
    var deepest = new Top<Call>(1);
    records
        .rowsOf(kind -> kind.is("PROCESS_INSTANCE", "ELEMENT_ACTIVATING"), progress)
        .filter(row -> details.parentInstance(row) > 0 && records.key(row) == records.instance(row))
        .forEach(
            row -> {
              Call parent =
                  calls.getOrDefault(
                      details.parentInstance(row), new Call(details.parentInstance(row), 0, row));
              var call = new Call(parent.root(), parent.depth() + 1, row);
              remember(calls, records.key(row), call);
              deepest.offer(call.depth(), call);
            });
    return deepest.items().stream()
        .findFirst()
        .filter(call -> call.depth() >= WARN_DEPTH)
        .map(
            call ->
                Finding.of(
                        "deep-recursion",
                        Severity.WARNING,
                        "Call activities in "
                            + log.name()
                            + " nest "
                            + Words.number(call.depth())
                            + " deep below instance "
                            + call.root()
                            + ", down to '"
                            + details.process(call.row())
                            + "'.")
                    .explanation(
                        "A process that calls itself without end keeps the processor busy and grows the state. Calls from before the log's start are not counted.")
                    .remedy(
                        "Cancel the top instance, and give the recursion an end. Recent releases stop it at a depth of 1,000.")
                    .threshold("A depth of " + WARN_DEPTH + ".")
                    .figures(Value.fields().put("depth", call.depth()).build())
                    .evidence("The deepest call", log.refTo(records.position(call.row())))
                    .build());
  }

  private Optional<Finding> loops(ZeebeLog log, Progress progress) {
    Records records = log.records();
    ZeebeRecords details = log.details();
    var byScope = new Long2ObjectLinkedOpenHashMap<Loop>();
    var lastWait = new Long2LongLinkedOpenHashMap();
    lastWait.defaultReturnValue(-1);
    Sign[] signs = records.kinds().stream().map(Sign::of).toArray(Sign[]::new);
    for (long row = 0; row < records.count(); row++) {
      progress.check();
      switch (signs[records.kindId(row)]) {
        case WAIT -> noteWait(lastWait, records.instance(row), row);
        case ELEMENT -> {
          if (WAITING_ELEMENTS.contains(details.elementType(row))) {
            noteWait(lastWait, records.instance(row), row);
          }
        }
        case END -> {
          // Forgetting what has ended keeps the maps small, and so fast.
          byScope.remove(records.key(row));
          lastWait.remove(records.key(row));
        }
        case FLOW -> {
          long instance = records.instance(row);
          Loop loop = byScope.get(details.scope(row));
          remember(
              byScope,
              details.scope(row),
              loop != null && lastWait.get(instance) < loop.firstRow()
                  ? new Loop(instance, loop.flows() + 1, loop.firstRow(), row)
                  : new Loop(instance, 1, row, row));
        }
        case NONE -> {}
      }
    }
    List<Loop> running =
        byScope.values().stream()
            .filter(
                loop ->
                    loop.flows() >= WARN_FLOWS && lastWait.get(loop.instance()) < loop.firstRow())
            .sorted(Comparator.comparingLong(loop -> -loop.flows()))
            .toList();
    return running.isEmpty() ? Optional.empty() : Optional.of(finding(log, running));
  }

  private Finding finding(ZeebeLog log, List<Loop> running) {
    Records records = log.records();
    ZeebeRecords details = log.details();
    Loop worst = running.get(0);
    Finding.Builder finding =
        Finding.of(
                id(),
                Severity.WARNING,
                "Instance "
                    + worst.instance()
                    + " of '"
                    + details.process(worst.lastRow())
                    + "' took "
                    + Words.count(worst.flows(), "sequence flow")
                    + " without ever waiting, round "
                    + cycle(log, worst)
                    + ".")
            .explanation(
                "A loop with no wait state runs as fast as the partition can write, at the cost of everything else. Still looping at the end of the log: "
                    + Words.count(running.size(), "instance")
                    + ".")
            .remedy("Cancel the instances, and give the loop an exit or a timer.")
            .threshold(
                Words.number(WARN_FLOWS)
                    + " flows in one scope with no job, timer, catch event, message, user task, call activity or incident between them.");
    running.stream()
        .limit(MOST_LISTED)
        .forEach(
            loop ->
                finding.evidence(
                    "Instance " + loop.instance(), log.refTo(records.position(loop.lastRow()))));
    return finding.build();
  }

  /** The elements of the loop's last round. */
  private static String cycle(ZeebeLog log, Loop loop) {
    Records records = log.records();
    ZeebeRecords details = log.details();
    Set<String> seen = new HashSet<>();
    Deque<String> round = new ArrayDeque<>();
    LongStream.iterate(loop.lastRow(), row -> row >= loop.firstRow(), row -> row - 1)
        .filter(
            row ->
                details.scope(row) == details.scope(loop.lastRow())
                    && records.kind(row).intent().equals("ELEMENT_ACTIVATING"))
        .mapToObj(details::element)
        .takeWhile(seen::add)
        .forEach(round::addFirst);
    return String.join(" > ", round);
  }

  private static void noteWait(Long2LongLinkedOpenHashMap lastWait, long instance, long row) {
    lastWait.putAndMoveToLast(instance, row);
    if (lastWait.size() > MOST_TRACKED) {
      lastWait.removeFirstLong();
    }
  }

  private static <T> void remember(Long2ObjectLinkedOpenHashMap<T> recent, long key, T value) {
    recent.putAndMoveToLast(key, value);
    if (recent.size() > MOST_TRACKED) {
      recent.removeFirst();
    }
  }
}
