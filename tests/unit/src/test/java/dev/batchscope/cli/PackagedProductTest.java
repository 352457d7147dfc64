package dev.batchscope.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.batchscope.support.Product;
import dev.batchscope.support.RealData;
import dev.batchscope.support.Reports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Starts the built product through its script, as a user would, with no display. */
class PackagedProductTest {
  private static final Path HOME =
      Product.ROOT.resolve("product/target/products/batchscope/linux/gtk/x86_64");

  @TempDir Path folder;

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
  void aRealZipIsAnalyzedInsideOsgi() throws IOException, InterruptedException {
    assertEquals(
        Product.json("analyze", RealData.zip("v8.8")),
        start("analyze", RealData.zip("v8.8").toString(), "--format", "json").json());
  }

  @Test
  void theStatusAndArgumentsThatEquinoxKnowsComeThrough() throws IOException, InterruptedException {
    Product.Output output = start("analyze", "--", "-data");
    assertEquals(2, output.status());
    Reports.assertMentions(output.err(), "-data: no such file");
  }

  @Test
  void everyBundledLibraryIsInTheNotices() throws IOException {
    String notices = Files.readString(HOME.resolve("THIRD-PARTY-NOTICES.md"));
    List<String> prefixes =
        Pattern.compile("`([^`]+)`")
            .matcher(notices)
            .results()
            .map(match -> match.group(1).replace("*", ""))
            .toList();
    List<String> unlisted =
        Stream.of(HOME.resolve("plugins").toFile().list())
            .filter(
                bundle ->
                    !bundle.startsWith("dev.batchscope.")
                        && prefixes.stream().noneMatch(bundle::startsWith))
            .toList();
    assertEquals(List.of(), unlisted);
    Reports.assertMentions(Files.readString(HOME.resolve("LICENSE")), "Apache License");
  }

  private Product.Output start(String... arguments) throws IOException, InterruptedException {
    var command =
        new ProcessBuilder(
            Stream.concat(Stream.of(HOME.resolve("batchscope").toString()), Stream.of(arguments))
                .toList());
    command
        .environment()
        .keySet()
        .removeAll(List.of("DISPLAY", "WAYLAND_DISPLAY", "JAVA_TOOL_OPTIONS"));
    command.environment().put("BATCHSCOPE_CACHE", folder.resolve("a cache").toString());
    int status =
        command
            .directory(folder.toFile())
            .redirectOutput(folder.resolve("out").toFile())
            .redirectError(folder.resolve("err").toFile())
            .start()
            .waitFor();
    return new Product.Output(
        status, Files.readString(folder.resolve("out")), Files.readString(folder.resolve("err")));
  }
}
