package dev.batchscope.zeebe.analysis.rules.config;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.batchscope.core.model.Level;
import dev.batchscope.core.result.Result;
import dev.batchscope.support.AppLog;
import dev.batchscope.support.RuleTest;
import dev.batchscope.support.Samples;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class RefusedMessageRuleTest extends RuleTest {
  @Override
  protected Result raised() {
    return check(refusedBy("io.grpc.netty.NettyServerStream"));
  }

  @Override
  protected Result quiet() {
    return check(AppLog.healthy(0).file());
  }

  @Override
  protected Result notChecked() {
    return check(
        Samples.file(
            "client.log", "2026-03-03 09:00:00.000 [main] INFO io.camunda.zeebe.client - Hello"));
  }

  private static Path refusedBy(String logger) {
    return AppLog.healthy(0)
        .add(
            9,
            Level.WARN,
            0,
            logger,
            "Exception processing message",
            AppLog.trace(
                "io.grpc.StatusRuntimeException: RESOURCE_EXHAUSTED: gRPC message exceeds maximum size 4194304: 5000123",
                ""))
        .file();
  }

  @Test
  void itTellsTheGatewaysRefusalFromTheClients() {
    assertEquals(
        "The gateway refused at least 1 message above its limit of 4,194,304 bytes. The last had 5,000,123 bytes.",
        only(raised()).summary());
    assertEquals(
        Optional.of("response-refused"),
        only(refusedBy("io.camunda.zeebe.client.job.poller")).reason());
  }
}
