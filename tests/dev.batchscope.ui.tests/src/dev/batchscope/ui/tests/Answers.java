package dev.batchscope.ui.tests;

import dev.batchscope.ui.model.Prompts;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Stands in for the user in the platform's dialogs, which a test cannot reach. */
final class Answers implements Prompts {
  final Queue<Path> paths = new ConcurrentLinkedQueue<>();
  final Queue<Boolean> saving = new ConcurrentLinkedQueue<>();

  @Override
  public List<Path> files() {
    return folder().stream().toList();
  }

  @Override
  public Optional<Path> folder() {
    return Optional.ofNullable(paths.poll());
  }

  @Override
  public Optional<Path> fileToWrite(String title, String suggestedName) {
    return folder().map(path -> Files.isDirectory(path) ? path.resolve(suggestedName) : path);
  }

  @Override
  public Optional<Path> locate(Path missing) {
    return folder();
  }

  @Override
  public Optional<Boolean> saveChanges() {
    return Optional.ofNullable(saving.poll());
  }
}
