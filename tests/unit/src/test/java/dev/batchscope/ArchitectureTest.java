package dev.batchscope;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.batchscope.support.Product;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The rules of docs/architecture.md that the compiler does not enforce. */
class ArchitectureTest {
  private static final Path PLUGINS = Product.ROOT.resolve("plugins");

  @ParameterizedTest
  @ValueSource(strings = {"core", "analysis", "replay", "report", "cli", "ui"})
  void sharedBundlesNameNoSystem(String bundle) throws IOException {
    assertEquals(
        List.of(),
        sourcesMatching(PLUGINS.resolve("dev.batchscope." + bundle), "(?i)zeebe|kafka|fluid"));
  }

  @Test
  void onlyTheWorkbenchImportsEclipse() throws IOException {
    assertEquals(
        List.of(),
        sourcesMatching(PLUGINS, "import org\\.eclipse").stream()
            .filter(file -> !file.startsWith("dev.batchscope.ui/"))
            .toList());
  }

  @ParameterizedTest
  @CsvSource({
    "cli, ui",
    "ui, cli",
    "replay, analysis",
    "zeebe.engine, (zeebe.)?analysis",
    "core, (?!core)",
    "kafka, (zeebe|fluid)",
    "fluid, (zeebe|kafka)"
  })
  void dependenciesPointOneWay(String bundle, String forbidden) throws IOException {
    assertEquals(
        List.of(),
        sourcesMatching(
            PLUGINS.resolve("dev.batchscope." + bundle), "import dev\\.batchscope\\." + forbidden));
  }

  @Test
  void nothingOpensANetworkConnection() throws IOException {
    assertEquals(List.of(), sourcesMatching(PLUGINS, "java\\.net\\.(?!URL;)|SocketChannel"));
  }

  @Test
  void everyExportIsOnlyForOurOwnBundles() throws IOException {
    for (File bundle :
        PLUGINS.toFile().listFiles(file -> file.getName().startsWith("dev.batchscope."))) {
      String manifest =
          Files.readString(bundle.toPath().resolve("META-INF/MANIFEST.MF")).replace("\n ", "");
      String exports =
          manifest
              .lines()
              .filter(line -> line.startsWith("Export-Package:"))
              .findFirst()
              .orElse("");
      assertFalse(
          exports.replaceAll("[\\w.]+;x-friends:=\"[^\"]+\"", "").contains("dev.batchscope"),
          exports);
    }
  }

  private static List<String> sourcesMatching(Path folder, String regex) throws IOException {
    List<String> matching = new ArrayList<>();
    try (Stream<Path> files = Files.walk(folder)) {
      List<Path> sources = files.filter(file -> file.toString().endsWith(".java")).toList();
      assertFalse(sources.isEmpty());
      for (Path source : sources) {
        if (Pattern.compile(regex).matcher(Files.readString(source)).find()) {
          matching.add(PLUGINS.relativize(source).toString());
        }
      }
    }
    return matching;
  }
}
