package dev.batchscope.zeebe.sample.process;

import dev.batchscope.core.model.Value;
import dev.batchscope.zeebe.engine.shape.Draft;
import dev.batchscope.zeebe.engine.shape.Written;
import dev.batchscope.zeebe.engine.step.Documents;
import dev.batchscope.zeebe.sample.broker.Step;
import java.util.List;

/** A running element of a synthetic process instance. */
public final class Element {
  private static final String TYPE = "PROCESS_INSTANCE";

  final Instance instance;
  final long key;
  final Value value;
  private final Activity activity;
  private final Step.Handler whenCompleted;

  /** What a job handed back, which is merged when the element completes. */
  List<Documents.Variable> result = List.of();

  Element(Instance instance, Activity activity, long key, Value value, Step.Handler whenCompleted) {
    this.instance = instance;
    this.activity = activity;
    this.key = key;
    this.value = value;
    this.whenCompleted = whenCompleted;
  }

  /** An element inside this one, not yet started. */
  Element child(Activity inner, Step.Handler next) {
    Value childValue =
        new Draft(value)
            .with("bpmnElementType", inner.type())
            .with("elementId", inner.id())
            .with("flowScopeKey", key)
            .build();
    return new Element(instance, inner, instance.partition.nextKey(), childValue, next);
  }

  void start(Step step) {
    step.followUp(Written.command(TYPE, "ACTIVATE_ELEMENT", key, value), this::activate);
  }

  void activate(Step step) {
    activity.activate(this, event(step, "ELEMENT_ACTIVATING"));
  }

  void finish(Step step) {
    step.followUp(Written.command(TYPE, "COMPLETE_ELEMENT", key, value), this::complete);
  }

  void complete(Step step) {
    activity.complete(this, event(step, "ELEMENT_COMPLETING"));
    whenCompleted.process(event(step, "ELEMENT_COMPLETED"));
  }

  Step event(Step step, String intent) {
    return step.event(TYPE, intent, key, value);
  }
}
