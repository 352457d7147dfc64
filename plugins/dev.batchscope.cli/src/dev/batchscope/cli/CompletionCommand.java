package dev.batchscope.cli;

import java.io.IOException;
import picocli.AutoComplete;
import picocli.CommandLine;

@CommandLine.Command(
    name = "completion",
    description =
        "Prints a script with which bash and zsh complete commands and options. Load it with: source <(batchscope completion)")
final class CompletionCommand implements Command {
  private final Context context;
  private final CommandLine commands;

  CompletionCommand(Context context, CommandLine commands) {
    this.context = context;
    this.commands = commands;
  }

  @Override
  public int run() throws IOException {
    context.console().out().write(AutoComplete.bash(commands.getCommandName(), commands));
    context.console().out().flush();
    return Cli.DONE;
  }
}
