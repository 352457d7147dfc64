package dev.batchscope.cli;

import static java.util.Objects.requireNonNull;

import dev.batchscope.core.InputException;
import dev.batchscope.core.app.Services;
import dev.batchscope.core.cache.Cache;
import dev.batchscope.core.service.Query;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** The command line: its commands, its help and its exit status. */
public record Cli(Services services, Cache cache, String version) {
  static final int DONE = 0;
  static final int FAIL_ON_REACHED = 1;
  static final int WRONG_INPUT = 2;
  static final int INTERNAL_ERROR = 3;

  public int run(List<String> arguments, Console console) {
    var help = new PrintWriter(console.out());
    try {
      if (arguments.size() > 1) {
        services.loadAhead();
      }
      CommandLine line =
          commandLine(
                  new Context(services, cache, console.verboseIf(arguments.contains("--verbose"))),
                  arguments)
              .setOut(help)
              .setErr(console.err());
      CommandLine.ParseResult parsed = line.parseArgs(arguments.toArray(String[]::new));
      if (CommandLine.printHelpIfRequested(parsed)) {
        return DONE;
      }
      if (!parsed.hasSubcommand()) {
        line.usage(console.err());
        return WRONG_INPUT;
      }
      return ((Command) parsed.subcommand().commandSpec().userObject()).run();
    } catch (CommandLine.ParameterException wrong) {
      console.warn(explain(wrong));
      if (unknownCommand(wrong).filter(word -> new File(word).exists()).isPresent()) {
        console
            .err()
            .println("To report on it, put 'analyze' in front; for the workbench, 'open'.");
      } else {
        CommandLine.UnmatchedArgumentException.printSuggestions(wrong, console.err());
      }
      console
          .err()
          .println("See '" + wrong.getCommandLine().getCommandSpec().qualifiedName() + " --help'.");
      return WRONG_INPUT;
    } catch (IOException | RuntimeException | Error failure) {
      return report(
          failure instanceof UncheckedIOException ? requireNonNull(failure.getCause()) : failure,
          arguments.contains("--verbose"),
          console);
    } finally {
      help.flush();
    }
  }

  private static String explain(CommandLine.ParameterException wrong) {
    String option = wrong.getArgSpec() instanceof OptionSpec spec ? spec.longestName() + ": " : "";
    return wrong.getCause() instanceof InputException cause
        ? option + cause.getMessage()
        : unknownCommand(wrong)
            .map(word -> "'" + word + "' is not a command.")
            .orElse(String.valueOf(wrong.getMessage()));
  }

  private static Optional<String> unknownCommand(CommandLine.ParameterException wrong) {
    return wrong instanceof CommandLine.UnmatchedArgumentException unmatched
            && !unmatched.isUnknownOption()
            && wrong.getCommandLine().getParent() == null
        ? unmatched.getUnmatched().stream().findFirst()
        : Optional.empty();
  }

  /** Says what failed, and returns the exit status for it. */
  static int report(Throwable failure, boolean verbose, Console console) {
    if (verbose) {
      failure.printStackTrace(console.err());
    }
    if (failure instanceof InputException) {
      console.warn(String.valueOf(failure.getMessage()));
      return WRONG_INPUT;
    }
    if (failure instanceof IOException io) {
      if (Console.isClosedPipe(io)) {
        return DONE;
      }
      console.warn("Reading or writing failed: " + InputException.reason(io) + ".");
      return WRONG_INPUT;
    }
    console.warn(explainCrash(failure, verbose));
    return INTERNAL_ERROR;
  }

  private static String explainCrash(Throwable failure, boolean verbose) {
    if (failure instanceof OutOfMemoryError) {
      return "Out of memory. Give Java more, for example with BATCHSCOPE_JAVA_OPTS=-Xmx2g.";
    }
    if (failure instanceof NoClassDefFoundError
        && String.valueOf(failure.getMessage()).matches("(java/awt|javax/imageio)/.*")) {
      return "This Java cannot draw, because it lacks the module java.desktop.";
    }
    return "Internal error: "
        + failure
        + (verbose ? "" : "\nRun again with --verbose for a stack trace.");
  }

  private CommandSpec root() {
    CommandSpec root = CommandSpec.create().name("batchscope").version("Batchscope " + version);
    root.addOption(
        OptionSpec.builder("-V", "--version")
            .versionHelp(true)
            .description("Show the version.")
            .build());
    root.addOption(
        OptionSpec.builder("-h", "--help")
            .usageHelp(true)
            .scopeType(CommandLine.ScopeType.INHERIT)
            .description("Show this help.")
            .build());
    root.addOption(
        OptionSpec.builder("--verbose")
            .scopeType(CommandLine.ScopeType.INHERIT)
            .description("Show how long the work took, and a stack trace with an error.")
            .build());
    root.usageMessage()
        .description(
            "Measures a broker's log and state: where the bytes went, what is wrong, and what a change would do. It only reads, and opens no network connection.",
            "",
            "With no command it opens the workbench. An INPUT is a file, a folder or an archive, recognised by its content.",
            "")
        .footer(
            "",
            "Start with:",
            "  batchscope demo",
            "  batchscope analyze data.zip",
            "",
            "Exit status: 0 done, also with findings; 1 --fail-on was reached; 2 wrong usage or nothing readable; 3 internal error.",
            "BATCHSCOPE_CACHE sets the cache folder. BATCHSCOPE_JAVA_OPTS adds JVM options, such as -Xmx512m.");
    return root;
  }

  private CommandLine commandLine(Context context, List<String> arguments) {
    var line = new CommandLine(root());
    List<Command> commands =
        List.of(
            new OpenCommand(),
            new DemoCommand(context),
            new AnalyzeCommand(context),
            new ExplainCommand(context),
            new RecordsCommand(context),
            new BatchesCommand(context),
            new StateCommand(context),
            new SqlCommand(context),
            new SimulateCommand(context),
            new CompareCommand(context),
            new RulesCommand(context),
            new PluginsCommand(context),
            new CacheCommand(context),
            new CompletionCommand(context, line));
    // Reading a command's options takes time, and so does loading the queries.
    Optional<Command> named =
        commands.stream()
            .filter(
                command ->
                    arguments.indexOf(
                                command.getClass().getAnnotation(CommandLine.Command.class).name())
                            == 0
                        && !(command instanceof CompletionCommand))
            .findFirst();
    named.map(List::of).orElse(commands).forEach(line::addSubcommand);
    if (named.isEmpty() && !arguments.equals(List.of("--version"))) {
      services.queries().stream()
          .filter(query -> !line.getSubcommands().containsKey(query.name()))
          .forEach(query -> line.addSubcommand(new QueryCommand(context, query).spec()));
      services
          .extensions()
          .failures(Query.class)
          .forEach(failure -> context.console().warn(failure.sentences()));
    }
    line.getSubcommands()
        .values()
        .forEach(
            command ->
                command
                    .getCommandSpec()
                    .usageMessage()
                    .sortOptions(false)
                    .abbreviateSynopsis(true));
    return line.setCaseInsensitiveEnumValuesAllowed(true)
        .setExpandAtFiles(false)
        .setUsageHelpWidth(100)
        .setUsageHelpLongOptionsMaxWidth(26)
        .setColorScheme(CommandLine.Help.defaultColorScheme(CommandLine.Help.Ansi.OFF));
  }
}
