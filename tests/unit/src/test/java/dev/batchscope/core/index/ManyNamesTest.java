package dev.batchscope.core.index;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.batchscope.core.model.Case;
import dev.batchscope.support.Product;
import dev.batchscope.support.RealData;
import dev.batchscope.support.Reports;
import dev.batchscope.zeebe.read.log.ZeebeLog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Names stay whole however many there are, and tables stay short. */
class ManyNamesTest {
  @Test
  void namesBeyondTheDictionaryAndLongOnesAreKept() {
    var layout = new Layout("names");
    Column name = layout.column("name");
    LongFunction<String> nameOf = row -> (row % 1000 == 7 ? "é".repeat(1500) : "type-") + row;
    try (Index index =
        Product.CACHE.scratchIndex(
            writer -> {
              try (IndexPart part = writer.part(0)) {
                TableWriter table = part.table(layout);
                for (long row = 0; row < 70_000; row++) {
                  byte[] utf8 = nameOf.apply(row).getBytes(UTF_8);
                  table.setText(name, utf8, 0, utf8.length);
                  table.endRow();
                }
              }
            })) {
      LongFunction<String> read = index.textReader(name);
      LongStream.range(0, 70_000).forEach(row -> assertEquals(nameOf.apply(row), read.apply(row)));
    }
  }

  @Test
  void emptyPartitionsAreOneLineAndNotWhatIsSimulated() {
    Path broker = RealData.fault("kafka/empty-partitions-first");
    String text = Product.run("analyze", broker, "--tables").out();
    Reports.assertMentions(text, "further logs are empty");
    assertTrue(
        text.lines()
            .dropWhile(line -> !line.equals("Logs"))
            .skip(2)
            .findFirst()
            .orElseThrow()
            .contains("orders-0"),
        text);
    assertFalse(Product.json("simulate", broker).get("log").asText().startsWith("__"));
  }

  @Test
  void aJobTypeBeyondTheDictionaryHasItsRealName(@TempDir Path folder) throws IOException {
    String record =
        "{\"partitionId\":1,\"position\":%d,\"key\":%<d,\"timestamp\":1700000000000,\"recordType\":\"EVENT\",\"valueType\":\"JOB\",\"intent\":\"CREATED\",\"value\":{\"type\":\"type-%<d\"}}";
    Path export =
        Files.write(
            folder.resolve("jobs.jsonl"),
            IntStream.rangeClosed(1, 66_000).mapToObj(record::formatted).toList());
    try (Case opened = Product.open(export)) {
      assertEquals("type-66000", opened.sources(ZeebeLog.class).get(0).details().name(65_999));
    }
  }
}
