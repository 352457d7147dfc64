package dev.batchscope.cli;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.batchscope.support.Packs;
import dev.batchscope.support.Product;
import dev.batchscope.support.RealData;
import dev.batchscope.support.Reports;
import dev.batchscope.support.Samples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Unpacks the Linux archive outside the checkout, read-only, and runs it as a user would, with no
 * display.
 */
class PackagedProductTest {
  private static final Path ARCHIVE =
      Product.ROOT.resolve("product/target/products/batchscope-linux.gtk.x86_64.tar.gz");

  @TempDir static Path installation;

  private static Path home;
  private static String installed;

  @TempDir Path folder;

  @BeforeAll
  static void install() throws IOException, InterruptedException {
    home = Files.createDirectory(installation.resolve("my tools"));
    assertEquals(
        0,
        new ProcessBuilder("tar", "-xzf", ARCHIVE.toString(), "-C", home.toString())
            .inheritIO()
            .start()
            .waitFor());
    try (Stream<Path> files = Files.walk(home)) {
      files.forEach(file -> file.toFile().setReadOnly());
    }
    installed = listing();
  }

  /** Permissions do not stop root, so the files are compared too. */
  @AfterAll
  static void nothingWasWrittenThere() throws IOException {
    assertEquals(installed, listing());
  }

  private static String listing() throws IOException {
    try (Stream<Path> files = Files.walk(home)) {
      return files
          .sorted()
          .map(file -> file + " " + file.toFile().lastModified())
          .collect(joining("\n"));
    }
  }

  @Test
  void twoProcessesShareOneCache() throws IOException, InterruptedException {
    Path archive =
        Files.write(
            folder.resolve("data.tar.xz"),
            Packs.pack("xz", Packs.filesOf(Samples.of("duplicates"), "data/")));
    Process other =
        command("analyze", archive.toString(), "--format", "json")
            .redirectOutput(folder.resolve("other").toFile())
            .start();
    JsonNode report = start("analyze", archive.toString(), "--format", "json").json();
    assertEquals(0, other.waitFor());
    assertEquals(report, Product.parse(Files.readString(folder.resolve("other"))));
    assertEquals(48, report.at("/duplicates/0/copies").asInt());
    assertTrue(start("cache", "--format", "json").json().get("bytes").asLong() > 0);
    assertEquals(0, start("cache", "clear", "--format", "json").json().get("bytes").asLong());
  }

  @Test
  void theDemoPrintsItsFindingsAndWritesTheReport() throws IOException, InterruptedException {
    Product.Output demo = start("demo");
    assertEquals(new Product.Output(0, demo.out(), ""), demo);
    Reports.assertMentions(
        demo.out(), "synthetic", "batch-rejected", "Deploying 'underwriting.bpmn'");
    Reports.assertMentions(
        Files.readString(folder.resolve("batchscope-demo.html")),
        "<h2>Findings</h2>",
        "data:image/png;base64,");
  }

  @Test
  void realDataGivesTheSameAsInProcess() throws IOException, InterruptedException {
    for (Path input :
        List.of(
            RealData.zip("v8.8"),
            RealData.path("kafka/codecs/logdir"),
            RealData.path("fluid/whatif-6-defaults"))) {
      assertEquals(
          Product.json("analyze", input),
          start("analyze", input.toString(), "--format", "json").json());
    }
  }

  @Test
  void theStatusAndTheVersionComeThrough() throws IOException, InterruptedException {
    Product.Output output = start("analyze", "--", "-data");
    assertEquals(2, output.status());
    Reports.assertMentions(output.err(), "-data: no such file");
    assertTrue(start("--version").out().matches("Batchscope \\d+\\.\\d+\\.\\d+\n"));
  }

  @Test
  void everyBundledLibraryIsInTheNotices() throws IOException {
    String notices = Files.readString(home.resolve("THIRD-PARTY-NOTICES.md"));
    List<String> prefixes =
        Pattern.compile("`([^`]+)`")
            .matcher(notices)
            .results()
            .map(match -> match.group(1).replace("*", ""))
            .toList();
    List<String> unlisted =
        Stream.of(home.resolve("plugins").toFile().list())
            .filter(
                bundle ->
                    !bundle.startsWith("dev.batchscope.")
                        && prefixes.stream().noneMatch(bundle::startsWith))
            .toList();
    assertEquals(List.of(), unlisted);
    Reports.assertMentions(Files.readString(home.resolve("LICENSE")), "Apache License");
  }

  private ProcessBuilder command(String... arguments) {
    var command =
        new ProcessBuilder(
            Stream.concat(Stream.of(home.resolve("batchscope").toString()), Stream.of(arguments))
                .toList());
    command
        .environment()
        .keySet()
        .removeAll(List.of("DISPLAY", "WAYLAND_DISPLAY", "JAVA_TOOL_OPTIONS"));
    command.environment().put("BATCHSCOPE_CACHE", folder.resolve("a cache").toString());
    return command.directory(folder.toFile());
  }

  private Product.Output start(String... arguments) throws IOException, InterruptedException {
    int status =
        command(arguments)
            .redirectOutput(folder.resolve("out").toFile())
            .redirectError(folder.resolve("err").toFile())
            .start()
            .waitFor();
    return new Product.Output(
        status, Files.readString(folder.resolve("out")), Files.readString(folder.resolve("err")));
  }
}
