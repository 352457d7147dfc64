package dev.batchscope.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.batchscope.core.InputException;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.apache.commons.io.FileUtils;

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

  /** Writes text. */
  public interface Content {
    void writeTo(Writer out) throws IOException;
  }

  /** Replaces a file at once or not at all, so that a failure keeps what was there. */
  public static void replace(Path output, Content content) {
    Path draft =
        output.resolveSibling(
            "." + output.getFileName() + "." + ProcessHandle.current().pid() + ".tmp");
    // Quitting in the middle of an export does not reach the end of this method.
    draft.toFile().deleteOnExit();
    try {
      try (var file =
              FileChannel.open(
                  draft,
                  StandardOpenOption.CREATE,
                  StandardOpenOption.TRUNCATE_EXISTING,
                  StandardOpenOption.WRITE);
          Writer out =
              new BufferedWriter(new OutputStreamWriter(Channels.newOutputStream(file), UTF_8))) {
        content.writeTo(out);
        out.flush();
        file.force(true);
      }
      Files.move(draft, output, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException failure) {
      throw new InputException("Cannot write " + output, failure);
    } finally {
      FileUtils.deleteQuietly(draft.toFile());
    }
  }
}
