package dev.batchscope.zeebe.engine.simulate;

import dev.batchscope.core.model.Batches;
import dev.batchscope.core.model.Kind;
import dev.batchscope.core.model.Records;
import dev.batchscope.zeebe.model.command.Checker;
import dev.batchscope.zeebe.release.SizeRule;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.List;
import java.util.Optional;
import java.util.function.LongPredicate;
import java.util.function.Predicate;

/** The writes that came from outside the processor, and results whose commands are not logged. */
final class Arrivals {
  /** A client's command that is dated this much before its predecessor has another clock. */
  private static final double CLOCK_STEP_MILLIS = 1000;

  private final Plan plan;
  private final RecordedSteps recorded;
  private final Batches batches;
  private final Records records;
  private final LongPredicate isAnswer;
  private final List<Optional<Checker>> checkerByKind;
  private final Predicate<Optional<Checker>> wanted;
  private long batch = -1;
  private double time = Double.NEGATIVE_INFINITY;

  /** By how much the clock has been set back so far. */
  private double setBack;

  /** Walks the arrivals whose checker, or lack of one, is wanted. */
  Arrivals(Plan plan, RecordedSteps recorded, Predicate<Optional<Checker>> wanted) {
    this.plan = plan;
    this.recorded = recorded;
    this.wanted = wanted;
    batches = plan.log.batches();
    records = plan.log.records();
    isAnswer = plan.workload.answerTest();
    checkerByKind = records.kinds().stream().map(Checker::writing).toList();
    advance();
  }

  /** When the current one was written; infinite after the last. It never goes backwards. */
  double time() {
    return time;
  }

  /** Whether it is the result of a command that was compacted away. */
  private boolean isOrphan() {
    return records.cause(firstRow()) >= 0;
  }

  Optional<Checker> checker() {
    return isOrphan() ? Optional.empty() : checkerByKind.get(records.kindId(firstRow()));
  }

  SizeRule rule() {
    return recorded.ruleOf(firstRow());
  }

  long batch() {
    return batch;
  }

  Kind kind() {
    return records.kind(firstRow());
  }

  /** Moves past this checker's writes up to a time, and returns their batches. */
  LongList takeUntil(double end) {
    Optional<Checker> writer = checker();
    LongList taken = new LongArrayList();
    do {
      taken.add(batch);
      advance();
    } while (time <= end && checker().equals(writer));
    return taken;
  }

  /** Each call makes them anew, since a command is changed as it is processed. */
  List<List<Item>> itemsOf(LongList writes) {
    return writes.longStream().mapToObj(recorded::firstStepOf).toList();
  }

  void advance() {
    while (++batch < batches.count()) {
      plan.run.progress().check();
      if (!isAnswer.test(batch)) {
        keepTime();
        if (plan.run.covers(records.time(firstRow())) && wanted.test(checker())) {
          return;
        }
      }
    }
    time = Double.POSITIVE_INFINITY;
  }

  /** Without making up for a clock that went back, all that follows would arrive at once. */
  private void keepTime() {
    double written = records.time(firstRow()) + setBack;
    if (written < time - CLOCK_STEP_MILLIS && recorded.details.isClientCommand(firstRow())) {
      setBack += time - written;
    }
    time = Math.max(time, written);
  }

  long firstRow() {
    return batches.firstRow(batch);
  }
}
