package dev.batchscope.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.batchscope.core.app.SavedCase;
import dev.batchscope.core.app.SavedCaseFile;
import dev.batchscope.support.KafkaSegments;
import dev.batchscope.support.Product;
import dev.batchscope.support.Reports;
import dev.batchscope.support.Samples;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the packaged product on machines that lack something, or are set up differently. */
class PackagedProductEnvironmentTest extends WithInstallation {
  private static final String JAVA_OPTS = "BATCHSCOPE_JAVA_OPTS";

  @Test
  void reportsAndChartsNeedNoFont() throws IOException, InterruptedException {
    Path noFonts = Files.writeString(folder.resolve("fonts.conf"), "<fontconfig/>");
    Map<String, Object> bare = Map.of("FONTCONFIG_FILE", noFonts);
    assertSucceeds(run(bare, "demo"));
    Reports.assertMentions(
        Files.readString(folder.resolve("batchscope-demo.html")),
        "<h2>Charts</h2>",
        "data:image/png;base64,");

    Path data = Samples.of("healthy");
    assertSucceeds(run(bare, "simulate", data, "--set", "chunk-bytes=4KiB", "--chart", "bare.png"));
    BufferedImage chart = ImageIO.read(folder.resolve("bare.png").toFile());
    long inkOfTheTitle =
        IntStream.of(chart.getRGB(0, 0, 300, 36, null, 0, 300))
            .filter(pixel -> (pixel & 0xff) < 0x80)
            .count();
    assertTrue(inkOfTheTitle > 300 && inkOfTheTitle < 3000, "Dark pixels: " + inkOfTheTitle);

    assertSucceeds(
        run(Map.of(), "simulate", data, "--set", "chunk-bytes=4KiB", "--chart", "usual.png"));
    assumeFalse(
        Files.mismatch(folder.resolve("bare.png"), folder.resolve("usual.png")) < 0,
        "This Java does not take its fonts from fontconfig.");
  }

  @Test
  void aJavaThatCannotDrawStillWritesTheReport() throws IOException, InterruptedException {
    Map<String, Object> small =
        Map.of(JAVA_OPTS, "--limit-modules java.logging,java.xml,jdk.unsupported");
    Product.Output report = run(small, "analyze", Samples.of("duplicates"), "--format", "html");
    assertSucceeds(report);
    Reports.assertMentions(report.out(), "Findings in full", "lacks the module java.desktop");
    Product.Output chart = run(small, "simulate", Samples.of("healthy"), "--chart", "a.png");
    assertEquals(3, chart.status());
    Reports.assertMentions(chart.err(), "lacks the module java.desktop");
  }

  @Test
  void failOnEndsWithOne() throws IOException, InterruptedException {
    Path cut =
        KafkaSegments.partition(
            List.of(kafkaBatch(0, "none"), corrupt(kafkaBatch(3, "none")), kafkaBatch(6, "none")));
    assertEquals(1, run(Map.of(), "analyze", cut, "--fail-on", "warning").status());
  }

  @ParameterizedTest
  @ValueSource(strings = {"-Xmx1k", "-Xno-such-option", "-XX:MaxMetaspaceSize=3m"})
  void aJavaThatCannotRunEndsWithThree(String option) throws IOException, InterruptedException {
    Product.Output output =
        run(Map.of(JAVA_OPTS, option), "analyze", Samples.of("healthy"), "--fail-on", "error");
    assertEquals(new Product.Output(3, "", output.err()), output);
    Reports.assertMentions(output.err(), "batchscope: ");
  }

