package dev.batchscope.ui.model;

import dev.batchscope.core.InputException;
import dev.batchscope.core.app.SavedCase;
import dev.batchscope.core.app.SavedCaseFile;
import dev.batchscope.core.io.CaseFiles;
import dev.batchscope.core.io.OutputFiles;
import dev.batchscope.core.result.Result;
import dev.batchscope.replay.lab.ComparisonReport;
import dev.batchscope.report.ReportFormat;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Opening, extending, saving, reporting and closing a case, with the questions that each may need.
 */
public record CaseActions(WorkbenchModel workbench) {
  /** Inputs, or one saved case. */
  public void open(List<Path> paths) {
    if (paths.isEmpty() || (model().current().isPresent() && isAsked(paths)) || !mayClose()) {
      return;
    }
    if (paths.size() == 1 && CaseFiles.isCaseFile(paths.get(0))) {
      workbench
          .tasks()
          .run(
              model(),
              progress -> new SavedCaseFile(paths.get(0)).read(),
              saved -> openSaved(paths.get(0), saved),
              this::notOpened);
    } else {
      model()
          .load(
              SavedCase.BLANK.withInputs(absolute(paths.stream())),
              false,
              this::mayClose,
              () -> workbench.preferences().addRecent(paths),
              reason -> notOpened(paths, reason));
    }
  }

  /** Hands files such as a model's to the query that takes them, and says whether one did. */
  private boolean isAsked(List<Path> files) {
    Optional<Question> question = Question.aboutFiles(model().services(), files);
    question.ifPresent(workbench.guide()::ask);
    return question.isPresent();
  }

  private void notOpened(List<Path> paths, String reason) {
    if (!isAsked(paths)) {
      Question.aboutErrorIn(model().services(), paths.get(0))
          .filter(unused -> paths.size() == 1)
          .ifPresentOrElse(workbench.guide()::ask, () -> notOpened(reason));
    }
  }

  private void notOpened(String reason) {
    model().report(reason);
    workbench.guide().showProblem();
  }

  public void openFiles() {
    open(workbench.prompts().files());
  }

  public void openFolder() {
    open(workbench.prompts().folder().stream().toList());
  }

  public void openDemo() {
    if (mayClose()) {
      model().load(SavedCase.BLANK, false, this::mayClose, () -> {}, this::notOpened);
    }
  }

  private void openSaved(Path file, SavedCase saved) {
    List<Path> inputs = new ArrayList<>();
    for (Path input : saved.inputs()) {
      Optional<Path> found =
          Files.exists(input) ? Optional.of(input) : workbench.prompts().locate(input);
      if (found.isEmpty()) {
        notOpened(
            file.getFileName()
                + " was not opened, because its input "
                + input
                + " is no longer there.");
        return;
      }
      inputs.add(found.get());
    }
    model()
        .load(
            saved.withInputs(absolute(inputs.stream())),
            false,
            this::mayClose,
            () -> remember(file, saved),
            this::notOpened);
  }

  /** Adds to the open case. With none, or with the demo, whose data is synthetic, it opens them. */
  public void add(List<Path> paths) {
    SavedCase setup = model().setup();
    if (setup.inputs().isEmpty() || paths.stream().anyMatch(CaseFiles::isCaseFile)) {
      open(paths);
    } else if (!paths.isEmpty() && !isAsked(paths)) {
      setInputs(absolute(Stream.concat(setup.inputs().stream(), paths.stream())));
    }
  }

  /** The last input cannot be removed, since a case without any is the demo. */
  public void remove(Path input) {
    List<Path> others =
        model().setup().inputs().stream().filter(one -> !one.equals(input)).toList();
    if (others.isEmpty()) {
      model().report("A case needs one input. Close the case instead.");
    } else {
      setInputs(others);
    }
  }

  private void setInputs(List<Path> all) {
    model()
        .load(
            model().setup().withInputs(all),
            true,
            this::mayClose,
            () -> workbench.preferences().addRecent(all),
            this::notOpened);
  }

  public boolean save() {
    return model().file().map(this::write).orElseGet(this::saveAs);
  }

  public boolean saveAs() {
    return saveAs("case" + CaseFiles.ENDING);
  }

  private boolean saveAs(String suggestedName) {
    Optional<Path> chosen = workbench.prompts().fileToWrite("Save the case", suggestedName);
    if (chosen.isEmpty() || CaseFiles.isCaseFile(chosen.get())) {
      return chosen.map(this::write).orElse(false);
    }
    // The dialog has asked about overwriting only for the name as it was typed.
    String name = chosen.get().getFileName() + CaseFiles.ENDING;
    return Files.exists(chosen.get().resolveSibling(name))
        ? saveAs(name)
        : write(chosen.get().resolveSibling(name));
  }

  private boolean write(Path file) {
    try {
      new SavedCaseFile(file).write(model().setup());
      remember(file, model().setup());
      model().confirm("Saved " + file);
      return true;
    } catch (InputException failure) {
      model().report("Not saved: " + failure.getMessage());
      return false;
    }
  }

  private void remember(Path file, SavedCase saved) {
    model().markSaved(file, saved);
    workbench.preferences().addRecent(List.of(file));
  }

  public void exportReport() {
    model()
        .current()
        .ifPresent(
            analyzed -> {
              Result result = workbench.conclusions().result(analyzed);
              exportReport(
                  "Batchscope report: " + analyzed.title(),
                  workbench
                      .conclusions()
                      .designs()
                      .map(ticked -> result.showing(new ComparisonReport(ticked).brief()))
                      .orElse(result));
            });
  }

  public void exportReport(String title, Result result) {
    workbench.export(
        "Export the report",
        "batchscope-report.html",
        (file, progress) ->
            OutputFiles.replace(file, out -> out.write(ReportFormat.HTML.text(title, result))));
  }

  public void close() {
    if (mayClose()) {
      model().close();
    }
  }

  public boolean mayClose() {
    return !model().hasUnsavedChanges()
        || workbench.prompts().saveChanges().map(wanted -> !wanted || save()).orElse(false);
  }

  private static List<Path> absolute(Stream<Path> paths) {
    return paths.map(path -> path.toAbsolutePath().normalize()).distinct().toList();
  }

  private OpenCase model() {
    return workbench.openCase();
  }
}
