package dev.batchscope.ui.model;

import dev.batchscope.core.Progress;
import dev.batchscope.report.OutputFiles;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Supplier;

/** What every part of the window works with. */
public record Bench(
    OpenCase model,
    Tasks tasks,
    Scope scope,
    Preferences preferences,
    Supplier<Prompts> prompting) {
  public Prompts prompts() {
    return prompting.get();
  }

  public CaseActions actions() {
    return new CaseActions(this);
  }

  /** Writes a file off the UI thread, unless it would land among the inputs. */
  public void export(String title, String suggestedName, BiConsumer<Path, Progress> write) {
    List<Path> inputs =
        model.current().map(analyzed -> analyzed.opened().inputs()).orElse(List.of());
    prompts()
        .fileToWrite(title, suggestedName)
        .ifPresent(
            file ->
                tasks.run(
                    file,
                    progress -> {
                      progress.begin("Writing " + file.getFileName());
                      OutputFiles.check(file, inputs);
                      write.accept(file, progress);
                      return "Wrote " + file;
                    },
                    model::confirm,
                    model::report));
  }
}
