package dev.batchscope.core.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.batchscope.core.Bytes;
import dev.batchscope.support.KafkaSegments;
import dev.batchscope.support.Packs;
import dev.batchscope.support.Product;
import dev.batchscope.support.RealData;
import dev.batchscope.support.Reports;
import dev.batchscope.support.Samples;
import dev.batchscope.support.Script;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** However sound files were packed, they give the result of the plain ones. */
class PackedFilesTest {
  @TempDir Path folder;

  private static List<Object> resultOf(Map<String, byte[]> files) throws IOException {
    JsonNode report = Product.json("analyze", Packs.folder(files));
    return List.of(
        report.get("logs"),
        report.get("stores"),
        report.at("/tables/facts"),
        Reports.alarms(report));
  }

  @ParameterizedTest
  @CsvSource({
    "gz, raft.*\\.log",
    "gz, .*",
    "zstd, .*-2\\.log",
    "zip, raft.*\\.log",
    "zip, .*-2\\.log"
  })
  void filesThatWerePackedOneByOneKeepTheirNeighbours(String form, String packed)
      throws IOException {
    Map<String, byte[]> plain = Packs.filesOf(Samples.segmented(), "");
    // Only the .meta file tells that the last segment is missing.
    plain.remove(
        plain.keySet().stream()
            .filter(name -> name.matches("raft.*\\.log"))
            .max(Comparator.naturalOrder())
            .orElseThrow());
    Map<String, byte[]> sent = new TreeMap<>();
    for (Map.Entry<String, byte[]> file : plain.entrySet()) {
      if (!file.getKey().matches(packed)) {
        sent.put(file.getKey(), file.getValue());
      } else if (form.equals("zip")) {
        sent.put(file.getKey() + ".zip", Packs.pack(form, Map.ofEntries(file)));
      } else {
        sent.put(file.getKey() + "." + form, Packs.compress(form, file.getValue()));
      }
    }
    assertEquals(List.of("log-gap"), resultOf(plain).get(3));
    assertEquals(resultOf(plain), resultOf(sent));
  }

  @Test
  void oneCutSegmentLeavesTheOthersOneLog() throws IOException {
    Map<String, byte[]> files = new TreeMap<>();
    for (Map.Entry<String, byte[]> file : Packs.filesOf(Samples.segmented(), "").entrySet()) {
      byte[] packed = Packs.compress("gz", file.getValue());
      files.put(
          file.getKey() + ".gz",
          file.getKey().endsWith("-1-2.log") ? Arrays.copyOf(packed, packed.length / 2) : packed);
    }
    JsonNode report = Product.json("analyze", Packs.folder(files));
    assertEquals(1, report.get("logs").size());
    assertEquals(List.of("input-unreadable", "log-gap"), Reports.alarms(report));
  }

  @Test
  void archivesOfOneFileEachFromSeveralBrokersStayApart() throws IOException {
    for (String scenario : List.of("healthy", "duplicates")) {
      Path segment = Samples.segment(Samples.partition(Samples.of(scenario), 1), 1);
      Files.write(
          folder.resolve(scenario + ".zip"),
          Packs.pack("zip", Map.of(segment.getFileName().toString(), Files.readAllBytes(segment))));
    }
    assertEquals(2, Product.json("analyze", folder).get("logs").size());
  }

  @ParameterizedTest
  @CsvSource({
    "code-page-names.zip, 120",
    "long-window.tar.zst, 100",
    "bsdtar-piped.tar.bz2, 100",
    "orders.7z, 100",
    "umlaut-folder.tar.gz, 100"
  })
  void aSoundArchiveIsReadWhole(String name, int records) {
    JsonNode report = Product.json("analyze", RealData.fault("archives/" + name));
    assertEquals(records, Reports.sum(report.get("logs"), "records"));
    assertTrue(report.get("complete").asBoolean());
  }

  @Test
  void aDictionaryIsReadOrNamedAsBeyondTheHeap() {
    Product.Output output =
        Product.run("analyze", RealData.fault("archives/big-dictionary.tar.xz"));
    Reports.assertMentions(
        output.out() + output.err(),
        Runtime.getRuntime().maxMemory() > 1100 * Bytes.MIB
            ? "100 records"
            : "dictionary of 512 MiB");
  }

  @ParameterizedTest
  @ValueSource(strings = {"gz", "xz", "bzip2", "zstd", "lz4-framed"})
  void aTarMayComeInSeveralStreamsAndWithPadding(String form) throws IOException {
    byte[] tar =
        Packs.pack(
            "tar",
            Map.of(
                "t-0/00000000000000000000.log",
                KafkaSegments.batch(2, 0, "none", KafkaSegments.values(new Random(1), 9, 400))));
    var sent = new ByteArrayOutputStream();
    if (form.equals("zstd")) {
      sent.writeBytes(HexFormat.of().parseHex("502a4d180400000001020304"));
    }
    sent.writeBytes(Packs.compress(form, Arrays.copyOf(tar, 700)));
    sent.writeBytes(Packs.compress(form, Arrays.copyOfRange(tar, 700, tar.length)));
    JsonNode report =
        Product.json(
            "analyze", Files.write(folder.resolve("a"), Arrays.copyOf(sent.toByteArray(), 10_240)));
    assertEquals(9, report.at("/logs/0/records").asInt());
    assertTrue(report.get("complete").asBoolean());
  }

  @ParameterizedTest
  @CsvSource({"IBM866, false", "UTF-8, true"})
  void aTarKeepsNamesApartInAnyEncoding(String charset, boolean readable) throws IOException {
    Path file = folder.resolve("a.tar");
    try (var tar = new TarArchiveOutputStream(Files.newOutputStream(file), charset)) {
      for (String name : List.of("до", "за")) {
        byte[] segment = KafkaSegments.batch(2, 0, "none", List.of(name.getBytes(UTF_8)));
        var entry = new TarArchiveEntry(name + "/t-0/00000000000000000000.log");
        entry.setSize(segment.length);
        tar.putArchiveEntry(entry);
        tar.write(segment);
        tar.closeArchiveEntry();
      }
    }
    List<String> names = Product.json("analyze", file).get("logs").findValuesAsText("name");
    assertEquals(2, Set.copyOf(names).size());
    assertEquals(readable, names.contains("до/t-0"));
  }

  @Test
  void anArchiveMayHaveTheEntriesOfALargeBroker() throws IOException {
    // Folders count as entries too, and spare the test as many files.
    TarArchiveEntry[] folders =
        IntStream.range(0, 104_000)
            .mapToObj(number -> new TarArchiveEntry("topic-" + number + "/"))
            .toArray(TarArchiveEntry[]::new);
    Path archive =
        Files.write(
            folder.resolve("a.tgz"),
            Packs.pack("gz", Packs.filesOf(Samples.of("healthy"), ""), folders));
    assertEquals(
        Product.json("analyze", Samples.of("healthy")).get("logs"),
        Product.json("analyze", archive).get("logs"));
  }

  @Test
  void aSecondDownloadIsNoPartOfASplitArchive() throws IOException {
    byte[] export = Files.readAllBytes(Script.export(Samples.of("healthy"), record -> true));
    assertEquals(
        List.of(), resultOf(Map.of("export.json.gz.1", Packs.compress("gz", export))).get(3));
  }
}
