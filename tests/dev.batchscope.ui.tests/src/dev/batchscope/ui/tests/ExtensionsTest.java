package dev.batchscope.ui.tests;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.batchscope.core.Progress;
import dev.batchscope.core.app.Services;
import dev.batchscope.core.cache.Cache;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.service.Arguments;
import dev.batchscope.core.service.Design;
import dev.batchscope.core.service.Extensions;
import dev.batchscope.core.service.Options;
import dev.batchscope.core.service.Query;
import dev.batchscope.replay.lab.Experiment;
import dev.batchscope.replay.lab.Lab;
import dev.batchscope.ui.app.InstalledExtensions;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.eclipse.core.runtime.FileLocator;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleException;
import org.osgi.framework.FrameworkUtil;

/**
 * The window's registry inside OSGi, with the frozen plugins installed as a bundle of their own.
 */
class ExtensionsTest {
  private static final Path ROOT = Path.of(System.getProperty("batchscope.root"));

  /** Prints what the command line's start-up finds. */
  private static final String LISTER =
      """
      import dev.batchscope.core.plugin.PluginBundle;

      class Lister {
        public static void main(String[] arguments) {
          var extensions = PluginBundle.extensionsOf(PluginBundle.onClassPath());
          extensions.all(Object.class).forEach(one -> System.out.println(one.getClass().getName()));
          extensions.failures(Object.class).forEach(System.out::println);
        }
      }
      """;

  @TempDir static Path folder;
  private static Path promise;
  private static Bundle installed;
  private static Extensions extensions;

  @BeforeAll
  static void install() throws IOException, BundleException {
    promise = folder.resolve("promise");
    Path frozen = ROOT.resolve("tests/unit/src/test/resources/promise");
    var arguments =
        new ArrayList<>(
            List.of(
                "-proc:none",
                "-d",
                promise.toString(),
                "-cp",
                classPathWith(System.getProperty("annotations.jar"))));
    try (Stream<Path> files = Files.walk(frozen)) {
      for (Path file : files.toList()) {
        Files.copy(file, promise.resolve(frozen.relativize(file)));
        if (file.toString().endsWith(".java")) {
          arguments.add(file.toString());
        }
      }
    }
    assertEquals(
        0,
        ToolProvider.getSystemJavaCompiler()
            .run(null, null, null, arguments.toArray(String[]::new)));
    installed =
        FrameworkUtil.getBundle(FileLocator.class)
            .getBundleContext()
            .installBundle("reference:" + promise.toUri());
    extensions = InstalledExtensions.find();
  }

  @AfterAll
  static void uninstall() throws BundleException {
    installed.uninstall();
  }

  @Test
  void theWindowAndTheCommandLineFindTheSameComponents() throws IOException {
    Process lister =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                classPathWith(promise.toString()),
                Files.writeString(folder.resolve("Lister.java"), LISTER).toString())
            .redirectErrorStream(true)
            .start();
    List<String> inWindow =
        extensions.all(Object.class).stream().map(one -> one.getClass().getName()).toList();
    assertEquals(List.of(), extensions.failures(Object.class));
    assertEquals(4, inWindow.stream().filter(name -> name.startsWith("com.example.")).count());
    assertEquals(lister.inputReader().lines().toList(), inWindow);
  }

  @Test
  void theFrozenPluginsRun() throws IOException {
    Path ledger =
        Files.writeString(folder.resolve("books.txt"), "#ledger\n1 2 2\n" + "7 ".repeat(1200));
    var services = new Services(extensions);
    var progress = new Progress();
    try (Case opened =
        services.open(
            List.of(ledger), new Cache(folder.resolve("cache")), Options.DEFAULTS, progress)) {
      Log log = opened.log("books.txt");
      assertEquals(
          "A batch of books.txt has 1,200 records.",
          services.analyze(opened, Options.DEFAULTS, progress).findings().get(0).summary());

      var busiest =
          (Query.OnLog)
              services.queries().stream()
                  .filter(query -> query.name().equals("busiest"))
                  .findFirst()
                  .orElseThrow();
      assertEquals(
          "Key 7 has 1,200 records.",
          busiest.run(opened, log, Arguments.NONE, Options.DEFAULTS, progress).headline().get(0));

      var lab = new Lab(extensions, opened, Options.DEFAULTS, Lab.Scope.of(log));
      assertEquals(
          13,
          lab.run(Experiment.of(List.of(Design.parse("chunk-records=100"))), progress)
              .runs()
              .get(0)
              .outcome()
              .batches());
    }
  }

  /** The jars of the packaged product, and one more entry. */
  static String classPathWith(String entry) throws IOException {
    try (Stream<Path> jars =
        Files.list(ROOT.resolve("product/target/products/batchscope/linux/gtk/x86_64/plugins"))) {
      return Stream.concat(jars.map(Path::toString).sorted(), Stream.of(entry))
          .collect(joining(File.pathSeparator));
    }
  }
}
