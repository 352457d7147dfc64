package dev.batchscope.ui.model;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The questions that the window asks through the platform's dialogs. Nothing means cancelled. */
public interface Prompts {
  List<Path> files();

  Optional<Path> folder();

  Optional<Path> fileToWrite(String title, String suggestedName);

  /** Where an input of a saved case is now. */
  Optional<Path> locate(Path missing);

  /** Whether to save the changes before the case is closed. */
  Optional<Boolean> saveChanges();
}
