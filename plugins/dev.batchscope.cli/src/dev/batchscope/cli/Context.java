package dev.batchscope.cli;

import dev.batchscope.core.InputException;
import dev.batchscope.core.Progress;
import dev.batchscope.core.Words;
import dev.batchscope.core.app.SavedCase;
import dev.batchscope.core.app.SavedCaseFile;
import dev.batchscope.core.app.Services;
import dev.batchscope.core.cache.Cache;
import dev.batchscope.core.io.CaseFiles;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.service.Options;
import dev.batchscope.report.InputWarnings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What every command works with. */
record Context(Services services, Cache cache, Console console) {

  private static final int MAX_WARNINGS = 20;
  private static final int MAX_NAMED = 8;

  /**
   * What some arguments set up: a saved case with any further inputs, or else those inputs alone.
   */
  SavedCase setupOf(List<Path> arguments) {
    List<Path> files = arguments.stream().filter(CaseFiles::isCaseFile).toList();
    if (files.size() > 1) {
      throw new InputException(
          "Give one saved case at a time, since each has its own limit and designs.");
    }
    List<Path> further = arguments.stream().filter(path -> !files.contains(path)).toList();
    if (files.isEmpty()) {
      return SavedCase.BLANK.withInputs(further);
    }
    SavedCase saved = new SavedCaseFile(files.get(0)).read();
    saved.inputs().stream()
        .filter(input -> !Files.exists(input))
        .findFirst()
        .ifPresent(
            missing -> {
              throw new InputException(
                  files.get(0)
                      + " names the input "
                      + missing
                      + ", which is no longer there. 'batchscope open' lets you find it.");
            });
    if (saved.inputs().isEmpty()) {
      if (!further.isEmpty()) {
        throw new InputException(
            files.get(0) + " is the demo, whose synthetic data is never mixed with other inputs.");
      }
      console.warn("This case is the demo, whose data is synthetic.");
      Path demo = console.working("the demo", progress -> services.demo(cache, progress));
      return saved.withInputs(List.of(demo));
    }
    return saved.withInputs(
        Stream.concat(saved.inputs().stream(), further.stream()).distinct().toList());
  }

  /** Opens the inputs, and warns of what could not be read of the named log, or of any. */
  Case open(List<Path> inputs, @Nullable String log, Options options) {
    Case opened = console.working("opening", progress -> openOrAdvise(inputs, options, progress));
    try {
      opened.failures().forEach(failure -> console.warn(failure.sentences()));
      InputWarnings.of(chosen(opened, log), MAX_WARNINGS).forEach(console::warn);
    } catch (InputException noSuchLog) {
      opened.close();
      throw noSuchLog;
    }
    return opened;
  }

  private Case openOrAdvise(List<Path> inputs, Options options, Progress progress) {
    try {
      return services.open(inputs, cache, options, progress);
    } catch (InputException unreadable) {
      throw services.queries().stream()
          .flatMap(
              query ->
                  query.argumentsFor(inputs).stream()
                      .flatMap(arguments -> arguments.texts().keySet().stream())
                      .map(
                          option ->
                              new InputException(
                                  inputs.get(0)
                                      + " holds no data of a broker. 'batchscope "
                                      + query.name()
                                      + " --"
                                      + option
                                      + " FILE' takes such a file.")))
          .findFirst()
          .orElse(unreadable);
    }
  }

  static Case chosen(Case opened, @Nullable String log) {
    return log == null ? opened : opened.only(log);
  }

  /** The named log, or all that count, so that each record comes once. */
  List<Log> logs(Case opened, @Nullable String name) {
    if (opened.logs().isEmpty()) {
      throw new InputException(
          opened.title() + " holds no log. 'batchscope analyze' shows what it does hold.");
    }
    return name == null ? opened.logs() : List.of(opened.log(name));
  }

  /** The named log, or else the first that has records. */
  Log oneLog(Case opened, @Nullable String name) {
    List<Log> all = logs(opened, name);
    List<Log> filled = all.stream().filter(log -> log.records().count() > 0).toList();
    if (filled.size() > 1) {
      console.warn(
          "Using "
              + filled.get(0).name()
              + ". --log picks another of "
              + Words.listed(filled.stream().map(Log::name).toList(), MAX_NAMED)
              + ".");
    }
    return name == null ? opened.firstFilledLog() : all.get(0);
  }
}
