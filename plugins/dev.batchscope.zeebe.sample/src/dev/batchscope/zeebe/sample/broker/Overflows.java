package dev.batchscope.zeebe.sample.broker;

import dev.batchscope.core.model.Value;
import dev.batchscope.zeebe.engine.rebuild.Overflow;
import dev.batchscope.zeebe.engine.step.PlannedRecord;
import dev.batchscope.zeebe.engine.step.RecordValueBuilder;
import dev.batchscope.zeebe.engine.step.Shapes;
import dev.batchscope.zeebe.engine.step.Steps;
import dev.batchscope.zeebe.model.fields.DeploymentValue;
import dev.batchscope.zeebe.model.fields.ElementTypes;
import dev.batchscope.zeebe.model.fields.ErrorValue;
import dev.batchscope.zeebe.model.fields.IncidentValue;
import dev.batchscope.zeebe.model.fields.Intent;
import dev.batchscope.zeebe.model.fields.ProcessInstanceValue;
import dev.batchscope.zeebe.release.Changes;
import dev.batchscope.zeebe.release.OverflowMessage;
import dev.batchscope.zeebe.release.SizeChanges;
import dev.batchscope.zeebe.release.SizeRule;
import java.util.List;
import java.util.Optional;
import java.util.function.LongSupplier;

/** What a broker writes in place of a step that exceeds the limit. */
final class Overflows {
  private Overflows() {}

  static Step outcome(SampleCluster cluster, Step.Entry command, LongSupplier keys) {
    Shapes shapes = cluster.shapes();
    PlannedRecord record = command.record;
    Value value = record.value();
    Optional<Intent> firstEvent = Steps.firstEventOf(record.kind());
    var step = new Step(record);
    if (firstEvent.isPresent()
        && Changes.INCIDENT_INSTEAD_OF_BAN.include(shapes.version())
        && !ProcessInstanceValue.BPMN_ELEMENT_TYPE.in(value).equals(ElementTypes.PROCESS)) {
      return step.event(firstEvent.get(), record.key(), value)
          .event(
              IncidentValue.CREATED,
              keys.getAsLong(),
              shapes
                  .of(IncidentValue.TYPE)
                  .from(value)
                  .with(IncidentValue.ERROR_TYPE, Overflow.SIZE_INCIDENT)
                  .with(
                      IncidentValue.ERROR_MESSAGE,
                      "Synthetic: the element exceeded MAX_MESSAGE_SIZE limitation")
                  .with(IncidentValue.ELEMENT_INSTANCE_KEY, record.key())
                  .with(IncidentValue.VARIABLE_SCOPE_KEY, record.key())
                  .build());
    }
    if (DeploymentValue.TYPE.test(record.kind())
        && Changes.REJECTION_WITHOUT_RESOURCES.include(shapes.version())) {
      value = new RecordValueBuilder(value).with(DeploymentValue.RESOURCES, List.of()).build();
    }
    boolean old = !SizeChanges.EACH_RECORD_IS_TESTED.include(shapes.version());
    String message =
        (old ? Optional.<String>empty() : appendMessage(cluster, command))
            .orElseGet(() -> claimMessage(cluster, command));
    step.reject(old ? "PROCESSING_ERROR" : Overflow.SIZE_REJECTION, old ? message : "", value);
    if (firstEvent.isPresent() || old) {
      step.event(
          ErrorValue.CREATED,
          keys.getAsLong(),
          shapes
              .of(ErrorValue.TYPE)
              .with(ErrorValue.EXCEPTION_MESSAGE, message)
              .with(ErrorValue.ERROR_EVENT_POSITION, command.position)
              .with(
                  ErrorValue.PROCESS_INSTANCE_KEY,
                  firstEvent.isEmpty() ? -1 : ProcessInstanceValue.PROCESS_INSTANCE_KEY.in(value))
              .build());
    }
    return step;
  }

  private static String claimMessage(SampleCluster cluster, Step.Entry command) {
    SizeRule rule = SizeRule.of(cluster.setup().version());
    long charged =
        rule.batchCharge(
            command.step().entries.stream()
                .mapToLong(entry -> rule.recordCharge(lengthOf(cluster, entry)))
                .sum());
    return "Expected to claim segment of size "
        + charged
        + ", but can't claim more than "
        + cluster.setup().limitBytes()
        + " bytes.";
  }

  /** Empty when every record passes its own test, and only the finished batch is refused. */
  private static Optional<String> appendMessage(SampleCluster cluster, Step.Entry command) {
    SizeRule rule = SizeRule.ofAppending(cluster.setup().version());
    long count = 0;
    long reported = 0;
    long charges = 0;
    for (Step.Entry entry : command.step().entries) {
      long length = lengthOf(cluster, entry);
      charges += rule.recordCharge(length);
      if (!rule.fits(rule.batchCharge(charges), cluster.setup().limitBytes())) {
        return Optional.of(
            "Can't append entry: 'synthetic valueType="
                + entry.record.kind().type()
                + ", intent="
                + entry.record.kind().intent()
                + "' with size: "
                + OverflowMessage.reportedSize(length, rule)
                + " this would exceed the maximum batch size. [ currentBatchEntryCount: "
                + count
                + ", currentBatchSize: "
                + reported
                + "]");
      }
      count++;
      reported += OverflowMessage.reportedSize(length, rule);
    }
    return Optional.empty();
  }

  private static long lengthOf(SampleCluster cluster, Step.Entry entry) {
    return (long) cluster.shapes().metadataLength() + entry.value.length;
  }
}
