package dev.batchscope.ui.view.manual;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Optional;
import org.apache.commons.io.function.Uncheck;

/** The pages of the manual, which the build copies into this bundle. */
final class Manual {
  /** The pages for every system, in the order in which they are best read. */
  static final List<String> PAGES =
      List.of(
          "workbench",
          "cases",
          "getting-data",
          "logs-and-configuration",
          "findings",
          "proofs",
          "what-ifs",
          "sql",
          "compare",
          "rejections",
          "commands",
          "plugins",
          "formats",
          "glossary");

  private Manual() {}

  static Optional<byte[]> read(String file) {
    return Optional.ofNullable(Manual.class.getResourceAsStream("/manual/" + file))
        .map(
            stream ->
                Uncheck.get(
                    () -> {
                      try (stream) {
                        return stream.readAllBytes();
                      }
                    }));
  }

  static Optional<String> page(String name) {
    return read(name + ".md").map(bytes -> new String(bytes, UTF_8));
  }

  static String titleOf(String name) {
    return page(name)
        .flatMap(text -> text.lines().findFirst())
        .map(line -> line.replaceFirst("#+ ", ""))
        .orElse(name);
  }
}