  @Test
  void aCrashEndsWithThreeAndLeavesNothingInTheWorkingFolder(@TempDir Path temporary)
      throws IOException, InterruptedException {
    Process script = startListing(Map.of("TMPDIR", temporary));
    long java = script.children().findFirst().orElseThrow().pid();
    new ProcessBuilder("sh", "-c", "kill -SEGV " + java).start().waitFor();
    script.getInputStream().transferTo(OutputStream.nullOutputStream());
    assertEquals(3, script.waitFor());
    assertEquals(List.of("a cache"), List.of(folder.toFile().list()));
    assertTrue(Files.exists(temporary.resolve("batchscope-crash-" + java + ".log")));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void javaEndsWithTheScript(boolean forcibly) throws IOException, InterruptedException {
    Process script = startListing(Map.of());
    Path java = Path.of("/proc/" + script.children().findFirst().orElseThrow().pid(), "cmdline");
    // This keeps the pipe open, since its closing would end the listing by itself.
    try (InputStream unused = Files.newInputStream(java.resolveSibling("fd/1"))) {
      assertTrue(forcibly ? script.toHandle().destroyForcibly() : script.toHandle().destroy());
      assertEquals(forcibly ? 137 : 143, script.waitFor());
      while (isRunning(java)) {
        Thread.sleep(50);
      }
    }
  }

  /** A process that has ended has no command line, even before its parent has collected it. */
  private static boolean isRunning(Path commandLine) {
    try {
      return Files.readAllBytes(commandLine).length > 0;
    } catch (IOException gone) {
      return false;
    }
  }

  @Test
  void aReaderMayCloseThePipe() throws IOException, InterruptedException {
    Process script = startListing(Map.of());
    script.getInputStream().close();
    assertEquals("", new String(script.getErrorStream().readAllBytes(), UTF_8));
    assertEquals(0, script.waitFor());
  }

  /** Returns when Java has begun a listing that is too long for the pipe, and so waits. */
  private Process startListing(Map<String, Object> variables) throws IOException {
    Process script =
        command(variables, "records", Samples.of("duplicates"), "--format", "jsonl").start();
    assertEquals('{', script.getInputStream().read());
    return script;
  }

  @ParameterizedTest
  @ValueSource(strings = {"1.8.0_472", "11.0.30", "16"})
  void anOldJavaIsNamed(String version) throws IOException, InterruptedException {
    Path home = folder.resolve("old");
    Path java = Files.createDirectories(home.resolve("bin")).resolve("java");
    Files.writeString(
        java, "#!/bin/sh\necho 'openjdk version \"" + version + "\" 2021-03-16' >&2\n");
    assertTrue(java.toFile().setExecutable(true));
    Product.Output asked = run(Map.of("JAVA_HOME", home), "--version");
    assertEquals(2, asked.status());
    Reports.assertMentions(asked.err(), "is Java " + version + ". Java 17 or newer is needed");

    Files.writeString(java, "#!/bin/sh\nexit 1\n");
    Files.writeString(
        home.resolve("release"),
        "JAVA_VERSION=\"" + version + "\"\nJAVA_VERSION_DATE=\"2021-03-16\"\n");
    assertEquals(asked, run(Map.of("JAVA_HOME", home), "--version"));
  }

  @Test
  void nativeLibrariesLoadWithAnUnwritableTemporaryFolder()
      throws IOException, InterruptedException {
    assertNativeLibrariesLoad(
        Map.of("TMPDIR", "/proc", JAVA_OPTS, "-Djava.io.tmpdir=/proc"), List.of());
  }

  @Test
  void nativeLibrariesLoadWithATemporaryFolderThatRunsNothing(@TempDir Path temporary)
      throws IOException, InterruptedException {
    String mount = "mount -t tmpfs -o noexec none '" + temporary + "'";
    assumeTrue(
        new ProcessBuilder("sh", "-c", "unshare -rm " + mount).start().waitFor() == 0,
        "This user cannot mount a folder for one process.");
    assertNativeLibrariesLoad(
        Map.of("TMPDIR", temporary, JAVA_OPTS, "-Djava.io.tmpdir=" + temporary),
        List.of("unshare", "-rm", "sh", "-c", mount + " && exec \"$@\"", "sh"));
  }

  private void assertNativeLibrariesLoad(Map<String, Object> variables, List<String> wrapper)
      throws IOException, InterruptedException {
    Path codecs =
        KafkaSegments.partition(
            List.of(kafkaBatch(0, "snappy"), kafkaBatch(3, "zstd"), kafkaBatch(6, "lz4")));
    ProcessBuilder command =
        command(variables, "analyze", codecs, Samples.of("duplicates"), "--format", "json");
    command.command().addAll(0, wrapper);
    JsonNode report = Installation.run(command).json();
    assertTrue(report.at("/stores/0/keys").asLong() > 0);
    assertEquals(Product.json("analyze", codecs, Samples.of("duplicates")), report);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "LANG=xx_XX.UTF-8",
        "LC_ALL=xx_XX.UTF-8",
        "LANG=C.UTF-8 LC_TIME=xx_XX.UTF-8",
        "LANG=C"
      })
  void namesKeepTheirUmlautsInAnyLocale(String variables) throws IOException, InterruptedException {
    Path data = KafkaSegments.partition(List.of(kafkaBatch(0, "none")));
    // The shell makes the name, since the locale of the tests may be unable to.
    String script =
        "name=$(printf 'gr\\303\\266\\303\\237e-0'); cp -R \"$2\" $name; "
            + variables
            + " \"$1\" analyze $name --format json; rm -r $name";
    ProcessBuilder command = command(Map.of(), data);
    command.command().addAll(0, List.of("sh", "-c", script, "sh"));
    Product.Output output = Installation.run(command);
    assertSucceeds(output);
    assertEquals("größe-0", output.json().at("/logs/0/name").asText());
  }

  @ParameterizedTest
  @ValueSource(strings = {"tr -Duser.country=TR", "ar -Duser.country=EG"})
  void theLanguageChangesNoResult(String language) throws IOException, InterruptedException {
    Path data = Samples.of("duplicates");
    assertEquals(
        Product.run("analyze", data),
        run(Map.of(JAVA_OPTS, "-Duser.language=" + language), "analyze", data));
  }

