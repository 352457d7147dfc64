package dev.batchscope.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The inputs, and the choice of a log among them. */
final class InputOptions {
  static final String HELP =
      "Files, folders or archives, which are opened together, or a saved case.";

  @Parameters(paramLabel = "INPUT", arity = "1..*", description = HELP)
  List<Path> paths = new ArrayList<>();

  @Option(names = "--log", paramLabel = "NAME", description = "Only this log, such as partition-2.")
  @Nullable String log;
}
