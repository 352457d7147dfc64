package dev.batchscope.zeebe.sample.process;

import dev.batchscope.core.model.Value;
import dev.batchscope.zeebe.engine.step.Documents;
import dev.batchscope.zeebe.engine.step.PlannedRecord;
import dev.batchscope.zeebe.model.fields.ProcessInstanceValue;
import dev.batchscope.zeebe.model.fields.TimerValue;
import dev.batchscope.zeebe.sample.broker.SamplePartition;
import dev.batchscope.zeebe.sample.broker.Step;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongUnaryOperator;

/** Waits until a run of the timer checker finds it due. */
public final class TimerCatch implements Activity {
  private record Waiting(Element element, long key, Value timer) {}

  private final String id;
  private final LongUnaryOperator dueDates;
  private long created;
  private final Map<Long, Waiting> waiting = new LinkedHashMap<>();

  /** {@code dueDates} gives each timer its time, by its number from 0. */
  public TimerCatch(String id, LongUnaryOperator dueDates) {
    this.id = id;
    this.dueDates = dueDates;
  }

  @Override
  public String id() {
    return id;
  }

  @Override
  public String type() {
    return "INTERMEDIATE_CATCH_EVENT";
  }

  @Override
  public void activate(Element element, Step step) {
    SamplePartition partition = element.instance.partition;
    var timer =
        new Waiting(
            element,
            partition.nextKey(),
            partition
                .cluster()
                .shapes()
                .of("TIMER")
                .from(element.value)
                .with("elementInstanceKey", element.key)
                .with("targetElementId", id)
                .with("dueDate", dueDates.applyAsLong(created++))
                .build());
    element
        .event(
            step.event("TIMER", "CREATED", timer.key(), timer.timer()),
            ProcessInstanceValue.ELEMENT_ACTIVATED)
        .then(() -> waiting.put(timer.key(), timer));
  }

  /** One scan. A timer stays due until it is processed, so a second scan may write it again. */
  public void check(SamplePartition partition) {
    partition.receive(
        waiting.values().stream()
            .filter(timer -> TimerValue.DUE_DATE.in(timer.timer()) <= partition.cluster().now())
            .map(timer -> PlannedRecord.command("TIMER", "TRIGGER", timer.key(), timer.timer()))
            .toList(),
        command ->
            step -> {
              Waiting timer = waiting.remove(command.key());
              if (timer == null) {
                step.reject("NOT_FOUND", "Synthetic: no such timer was found", command.value());
              } else {
                Element element = timer.element();
                element.finish(
                    step.event("TIMER", "TRIGGERED", timer.key(), timer.timer())
                        .add(
                            element.instance.steps.triggering(
                                element.key, element.value, Documents.join(List.of()))));
              }
            });
  }
}
