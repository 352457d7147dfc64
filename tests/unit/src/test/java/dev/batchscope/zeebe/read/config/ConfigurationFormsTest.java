package dev.batchscope.zeebe.read.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.batchscope.core.Bytes;
import dev.batchscope.core.Progress;
import dev.batchscope.core.cache.Cache;
import dev.batchscope.core.io.SmallFiles;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Limit;
import dev.batchscope.core.service.Options;
import dev.batchscope.support.Configs;
import dev.batchscope.support.Product;
import dev.batchscope.support.Reports;
import dev.batchscope.support.Samples;
import dev.batchscope.zeebe.config.ClusterConfiguration;
import dev.batchscope.zeebe.model.Partition;
import dev.batchscope.zeebe.model.size.SizeLimits;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Every form of configuration gives its limit, and nothing else that it holds. */
class ConfigurationFormsTest {
  private static final long TWELVE = 12 * Bytes.MIB;
  private static final String SECRET = "Zq7wordOfPassage";

  static Stream<Arguments> forms() throws IOException {
    return Stream.of(
            IOUtils.resourceToString("/twelve-megabytes.txt", UTF_8)
                .replace("SECRET", SECRET)
                .split("(?m)^=== "))
        .skip(1)
        .map(
            part ->
                Arguments.of(
                    StringUtils.substringBefore(part, "\n"),
                    StringUtils.substringAfter(part, "\n")));
  }

