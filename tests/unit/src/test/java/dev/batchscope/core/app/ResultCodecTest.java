package dev.batchscope.core.app;

import static java.util.stream.Collectors.toSet;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.batchscope.core.Progress;
import dev.batchscope.core.cache.Cache;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.BarChart;
import dev.batchscope.core.result.Result;
import dev.batchscope.core.service.Options;
import dev.batchscope.support.Product;
import dev.batchscope.support.Samples;
import dev.batchscope.zeebe.sample.Scenario;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.NotSerializableException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ResultCodecTest {
  static Stream<String> scenarios() {
    return Scenario.ALL.stream().map(Scenario::name);
  }

  @ParameterizedTest
  @MethodSource("scenarios")
  void theAnalysisOfEveryScenarioComesBackAsItWas(String scenario, @TempDir Path cache)
      throws Exception {
    // With a cache of its own, the result is computed and has not been through the codec already.
    try (Case opened =
        Product.SERVICES.open(
            List.of(Samples.of(scenario)), new Cache(cache), Options.DEFAULTS, new Progress())) {
      assertComesBack(
          Product.SERVICES.analyze(
              opened, Options.DEFAULTS.withPayloads(256, true), new Progress()));
    }
  }

  @Test
  void everyKindOfValueComesBack() throws Exception {
    List<Value> values =
        List.of(
            Value.nil(),
            new Value.Flag(true),
            new Value.Whole(-1),
            new Value.Decimal(Double.NaN),
            new Value.Key(Long.MAX_VALUE),
            new Value.Text("\ud800 \0"),
            new Value.Binary(ByteBuffer.wrap(new byte[] {1, 2, 3}, 1, 2)),
            Value.items(List.of()),
            Value.fields().build());
    assertEquals(
        Set.of(Value.class.getPermittedSubclasses()),
        values.stream().map(Value::getClass).collect(toSet()));
    assertComesBack(Result.builder().section("values", Value.items(values)).build());
  }

  @Test
  void aTypeThatCouldNotBeReadIsRefusedWhenItIsWritten() {
    record Foreign() {}
    assertThrows(
        NotSerializableException.class,
        () -> ResultCodec.encode(resultWith(new Foreign()), OutputStream.nullOutputStream()));
  }

  @SuppressWarnings("unchecked") // No typed way leads to a result that holds a foreign type.
  private static Result resultWith(Object foreign) {
    return new Result(
        (List<String>) (List<?>) List.of(foreign),
        List.of(),
        List.of(),
        List.of(),
        List.of(),
        List.of(),
        Value.fields().build(),
        Map.of());
  }

  private static void assertComesBack(Result result) throws Exception {
    var bytes = new ByteArrayOutputStream();
    ResultCodec.encode(result, bytes);
    assertEquals(result, ResultCodec.decode(new ByteArrayInputStream(bytes.toByteArray())));
  }

  @Test
  void aChartOfBarsComesBack() throws Exception {
    assertComesBack(
        Result.builder()
            .add(
                new BarChart(
                    "id",
                    "Title",
                    "",
                    List.of(new BarChart.Row("row", "", OptionalInt.of(2))),
                    List.of(
                        new BarChart.Column(
                            "column",
                            List.of(
                                new BarChart.Bar(1, 1, 1, "", "", OptionalDouble.of(3), false))))))
            .build());
  }
}
