package dev.batchscope;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.batchscope.core.Progress;
import dev.batchscope.core.app.Services;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.rule.Rule;
import dev.batchscope.core.service.Extensions;
import dev.batchscope.core.service.Options;
import dev.batchscope.support.Product;
import dev.batchscope.support.Reports;
import dev.batchscope.support.Samples;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PluginGuideTest {
  @Test
  void theExampleAndItsTestCompileAndTheRuleFindsWhatTheGuideSays(@TempDir Path folder)
      throws Exception {
    String guide = Files.readString(Product.ROOT.resolve("docs/plugins.md"));
    String[] blocks = guide.split("```java\n", -1);
    Path source =
        Files.writeString(folder.resolve("LongBatchRule.java"), blocks[1].split("```", 2)[0]);
    Path test =
        Files.writeString(folder.resolve("LongBatchRuleTest.java"), blocks[2].split("```", 2)[0]);
    assertEquals(
        0,
        ToolProvider.getSystemJavaCompiler()
            .run(
                null,
                null,
                null,
                "-proc:none",
                "-d",
                folder.toString(),
                source.toString(),
                test.toString()));
    try (var loader =
            new URLClassLoader(new URL[] {folder.toUri().toURL()}, Rule.class.getClassLoader());
        Case healthy = Product.open(Samples.of("healthy"));
        Case storm = Product.open(Samples.of("timer-storm"))) {
      Object rule = loader.loadClass("com.example.LongBatchRule").getConstructor().newInstance();
      var services = new Services(new Extensions(List.of(rule)));
      assertEquals(
          List.of(), services.analyze(healthy, Options.DEFAULTS, new Progress()).findings());
      Reports.assertMentions(
          guide,
          services.analyze(storm, Options.DEFAULTS, new Progress()).findings().get(0).summary());
    }
  }
}
