package dev.batchscope.cli;

import static dev.batchscope.support.Reports.assertMentions;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.batchscope.support.Product;
import dev.batchscope.support.Reports;
import dev.batchscope.support.Samples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;

/** The plugin guide and the SQL engine in the unpacked archive. */
class PackagedExtensionsTest extends WithInstallation {
  @Test
  void theGuidesCommandsBuildARuleThatTheProductThenRuns()
      throws IOException, InterruptedException {
    String guide = Files.readString(Product.ROOT.resolve("docs/plugins.md"));
    Files.writeString(
        folder.resolve("LongBatchRule.java"),
        StringUtils.substringBetween(guide, "```java\n", "```"));
    ProcessBuilder build =
        installation
            .command(folder)
            .command("sh", "-ec", StringUtils.substringBetween(guide, "```sh\n", "```"));
    build
        .environment()
        .putAll(
            Map.of(
                "INSTALLATION",
                installation.home().toString(),
                "HOME",
                folder.toString(),
                "PATH",
                System.getProperty("java.home") + "/bin:" + System.getenv("PATH")));
    Product.Output built = Installation.run(build);
    assertEquals(0, built.status(), built.err());
    assertMentions(built.out(), "long-batch.jar", "loaded");

    ProcessBuilder analyze =
        installation.command(folder, "analyze", Samples.of("timer-storm"), "--format", "json");
    analyze
        .environment()
        .put("BATCHSCOPE_PLUGINS", folder.resolve(".config/batchscope/plugins").toString());
    assertMentions(
        guide,
        Reports.onlyFinding(Installation.run(analyze).json(), "long-batch")
            .get("summary")
            .asText());
  }

  @Test
  void onlySqlLoadsTheEngine() throws IOException, InterruptedException {
    Path data = Samples.of("healthy");
    for (List<?> arguments :
        List.of(
            List.of("--version"),
            List.of("analyze", data),
            List.of("sql", "SELECT count(*) FROM records", data))) {
      ProcessBuilder command = installation.command(folder, arguments.toArray());
      command.environment().put("BATCHSCOPE_JAVA_OPTS", "-Xlog:class+load:stderr");
      Product.Output output = Installation.run(command);
      assertEquals(
          List.of(0, arguments.contains("sql")),
          List.of(output.status(), output.err().contains("org.duckdb")),
          arguments::toString);
    }
  }
}
