package dev.batchscope.cli;

import dev.batchscope.core.InputException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine;

/**
 * The start script runs the workbench for this command, unless there is no display, or an option.
 */
@CommandLine.Command(name = "open", description = "Opens the workbench.")
final class OpenCommand implements Command {
  @CommandLine.Parameters(
      paramLabel = "INPUT",
      arity = "0..*",
      description = "Files, folders or archives, which are opened together.")
  List<Path> inputs = new ArrayList<>();

  @Override
  public int run() {
    throw new InputException(
        "The workbench needs a display, and takes no options. 'batchscope analyze INPUT' works without one.");
  }
}
