package dev.batchscope.zeebe.engine.sim;

import dev.batchscope.core.model.Kind;
import dev.batchscope.zeebe.record.SizeRule;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;

/** Starts or ends the children of a scope in other portions than the log did. */
final class ChildChunks {
  private static final String BATCH = "PROCESS_INSTANCE_BATCH";

  private final Plan plan;
  private final RecordedSteps recorded;
  private final long continuationLength;

  ChildChunks(Plan plan, RecordedSteps recorded) {
    this.plan = plan;
    this.recorded = recorded;
    continuationLength = plan.continuationLength();
  }

  /** Gathers the children that a step and its chain of continuations write, and cuts them anew. */
  List<Item> regroup(Command command, List<Item> step) {
    Kind kind = recorded.records.kind(command.row);
    boolean continues = kind.type().equals(BATCH);
    if (!continues
        && !kind.intent().equals("TERMINATE_ELEMENT")
        && !(kind.intent().equals("ACTIVATE_ELEMENT")
            && recorded.details.elementType(command.row).equals("MULTI_INSTANCE_BODY"))) {
      return step;
    }
    long scope =
        continues ? recorded.details.scope(command.row) : recorded.records.key(command.row);
    List<Item> own = new ArrayList<>();
    List<Item> children = new ArrayList<>();
    Queue<List<Item>> chain = new ArrayDeque<>(List.of(step));
    for (List<Item> link = chain.poll(); link != null; link = chain.poll()) {
      for (Item item : link) {
        Command inner = item.command();
        if (inner == null || recorded.details.scope(inner.row) != scope) {
          own.add(item);
        } else if (recorded.records.kind(inner.row).type().equals(BATCH)) {
          chain.add(recorded.of(inner));
        } else {
          children.add(item);
        }
      }
    }
    return children.size() < 2 ? step : cut(own, children, command.rule);
  }

  /** The scope's own records, followed by its children or by the command that begins on them. */
  List<Item> cut(List<Item> own, List<Item> children, SizeRule rule) {
    long perBatch = plan.childrenPerBatch.orElse(EngineSettings.ALL);
    List<Item> step = new ArrayList<>(own);
    if (perBatch == EngineSettings.ALL) {
      step.addAll(children);
      return step;
    }
    List<Item> tail = step;
    for (int from = 0; from < children.size(); ) {
      List<Item> rest = children.subList(from, children.size());
      int count =
          perBatch == EngineSettings.FILL
              ? plan.fitting(rest, child -> rule.recordCharge(child.length()))
              : (int) Math.min(perBatch, rest.size());
      List<Item> portion = new ArrayList<>(rest.subList(0, count));
      long position = rest.get(0).position();
      Command continuation = Command.madeUp(position, rule, portion);
      // Were it run in the same batch, batch processing would put the portions together again.
      continuation.mayJoin = from == 0 || perBatch == EngineSettings.FILL;
      tail.add(new Item(position, continuationLength, continuation));
      tail = portion;
      from += count;
    }
    return step;
  }
}
