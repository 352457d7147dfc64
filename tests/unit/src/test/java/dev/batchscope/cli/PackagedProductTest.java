package dev.batchscope.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.batchscope.support.Packs;
import dev.batchscope.support.Product;
import dev.batchscope.support.RealData;
import dev.batchscope.support.Reports;
import dev.batchscope.support.Samples;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;

/**
 * Unpacks the Linux archive outside the checkout, read-only, and runs it as a user would, with no
 * display.
 */
class PackagedProductTest extends WithInstallation {

  @Test
  void twoProcessesShareOneCache() throws IOException, InterruptedException {
    Path archive =
        Files.write(
            folder.resolve("data.tar.xz"),
            Packs.pack("xz", Packs.filesOf(Samples.of("duplicates"), "data/")));
    Process other =
        installation
            .command(folder, "analyze", archive.toString(), "--format", "json")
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
    Path home = installation.home();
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

  @Test
  void theArchiveHoldsOnlyItsOwnNativeLibraries() throws IOException {
    List<String> libraries = new ArrayList<>();
    for (File bundle :
        installation
            .home()
            .resolve("plugins")
            .toFile()
            .listFiles((folder, name) -> !name.startsWith("org.eclipse."))) {
      try (var jar = new ZipFile(bundle)) {
        jar.stream()
            .map(ZipEntry::getName)
            .filter(name -> name.matches(".*\\.(so.*|dll|dylib|jnilib|a)"))
            .forEach(libraries::add);
      }
    }
    assertEquals(6, libraries.size(), libraries::toString);
    assertEquals(
        List.of(),
        libraries.stream()
            .filter(
                name ->
                    !name.matches("(?i).*linux.*64.*") || name.matches(".*(arm|aarch|musl|ppc).*"))
            .toList());
    assertTrue(Files.size(Installation.ARCHIVE) <= 80_000_000);
  }

  @Test
  void theEnginesRunFromTheArchive() throws IOException, InterruptedException {
    Path data = Samples.of("timer-storm");
    assertEquals(
        Product.json("analyze", data).at("/logs/0/records").asText(),
        start("sql", "SELECT count(*) FROM records", data, "--format", "csv")
            .out()
            .lines()
            .toList()
            .get(1));
    assertEquals(
        Product.json("simulate", data, "--set", "checker-batch=100"),
        start("simulate", data, "--set", "checker-batch=100", "--format", "json").json());
  }

  @Test
  void theDesktopEntryNamesItsIcon() throws IOException {
    assertTrue(
        Files.readAllLines(installation.home().resolve("batchscope.desktop"))
            .contains("Icon=batchscope"));
    Reports.assertMentions(Files.readString(installation.home().resolve("batchscope.svg")), "<svg");
  }

  @Test
  void bashCompletesCommandsAndTheirOptions() throws IOException, InterruptedException {
    Files.writeString(folder.resolve("completion"), start("completion").out());
    assertEquals(List.of("sample"), completed("batchscope sam"));
    assertEquals(List.of("--prove"), completed("batchscope analyze --pro"));
  }

  private List<String> completed(String line) throws IOException, InterruptedException {
    String script =
        "source ./completion; COMP_LINE=$0; COMP_WORDS=($0); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _complete_batchscope; printf '%s\\n' \"${COMPREPLY[@]}\"";
    return Installation.run(
            new ProcessBuilder("bash", "-c", script, line).directory(folder.toFile()))
        .out()
        .lines()
        .toList();
  }

  private Product.Output start(Object... arguments) throws IOException, InterruptedException {
    return Installation.run(installation.command(folder, arguments));
  }
}
