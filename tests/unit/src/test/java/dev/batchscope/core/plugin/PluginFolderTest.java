package dev.batchscope.core.plugin;

import static dev.batchscope.support.Reports.assertMentions;
import static dev.batchscope.support.Reports.findings;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.batchscope.core.Progress;
import dev.batchscope.core.app.Services;
import dev.batchscope.core.input.Format;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.PluginFailure;
import dev.batchscope.core.result.Finding;
import dev.batchscope.core.rule.Rule;
import dev.batchscope.core.service.Analyzer;
import dev.batchscope.core.service.Extensions;
import dev.batchscope.core.service.Options;
import dev.batchscope.report.PluginList;
import dev.batchscope.support.Packs;
import dev.batchscope.support.Product;
import dev.batchscope.support.Samples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Jars in the plugin folder, sound and broken. */
class PluginFolderTest {
  private static final String RULE = "META-INF/services/" + Rule.class.getName();
  private static final String HEAD =
      "package x; import dev.batchscope.core.rule.*; import dev.batchscope.core.model.*; public class Own implements Rule<Log> { ";
  private static final String INFO =
      "public RuleInfo<Log> info() { return RuleInfo.of(\"own\", Targets.LOGS).title(\"Own\").summary(\"Seen.\").build(); } ";
  private static final String CHECK =
      "public void check(Log log, RuleContext context) { context.info(log.subject()); } }";

  @TempDir Path folder;

  private void jar(String name, String source, String service, byte[] declaration)
      throws IOException {
    Path classes = Product.temporaryFolder("plugin");
    Path file = Files.writeString(classes.resolve("Own.java"), source);
    assertEquals(
        0,
        ToolProvider.getSystemJavaCompiler()
            .run(null, null, null, "-proc:none", "-d", classes.toString(), file.toString()));
    Map<String, byte[]> files = new HashMap<>(Packs.filesOf(classes, ""));
    files.put(service, declaration);
    Files.write(folder.resolve(name), Packs.pack("zip", files));
  }

  private Extensions extensions() {
    return PluginBundle.extensionsOf(PluginBundle.onClassPath(), new PluginFolder(folder));
  }

  private List<Finding> findings() {
    var services = new Services(extensions());
    try (Case opened =
        services.open(
            List.of(Samples.of("timer-storm")), Product.CACHE, Options.DEFAULTS, new Progress())) {
      return services.analyze(opened, Options.DEFAULTS, new Progress()).findings();
    }
  }

  @Test
  void aRuleRunsHoweverItsDeclarationWasSaved() throws IOException {
    jar("own.jar", HEAD + INFO + CHECK, RULE, "\ufeff# Mine\r\nx.Own \r\n".getBytes(UTF_16LE));
    assertTrue(findings().stream().anyMatch(finding -> finding.id().equals("own")));
    assertEquals(
        "own",
        PluginList.of(extensions(), folder)
            .sections()
            .get("plugins")
            .values()
            .get(0)
            .get("id")
            .text());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "static { if (true) throw new IllegalStateException(\"early\"); } INFO | x.Own | early",
        "private Own() {} INFO | x.Own | public constructor",
        "public RuleInfo<Log> info() { return null; } | x.Own | null",
        "Object hidden = dev.batchscope.cli.Cli.class; INFO | x.Own | dev/batchscope/cli/Cli",
        "INFO | x.Missing | x.Missing",
        "INFO | java.lang.String | does not implement",
        "INFO | # nothing | declares nothing"
      })
  void aBrokenOneIsNamedAndCostsOnlyItself(String members, String declared, String cause)
      throws IOException {
    List<String> usual = findings().stream().map(Finding::summary).toList();
    jar("broken.jar", HEAD + members.replace("INFO", INFO) + CHECK, RULE, declared.getBytes(UTF_8));
    Map<Boolean, List<Finding>> found =
        findings().stream()
            .collect(Collectors.partitioningBy(finding -> finding.id().equals("plugin-failed")));
    assertEquals(usual, found.get(false).stream().map(Finding::summary).toList());
    assertEquals(1, found.get(true).size());
    assertMentions(found.get(true).get(0), "broken.jar", cause);
    assertEquals(1, PluginList.of(extensions(), folder).sections().get("failed").values().size());
  }

  @Test
  void aFileThatIsNoJarAndASecondCopyFailBesideTheFirst() throws IOException {
    jar("a.jar", HEAD + INFO + CHECK, RULE, "x.Own".getBytes(UTF_8));
    Files.copy(folder.resolve("a.jar"), folder.resolve("b.jar"));
    Files.writeString(folder.resolve("c.jar"), "<html>");
    assertEquals(
        List.of("x.Own in b.jar", "c.jar"),
        extensions().failures(Object.class).stream().map(PluginFailure::plugin).toList());
    assertTrue(findings().stream().anyMatch(finding -> finding.id().equals("own")));
  }

  @Test
  void theFrozenFormatAndAnalyzerWorkFromAJar() throws IOException {
    Path frozen = Product.ROOT.resolve("tests/unit/src/test/resources/promise");
    Path classes = Product.temporaryFolder("plugin");
    List<String> sources =
        Packs.filesOf(frozen, "").keySet().stream().filter(name -> name.endsWith(".java")).toList();
    assertEquals(
        0,
        ToolProvider.getSystemJavaCompiler()
            .run(
                null,
                null,
                null,
                Stream.concat(
                        Stream.of("-proc:none", "-d", classes.toString()),
                        sources.stream().map(name -> frozen.resolve(name).toString()))
                    .toArray(String[]::new)));
    Map<String, byte[]> files = new HashMap<>(Packs.filesOf(classes, ""));
    for (Class<?> service : List.of(Format.class, Analyzer.class)) {
      String name =
          files.keySet().stream()
              .filter(file -> file.endsWith(service.getSimpleName() + ".class"))
              .findFirst()
              .orElseThrow();
      files.put(
          "META-INF/services/" + service.getName(),
          name.replace(".class", "").replace('/', '.').getBytes(UTF_8));
    }
    Files.write(folder.resolve("ledger.jar"), Packs.pack("zip", files));
    var services = new Services(extensions());
    try (Case opened =
        services.open(
            List.of(
                Files.writeString(classes.resolve("books.txt"), "#ledger\n" + "7 ".repeat(1200))),
            Product.CACHE,
            Options.DEFAULTS,
            new Progress())) {
      assertMentions(
          services.analyze(opened, Options.DEFAULTS, new Progress()).findings(),
          "A batch of books.txt has 1,200 records.");
    }
  }
}
