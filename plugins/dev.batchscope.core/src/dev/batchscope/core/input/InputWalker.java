package dev.batchscope.core.input;

import static java.util.Objects.requireNonNull;

import dev.batchscope.core.InputException;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Set;
import java.util.TreeSet;

/** Finds the files in folders and archives. */
final class InputWalker {
  private static final int MOST_NESTED_ARCHIVES = 3;

  private final Intake intake;

  InputWalker(Intake intake) {
    this.intake = intake;
  }

  void add(Path input) {
    try {
      Path real = input.toRealPath();
      walk(real, String.valueOf(real.getFileName()), 0);
    } catch (IOException failure) {
      intake.skip(input.toString(), unreadable(failure));
    }
  }

  private void walk(Path root, String rootName, int nesting) throws IOException {
    // Sorted, so that results do not depend on the file system's order.
    var files = new TreeSet<Path>();
    Files.walkFileTree(
        root,
        Set.of(FileVisitOption.FOLLOW_LINKS),
        Integer.MAX_VALUE,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
            return folder.equals(intake.cache().root())
                ? FileVisitResult.SKIP_SUBTREE
                : FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            intake.progress().check();
            if (attributes.isRegularFile()) {
              files.add(file);
            } else {
              intake.skip(
                  nameOf(file, root, rootName), "It is a broken link or not a regular file.");
            }
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path file, IOException failure) {
            intake.skip(
                nameOf(file, root, rootName),
                failure instanceof FileSystemLoopException
                    ? "The link leads in a circle."
                    : unreadable(failure));
            return FileVisitResult.CONTINUE;
          }
        });
    files.forEach(file -> addFile(file, nameOf(file, root, rootName), nesting));
  }

  private void addFile(Path path, String name, int nesting) {
    intake.progress().check();
    try {
      // By its real folder, so that a folder reached through a link is not read twice.
      InputFile file =
          InputFile.of(
              requireNonNull(path.getParent()).toRealPath().resolve(path.getFileName()), name);
      if (!Archives.isArchive(file)) {
        intake.offer(file);
      } else if (nesting == MOST_NESTED_ARCHIVES) {
        intake.skip(name, "Archives are opened only " + MOST_NESTED_ARCHIVES + " levels deep.");
      } else {
        walk(Archives.unpack(file, intake.cache(), intake.progress()), name, nesting + 1);
      }
    } catch (IOException failure) {
      intake.skip(name, unreadable(failure));
    }
  }

  private static String nameOf(Path file, Path root, String rootName) {
    return file.equals(root)
        ? rootName
        : rootName + "/" + root.relativize(file).toString().replace(File.separatorChar, '/');
  }

  static String unreadable(IOException failure) {
    return "It cannot be read: " + InputException.reason(failure) + ".";
  }
}
