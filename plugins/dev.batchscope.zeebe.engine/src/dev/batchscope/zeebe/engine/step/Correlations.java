package dev.batchscope.zeebe.engine.step;

import dev.batchscope.core.model.Value;
import dev.batchscope.zeebe.engine.shape.Draft;
import dev.batchscope.zeebe.engine.shape.Written;
import dev.batchscope.zeebe.record.Keys;
import java.util.ArrayList;
import java.util.List;

/** The records with which messages and signals reach the instances that wait for them. */
public record Correlations(Steps steps) {

  /** {@code MESSAGE PUBLISH} at a time, with the subscriptions that it matches. */
  public List<Written> publication(
      Value command, long time, List<Value> subscriptions, int partition) {
    long key = steps.keys().getAsLong();
    long timeToLive = command.get("timeToLive").number();
    Value message = new Draft(command).with("deadline", time + timeToLive).build();
    List<Written> results =
        new ArrayList<>(List.of(Written.event("MESSAGE", "PUBLISHED", key, message)));
    List<Written> correlations = new ArrayList<>();
    for (Value subscription : subscriptions) {
      boolean startsInstance = !subscription.get("startEventId").isNil();
      Value matched =
          new Draft(subscription)
              .with("messageKey", key)
              .from(command, "variables", "correlationKey")
              .build();
      if (startsInstance) {
        results.addAll(instanceStart(matched));
      } else {
        results.add(Written.event("MESSAGE_SUBSCRIPTION", "CORRELATING", key, matched));
      }
      // A command for another partition is sent there, and is not part of this batch.
      if (!startsInstance
          && Keys.partitionOf(subscription.get("processInstanceKey").number()) == partition) {
        correlations.add(
            Written.command(
                "PROCESS_MESSAGE_SUBSCRIPTION",
                "CORRELATE",
                -1,
                steps
                    .shapes()
                    .of("PROCESS_MESSAGE_SUBSCRIPTION")
                    .from(matched)
                    .with("subscriptionPartitionId", partition)
                    .build()));
      }
    }
    results.addAll(correlations);
    if (timeToLive <= 0) {
      results.add(Written.event("MESSAGE", "EXPIRED", key, message));
    }
    return results;
  }

  private List<Written> instanceStart(Value subscription) {
    long instance = steps.keys().getAsLong();
    long definition = subscription.get("processDefinitionKey").number();
    Value root =
        steps
            .root(new Definition(subscription.get("bpmnProcessId").text(), 1, definition), instance)
            .build();
    return List.of(
        Written.event(
            "MESSAGE_START_EVENT_SUBSCRIPTION",
            "CORRELATED",
            instance,
            new Draft(subscription).with("processInstanceKey", instance).build()),
        steps.triggering(
            definition,
            new Draft(root).with("elementId", subscription.get("startEventId")).build(),
            subscription.get("variables")),
        Written.command("PROCESS_INSTANCE", "ACTIVATE_ELEMENT", instance, root));
  }

  /** What a broadcast adds for each catch event that waits for it. */
  public List<Written> signalDelivery(long elementKey, Value catchEvent, Value variables) {
    return List.of(
        steps.triggering(elementKey, catchEvent, variables),
        Written.command("PROCESS_INSTANCE", "COMPLETE_ELEMENT", elementKey, catchEvent));
  }
}
