package dev.batchscope.cli;

import static java.util.stream.Collectors.joining;

import dev.batchscope.core.InputException;
import dev.batchscope.core.input.Cache;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.service.Options;
import dev.batchscope.core.service.Services;
import dev.batchscope.replay.Simulators;
import dev.batchscope.report.SavedCase;
import dev.batchscope.report.UnreadInputs;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What every command works with. */
record Context(Services services, Simulators simulators, Cache cache, Console console) {

  /** Opens the inputs, and warns when a command that shows no findings will lack something. */
  Case openWithWarnings(List<Path> inputs, Options options) {
    Case opened = open(inputs, options);
    opened.damage().forEach(damage -> console.warn(damage.file() + ": " + damage.detail()));
    return opened;
  }

  Case open(List<Path> inputs, Options options) {
    inputs.stream().filter(SavedCase::isCaseFile).findFirst().ifPresent(Context::refuseSavedCase);
    Case opened =
        console.working("opening", progress -> services.open(inputs, cache, options, progress));
    UnreadInputs.of(opened).forEach(console::warn);
    return opened;
  }

  private static void refuseSavedCase(Path file) {
    throw new InputException(
        file
            + " is a saved case, which only 'batchscope open' reads. Give its inputs instead:"
            + SavedCase.read(file).inputs().stream()
                .map(input -> "\n  " + input)
                .collect(joining()));
  }

  /** The named log, or all. */
  List<Log> logs(Case opened, @Nullable String name) {
    if (opened.logs().isEmpty()) {
      throw new InputException(
          opened.title() + " holds no log. 'batchscope analyze' shows what it does hold.");
    }
    return name == null ? opened.allLogs() : List.of(opened.log(name));
  }

  /** The named log, or else the first. */
  Log oneLog(Case opened, @Nullable String name) {
    List<Log> logs = logs(opened, name);
    if (logs.size() > 1) {
      console.warn(
          "Using "
              + logs.get(0).name()
              + ". --log picks another of "
              + logs.stream().map(Log::name).collect(joining(", "))
              + ".");
    }
    return logs.get(0);
  }
}