  private static Optional<Long> limitOf(Path... inputs) {
    try (Case opened = Product.open(inputs)) {
      assertEquals(List.of(), opened.damage());
      return ClusterConfiguration.of(opened).limit().map(Limit::bytes);
    }
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("forms")
  void itSetsTheLimitOfALogAndShowsNoSecret(String name, String content) {
    JsonNode report =
        Product.json(
            "analyze",
            Samples.logOnly("healthy"),
            Samples.file(name, content),
            "--include-payloads");
    assertEquals(
        TWELVE, report.at("/logs/0/limitBytes").asLong(), () -> report.get("settings").toString());
    assertEquals("configuration", report.at("/logs/0/limitOrigin").asText());
    assertTrue(report.get("complete").asBoolean());
    assertFalse(report.toString().contains(SECRET));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("forms")
  void itReadsTheSameHoweverItWasSaved(String name, String content) throws IOException {
    Path folder = Product.temporaryFolder("saved");
    for (byte[] saved :
        List.of(
            ("\ufeff" + content.replace("\n", "\r\n")).getBytes(UTF_8),
            content.getBytes(StandardCharsets.UTF_16),
            content.strip().equals(content.stripTrailing())
                ? content.strip().getBytes(UTF_8)
                : content.getBytes(UTF_8))) {
      assertEquals(Optional.of(TWELVE), limitOf(Files.write(folder.resolve(name), saved)));
    }
  }

  @Test
  void noSecretStaysInTheCacheAndTheArchiveOpensAgain(@TempDir Path folder) throws IOException {
    Path archive = folder.resolve("sent.zip");
    try (var zip = new ZipOutputStream(Files.newOutputStream(archive))) {
      for (Arguments form : forms().toList()) {
        zip.putNextEntry(new ZipEntry("sent/" + form.get()[0]));
        zip.write(form.get()[1].toString().getBytes(UTF_8));
      }
      zip.putNextEntry(new ZipEntry("sent/describe-operate-1.log"));
      zip.write(
          Configs.described("operate-1", "camunda/operate:8.5.4", 0, "", "PASS=" + SECRET)
              .getBytes(UTF_8));
    }
    var cache = new Cache(folder.resolve("cache"));
    List<List<?>> seen = new ArrayList<>();
    for (int round = 0; round < 2; round++) {
      try (Case opened =
          Product.SERVICES.open(List.of(archive), cache, Options.DEFAULTS, new Progress())) {
        Product.SERVICES.analyze(opened, Options.DEFAULTS, new Progress());
        seen.add(
            List.of(
                ClusterConfiguration.of(opened).settings(),
                opened.skipped(),
                opened.diskUse(),
                opened.failures()));
      }
      try (Stream<Path> files = Files.walk(cache.root())) {
        assertEquals(
            List.of(),
            files
                .filter(Files::isRegularFile)
                .filter(file -> new String(SmallFiles.read(file), UTF_8).contains(SECRET))
                .toList());
      }
    }
    assertEquals(seen.get(0), seen.get(1));
    Reports.assertMentions(seen.get(1), "12582912");
  }

  @Test
  void aGivenLimitBeatsTheConfiguredOneAndAStateHasItToo() {
    assertEquals(
        "option",
        Product.json("analyze", Samples.logOnly("healthy"), Configs.limit("12MB"), "--limit", "5MB")
            .at("/logs/0/limitOrigin")
            .asText());
    try (Case opened = Product.open(Samples.stateOnly("healthy"), Configs.limit("12MB"))) {
      assertEquals(
          TWELVE,
          SizeLimits.supposed(Partition.all(opened, new Progress()).get(0), Options.DEFAULTS)
              .bytes());
    }
  }

  @Test
  void aPlaceholderTakesItsValueFromAnotherFileOrStaysUnknown() {
    Path yaml =
        Samples.file("application.yaml", "zeebe.broker.network.maxMessageSize: ${LIMIT:1MB}");
    assertEquals(Optional.of(TWELVE), limitOf(yaml, Samples.file(".env", "LIMIT=12MB")));
    assertEquals(
        Optional.empty(),
        limitOf(Samples.file("application.yaml", "zeebe.broker.network.maxMessageSize: ${LIMIT}")));
    assertFalse(
        Product.json("analyze", yaml, Samples.file(".env", "LIMIT=" + SECRET))
            .toString()
            .contains(SECRET));
  }

  @ParameterizedTest
  @CsvSource({"12.12.0, 10485760", "12.13.2,", "14.4.0, 10485760"})
  void someChartsCopyTheSizeOfUploadsIntoTheLimit(String chart, Long limit) {
    assertEquals(
        Optional.ofNullable(limit),
        limitOf(
            Configs.folder(
                "bundle",
                "helm-values.yaml",
                "zeebe:\n  clusterSize: 3\n",
                "helm-history.txt",
                "REVISION\tUPDATED\tSTATUS\tCHART\n1\tMon\tsuperseded\tcamunda-platform-12.11.0\n2\tTue\tdeployed  \tcamunda-platform-"
                    + chart
                    + "\t8.7.x\n")));
  }

  static Stream<Arguments> refused() {
    String bomb =
        "a0: &a0 [x, x]\n"
            + IntStream.range(1, 40)
                .mapToObj(
                    level ->
                        "a"
                            + level
                            + ": &a"
                            + level
                            + " [*a"
                            + (level - 1)
                            + ", *a"
                            + (level - 1)
                            + "]\n")
                .collect(joining());
    return Stream.of(
        Arguments.of(bomb, "With its aliases followed"),
        Arguments.of("zeebe: " + "[".repeat(100_000), "100 levels deep"),
        Arguments.of(
            IntStream.range(0, 200)
                .mapToObj(level -> " ".repeat(level) + "zeebe:\n")
                .collect(joining()),
            "100 levels deep"),
        Arguments.of(
            "zeebe:\n  broker.network:\n    maxMessageSize:12MB\n", "Line 3 names a size limit"),
        Arguments.of("zeebe.broker.network.maxMessageSize=12MB\n", "a colon and a space"),
        Arguments.of("zeebe: &self\n  broker: *self\n", "no finished anchor"),
        Arguments.of("zeebe:\n\tbroker:\n\t\tpassword: " + SECRET + "\n", "indented with tabs"),
        Arguments.of(
            "zeebe:\n  broker.network.maxMessageSize: 12MB\nzeebe:\n  log.level: info\n",
            "line 3 stands twice"),
        Arguments.of("zeebe:\n  password: \"" + SECRET + "\n", "not valid YAML"));
  }

  @ParameterizedTest(name = "{1}")
  @MethodSource("refused")
  void aBrokenOrExplodingFileIsRefusedWithItsCause(String content, String cause) {
    Product.Output output = Product.run("analyze", Samples.file("application.yaml", content));
    assertEquals(2, output.status());
    Reports.assertMentions(output.err(), cause);
    assertFalse(output.err().contains(SECRET));
  }

  @Property(seed = "19", tries = 200)
  void anySpellingAndNestingOfTheKeyBinds(
      @ForAll @Size(3) List<Boolean> nests,
      @ForAll("spellings") String last,
      @ForAll @IntRange(min = 1, max = 90_000) int kilobytes) {
    var text = new StringBuilder("zeebe");
    List<String> parts = List.of("broker", "network", last);
    IntStream.range(0, 3)
        .forEach(
            at ->
                text.append(nests.get(at) ? ":\n" + "  ".repeat(at + 1) : ".")
                    .append(parts.get(at)));
    assertEquals(
        Optional.of(kilobytes * Bytes.KIB),
        limitOf(Samples.file("a.yaml", text + ": " + kilobytes + "KB")));
  }

  @Provide
  Arbitrary<String> spellings() {
    return Arbitraries.of(
        "maxMessageSize", "max-message-size", "max_message_size", "MAXMESSAGESIZE");
  }

  @Property(seed = "19", tries = 400)
  void aDamagedFileIsReadOrRefusedAndCrashesNothing(@ForAll long seed) throws IOException {
    var random = new Random(seed);
    List<Arguments> forms = forms().toList();
    Object[] form = forms.get(random.nextInt(forms.size())).get();
    char[] text = form[1].toString().toCharArray();
    IntStream.range(0, 3)
        .forEach(
            change ->
                text[random.nextInt(text.length)] =
                    "\n {}[]\"':-&*$\\=|".charAt(random.nextInt(16)));
    Product.Output output =
        Product.run(
            "analyze", Samples.file(form[0].toString(), new String(text)), "--format", "json");
    assertTrue(output.status() == 0 || output.status() == 2, output.err());
    assertFalse(
        (output.out() + output.err()).contains("plugin") || output.err().contains("Exception"),
        output.err());
  }
}
