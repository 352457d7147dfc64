package dev.batchscope.core.model;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.batchscope.support.FluidStream;
import dev.batchscope.support.Product;
import dev.batchscope.support.Samples;
import dev.batchscope.zeebe.read.dump.PartitionsDump;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CaseTest {
  private static final String PARTITIONS =
      """
      {"1": {"role": "LEADER", "streamProcessorPhase": "PROCESSING"},
       "2": {"role": "DOZING", "streamProcessorPhase": "PAUSED"}}
      """;

  @TempDir Path folder;

  @Test
  void aViewOfOnePartitionKeepsOnlyItsEntriesOfADump() throws IOException {
    Path dump = Files.writeString(folder.resolve("broker-0.json"), PARTITIONS);
    try (Case opened = Product.open(Samples.of("healthy", "--partitions", "3"), dump)) {
      assertEquals(List.of(1, 2), partitionsIn(opened));
      assertEquals(List.of(2), partitionsIn(opened.only("partition-2")));
      assertEquals(List.of(), partitionsIn(opened.only("partition-3")));
    }
  }

  @Test
  void aViewOfAnotherSystemsLogHasNeitherTheDumpNorTheNotesOnIt() throws IOException {
    Path dump = Files.writeString(folder.resolve("broker-0.json"), PARTITIONS);
    try (Case opened = Product.open(new FluidStream().op("A", "1").write(), dump)) {
      assertEquals(
          List.of("broker-0.json"), opened.skipped().stream().map(Skipped::input).toList());
      Case view = opened.only(opened.logs().get(0).name());
      assertEquals(List.of(), view.dumps());
      assertEquals(List.of(), view.skipped());
    }
  }

  private static List<Integer> partitionsIn(Case opened) {
    return opened.sources(PartitionsDump.class).get(0).partitions().stream()
        .map(PartitionsDump.Status::partition)
        .toList();
  }
}
