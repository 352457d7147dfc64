package dev.batchscope.report;

import dev.batchscope.core.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Writes the files that users ask for, but never over or among their inputs. */
public final class OutputFiles {
  private OutputFiles() {}

  public static void check(Path output, List<Path> inputs) {
    try {
      Path folder = output.toAbsolutePath().getParent();
      if (folder == null || Files.isDirectory(output) || !Files.isDirectory(folder)) {
        throw new InputException(
            "Cannot write "
                + output
                + ": "
                + (Files.isDirectory(output) ? "it is a folder." : "its folder does not exist."));
      }
      Path real =
          Files.isRegularFile(output)
              ? output.toRealPath()
              : folder.toRealPath().resolve(output.getFileName());
      for (Path input : inputs) {
        if (Files.exists(input) && real.startsWith(input.toRealPath())) {
          throw new InputException(
              "Will not write "
                  + output
                  + ", because that would change the input "
                  + input
                  + ". Choose a place outside it.");
        }
      }
    } catch (IOException failure) {
      throw new InputException("Cannot write " + output, failure);
    }
  }

  public static void write(Path output, byte[] content) {
    try {
      Files.write(output, content);
    } catch (IOException failure) {
      throw new InputException("Cannot write " + output, failure);
    }
  }
}
