package dev.batchscope.ui.model;

import dev.batchscope.core.Progress;
import dev.batchscope.core.io.OutputFiles;
import dev.batchscope.core.model.Case;
import dev.batchscope.ui.support.Tasks;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** What every part of the window works with. */
public record WorkbenchModel(
    OpenCase openCase,
    Tasks tasks,
    Scope scope,
    Conclusions conclusions,
    Preferences preferences,
    Supplier<Prompts> prompting,
    Supplier<Guide> guiding) {
  Guide guide() {
    return guiding.get();
  }

  public Prompts prompts() {
    return prompting.get();
  }

  public CaseActions actions() {
    return new CaseActions(this);
  }

  /** Writes a file off the UI thread, unless it would land among the inputs. */
  public void export(String title, String suggestedName, BiConsumer<Path, Progress> write) {
    Optional<Case> opened = openCase.current().map(Analyzed::opened);
    prompts()
        .fileToWrite(title, suggestedName)
        .ifPresent(
            file ->
                tasks.runExport(
                    file,
                    progress -> {
                      progress.begin("Writing " + file.getFileName());
                      OutputFiles.check(
                          file,
                          opened.stream()
                              .flatMap(
                                  one -> Stream.concat(one.inputs().stream(), one.files().stream()))
                              .toList());
                      write.accept(file, progress);
                      return "Wrote " + file;
                    },
                    openCase::confirm,
                    reason ->
                        openCase.report(
                            "Not exported: "
                                + (openCase.current().map(Analyzed::opened).equals(opened)
                                    ? reason
                                    : "the case was closed before "
                                        + file.getFileName()
                                        + " was complete."))));
  }
}
