package dev.batchscope.cli;

import static dev.batchscope.support.Reports.assertMentions;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.batchscope.core.result.Table;
import dev.batchscope.core.result.TableOf;
import dev.batchscope.report.RowFormat;
import dev.batchscope.support.KafkaSegments;
import dev.batchscope.support.Product;
import dev.batchscope.support.RealData;
import dev.batchscope.support.Samples;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ListingsTest {
  private static Path kafka() throws IOException {
    return KafkaSegments.partition(
        List.of(KafkaSegments.batch(2, 0, "none", List.of(new byte[9]))));
  }

  private static String written(RowFormat format, Table table) throws IOException {
    var out = new StringWriter();
    format.write(table.headings(), table.rows().stream(), out);
    return out.toString();
  }

  @Test
  void batchesNameTheAssumedLimitOfEachSystem() throws IOException {
    assertMentions(
        Product.run("batches", Samples.of("healthy"), kafka(), "--top", 1).out(),
        "for zeebe is 4 MiB (the default, assumed)",
        "for kafka is 1 MiB (the default, assumed)");
  }

  @Test
  void anAcceptedBatchAboveTheLimitAsksForTheRealOne() {
    assertEquals("", Product.run("batches", Samples.of("healthy")).err());
    assertMentions(
        Product.run("batches", Samples.of("healthy"), "--limit", 500).err(),
        "the real limit is higher",
        "maxMessageSize");
  }

  @ParameterizedTest
  @ValueSource(strings = {"records", "batches"})
  void estimatedSizesAreLabelledAlsoBesideExactOnes(String command) {
    Path export = RealData.path("zeebe/exports/zdb-log-print-1.2.json");
    assertMentions(Product.run(command, RealData.zip("v8.2"), export).out(), "Stored (estimate)");
    assertMentions(Product.run(command, export, "--format", "csv").err(), "are estimates");
  }

  @Test
  void anUnknownTimeIsEmptyInCsv() throws IOException {
    Table table =
        new TableOf<Long>("t", "")
            .count("n", "", time -> 1)
            .time("at", "", time -> time)
            .of(List.of(-1L, 0L));
    assertEquals("n,at\n1,\n1,1970-01-01T00:00:00Z\n", written(RowFormat.CSV, table));
  }

  @Test
  void oneHugeCellDoesNotPadTheOtherRows() throws IOException {
    String huge = "k".repeat(100_000);
    Table table =
        new TableOf<String>("t", "")
            .text("key", "Key", key -> key)
            .count("n", "N", key -> 1)
            .of(List.of("a", huge, "b"));
    String text = written(RowFormat.TEXT, table);
    assertTrue(text.contains(huge) && text.length() < huge.length() + 1000);
  }
}
