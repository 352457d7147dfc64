package dev.batchscope.replay;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.batchscope.support.Product;
import dev.batchscope.support.Reports;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SampleTest {
  @Test
  void aLimitThatStopsTheTrafficIsNamed(@TempDir Path folder) {
    Reports.assertMentions(
        Product.json("sample", folder, "--limit", "1KiB").get("summary"), "--limit");
  }

  @Test
  void anInstanceThatWasNeverCreatedIsNotCancelled(@TempDir Path folder) {
    Product.json(
        "sample",
        folder,
        "--scenario",
        "cancel",
        "--size",
        "1",
        "--broker-version",
        "8.5.4",
        "--limit",
        "20KiB");
    assertEquals(List.of(), Product.lines("records", folder, "--intent", "CANCEL"));
  }
}
