package dev.batchscope.kafka.rules;

import static dev.batchscope.support.KafkaBroker.NOW;
import static dev.batchscope.support.KafkaBroker.commit;
import static dev.batchscope.support.Reports.assertMentions;

import dev.batchscope.core.result.Result;
import dev.batchscope.support.KafkaBroker;
import dev.batchscope.support.RuleTest;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.UnaryOperator;
import org.apache.kafka.common.record.internal.SimpleRecord;
import org.apache.kafka.common.utils.Utils;
import org.junit.jupiter.api.Test;

class UnknownRecordRuleTest extends RuleTest {
  @Override
  protected Result raised() throws IOException {
    return check(
        broker(
            value -> {
              value[1] = 9;
              return value;
            }));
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
  void namesTheVersion() throws IOException {
    assertMentions(
        only(raised()).summary(), "1 record of __consumer_offsets", "version 9 of OFFSET_COMMIT");
  }
}
