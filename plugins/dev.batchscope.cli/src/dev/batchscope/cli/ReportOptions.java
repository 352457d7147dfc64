package dev.batchscope.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.batchscope.core.InputException;
import dev.batchscope.core.io.OutputFiles;
import dev.batchscope.core.result.Result;
import dev.batchscope.report.ReportFormat;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How and where a result is written. */
final class ReportOptions {
  @Option(
      names = "--format",
      paramLabel = "text|json|html",
      description =
          "Default: text, or what the ending of the --output file says. 'analyze' also takes markdown.")
  private @Nullable ReportFormat format;

  @Option(
      names = "--output",
      paramLabel = "FILE",
      description = "Write to this file instead of standard output.")
  private @Nullable Path output;

  private boolean takesMarkdown;

  ReportOptions withMarkdown() {
    takesMarkdown = true;
    return this;
  }

  /** Fails before the work rather than after it. */
  void check(List<Path> inputs) {
    if (format() == ReportFormat.MARKDOWN && !takesMarkdown) {
      throw new InputException("Only 'analyze' writes Markdown.");
    }
    if (output != null) {
      OutputFiles.check(output, inputs);
    }
  }

  boolean writesTo(Path file) {
    return output != null && OutputFiles.areOne(output, file);
  }

  /** The format that was asked for, or else the one that the output file's ending names. */
  ReportFormat format() {
    String name = Objects.toString(output, "").toUpperCase(Locale.ROOT);
    return Optional.ofNullable(format)
        .or(
            () ->
                Stream.of(ReportFormat.values())
                    .filter(
                        known ->
                            name.endsWith("." + known)
                                || (known == ReportFormat.MARKDOWN
                                    && takesMarkdown
                                    && name.endsWith(".MD")))
                    .findFirst())
        .orElse(ReportFormat.TEXT);
  }

  void write(String title, Result result, Console console) throws IOException {
    write(format().text(title, result), console);
  }

  void write(String text, Console console) throws IOException {
    if (output == null) {
      console.print(text);
    } else {
      OutputFiles.write(output, text.getBytes(UTF_8));
    }
  }
}
