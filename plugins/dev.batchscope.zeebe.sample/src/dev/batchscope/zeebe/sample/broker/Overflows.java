package dev.batchscope.zeebe.sample.broker;

import dev.batchscope.core.model.Value;
import dev.batchscope.zeebe.engine.shape.Draft;
import dev.batchscope.zeebe.engine.shape.Written;
import java.util.List;
import java.util.function.LongSupplier;

/** What a broker writes in place of a step that exceeds the limit. */
final class Overflows {
  private Overflows() {}

  static Step outcome(Cluster cluster, Step.Entry command, LongSupplier keys) {
    Written record = command.record;
    Value value = record.value();
    if (record.kind().type().equals("DEPLOYMENT") && cluster.setup().version().atLeast(8, 2, 13)) {
      value = new Draft(value).with("resources", List.of()).build();
    }
    return new Step(record).reject("EXCEEDED_BATCH_RECORD_SIZE", "", value);
  }
}