  /** Java 17 gives such a user the home "?", which the option stands in for. */
  @Test
  void aUserWithNoPasswdEntryWritesOnlyTheCacheInHome() throws IOException, InterruptedException {
    Path input = KafkaSegments.partition(List.of(kafkaBatch(0, "zstd")));
    String before = Installation.listing(input);
    Map<String, Object> variables =
        Map.of("HOME", folder, "BATCHSCOPE_CACHE", "", "JAVA_TOOL_OPTIONS", "-Duser.home=?");
    Product.Output report =
        Installation.run(
            command(variables, "analyze", ".", "--format", "html").directory(input.toFile()));
    Reports.assertMentions(report.out(), "data:image/png");
    assertEquals(before, Installation.listing(input));
    assertEquals(List.of(".cache"), List.of(folder.toFile().list()));
    assertTrue(Files.isDirectory(folder.resolve(".cache/batchscope/indexes")));
  }

  @Test
  void aTemporaryFolderInsideAnInputIsPassedOver() throws IOException, InterruptedException {
    Path input = KafkaSegments.partition(List.of(kafkaBatch(0, "zstd")));
    Path inside = Files.createDirectory(input.resolve("tmp"));
    String before = Installation.listing(input);
    assertSucceeds(run(Map.of("TMPDIR", inside), "analyze", input));
    assertEquals(before, Installation.listing(input));
  }

  @Test
  void theWindowRefusesACacheInsideAnInput() throws IOException, InterruptedException {
    Path input = Files.createDirectory(folder.resolve("ticket"));
    Path saved = folder.resolve("ticket.batchscope");
    new SavedCaseFile(saved).write(SavedCase.BLANK.withInputs(List.of(input)));
    for (Path argument : List.of(input, saved)) {
      Product.Output output =
          run(
              Map.of("DISPLAY", display(), "BATCHSCOPE_CACHE", input.resolve("cache")),
              "open",
              argument);
      assertEquals(2, output.status());
      Reports.assertMentions(output.err(), "The cache folder", "lies inside");
      assertEquals(List.of(), List.of(input.toFile().list()));
    }
  }

  @Test
  void theWindowOpensWithSignsInItsPathsAndWritesNothingElsewhere(@TempDir Path temporary)
      throws IOException, InterruptedException {
    Path input = KafkaSegments.partition(List.of(kafkaBatch(0, "zstd")));
    String before = Installation.listing(input);
    Map<String, Object> variables =
        Map.of(
            "DISPLAY",
            display(),
            "HOME",
            input,
            "TMPDIR",
            temporary,
            "BATCHSCOPE_CACHE",
            folder.resolve("cache #1 %41"));
    Path messages = Product.temporaryFolder("window").resolve("err");
    Process window =
        command(variables, "open", ".")
            .directory(input.toFile())
            .redirectError(messages.toFile())
            .start();
    try {
      // The preferences are saved once the case is open, and here they would lie inside it.
      while (!Files.readString(messages).contains("workbench.properties lies inside an input.")) {
        assertFalse(window.waitFor(100, TimeUnit.MILLISECONDS), Files.readString(messages));
      }
    } finally {
      window.destroy();
      window.waitFor();
    }
    assertEquals(before, Installation.listing(input));
    assertEquals(List.of("cache #1 %41"), List.of(folder.toFile().list()));
    assertEquals(List.of(), List.of(temporary.toFile().list()));
  }

  private static String display() {
    assumeTrue(System.getenv("DISPLAY") != null, "There is no display.");
    return System.getenv("DISPLAY");
  }

  private static byte[] kafkaBatch(long offset, String codec) {
    return KafkaSegments.batch(2, offset, codec, KafkaSegments.values(new Random(offset), 3, 200));
  }

  private static byte[] corrupt(byte[] batch) {
    batch[batch.length - 2] ^= 1;
    return batch;
  }

  private static void assertSucceeds(Product.Output output) {
    assertEquals(new Product.Output(0, output.out(), ""), output);
  }

  private ProcessBuilder command(Map<String, Object> variables, Object... arguments) {
    ProcessBuilder command = installation.command(folder, arguments);
    variables.forEach((name, value) -> command.environment().put(name, value.toString()));
    return command;
  }

  private Product.Output run(Map<String, Object> variables, Object... arguments)
      throws IOException, InterruptedException {
    return Installation.run(command(variables, arguments));
  }

  @Test
  void yamlThatExplodesIsRefusedInASmallHeap() throws IOException, InterruptedException {
    String bomb =
        "zeebe: &a0 [x, x]\n"
            + IntStream.range(1, 60)
                .mapToObj(
                    level ->
                        "a%d: &a%d [*a%d, *a%d]\n".formatted(level, level, level - 1, level - 1))
                .collect(joining());
    for (String text :
        List.of(bomb, "zeebe: " + "{a: ".repeat(200_000), "zeebe:\n" + "- a\n".repeat(3_000_000))) {
      Product.Output output =
          run(Map.of(JAVA_OPTS, "-Xmx160m"), "analyze", Samples.file("values.yaml", text));
      assertEquals(2, output.status(), output.err());
      Reports.assertMentions(output.err(), "the limit for configuration");
    }
  }
}
