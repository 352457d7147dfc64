package dev.batchscope.cli;

import dev.batchscope.core.InputException;
import dev.batchscope.core.app.SavedCase;
import dev.batchscope.core.browse.Explanation;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.result.Result;
import dev.batchscope.core.service.Options;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@CommandLine.Command(
    name = "explain",
    description = {
      "Tells what became of an instance, a job, an incident or a message, and what it waits for.",
      "It also finds what is only in the state. The exit status is 0 whether or not the key is found."
    },
    footer = {"", "Example:", "  batchscope explain 2251799813685252 data.zip"})
final class ExplainCommand implements Command {
  private final Context context;

  @Parameters(index = "0", paramLabel = "KEY", description = "The key, as the customer sent it.")
  private String typed = "";

  @Parameters(index = "1..*", paramLabel = "INPUT", arity = "1..*", description = InputOptions.HELP)
  private List<Path> paths = new ArrayList<>();

  @Mixin private final ContentOption content = new ContentOption();
  @Mixin private final LimitOption limit = new LimitOption();
  @Mixin private final ReportOptions report = new ReportOptions();

  ExplainCommand(Context context) {
    this.context = context;
  }

  @Override
  public int run() throws IOException {
    // An input such as broker0 that is put first would pass for a pasted key.
    boolean isInput = !typed.matches("\\d+") && new File(typed).exists();
    long key =
        (isInput ? OptionalLong.empty() : Explanation.keyIn(typed))
            .orElseThrow(
                () ->
                    new InputException(
                        "'"
                            + typed
                            + "' is not a key. A key is a whole number, such as 2251799813685252, and comes before the inputs."));
    SavedCase setup = context.setupOf(paths);
    report.check(setup.inputs());
    Options options = limit.options(context, setup);
    try (Case opened = context.open(setup.inputs(), null, options)) {
      report.check(opened.files());
      Result result =
          context
              .console()
              .working(
                  "explaining",
                  progress ->
                      context
                          .services()
                          .explain(
                              opened,
                              key,
                              content.applyTo(options),
                              () -> context.services().analyze(opened, options, progress),
                              progress));
      report.write("Batchscope explains " + key, result.noting(opened.unread()), context.console());
    }
    return Cli.DONE;
  }
}
