package dev.batchscope.kafka.rules;

import static dev.batchscope.support.KafkaBroker.NOW;
import static dev.batchscope.support.KafkaBroker.commit;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.batchscope.core.result.Ref;
import dev.batchscope.core.result.Result;
import dev.batchscope.support.KafkaBroker;
import dev.batchscope.support.RuleTest;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.UnaryOperator;
import org.apache.kafka.common.record.internal.SimpleRecord;
import org.apache.kafka.common.utils.Utils;
import org.junit.jupiter.api.Test;

class CutRecordRuleTest extends RuleTest {
  @Override
  protected Result raised() throws IOException {
    return check(broker(value -> Arrays.copyOf(value, 11)));
  }

  @Override
  protected Result quiet() throws IOException {
    return check(broker(value -> value));
  }

  @Override
  protected Result notChecked() throws IOException {
    return check(KafkaBroker.withoutLogs());
  }

  private static Path broker(UnaryOperator<byte[]> change) throws IOException {
    var broker = new KafkaBroker();
    SimpleRecord sound = commit("g", "t", 5);
    broker
        .offsets()
        .batch(
            sound,
            new SimpleRecord(
                NOW, Utils.toArray(sound.key()), change.apply(Utils.toArray(sound.value()))));
    return broker.write();
  }

  @Test
  void leadsToTheRecord() throws IOException {
    assertEquals(
        new Ref.ToRecord("__consumer_offsets-0", 1), only(raised()).evidence().get(0).ref());
  }
}
