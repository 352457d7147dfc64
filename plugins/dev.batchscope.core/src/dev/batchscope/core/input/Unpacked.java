package dev.batchscope.core.input;

import dev.batchscope.core.Bytes;
import dev.batchscope.core.FileBytes;
import dev.batchscope.core.InputException;
import dev.batchscope.core.Progress;
import dev.batchscope.core.Words;
import dev.batchscope.core.model.Skipped;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** The folder in the cache that an archive is unpacked into. Nothing can land outside it. */
final class Unpacked {
  /** Every file of a case takes heap, and this many fit into 512 MiB. */
  static final int MOST_ENTRIES = 100_000;

  /** A compressed file does not say its size, so it can be refused only on reaching this. */
  static final long MOST_FILE_BYTES = 64 * Bytes.GIB;

  private static final long MOST_BYTES = 1024 * Bytes.GIB;
  private static final String CONTENT = "content";
  private static final String LEFT_OUT = "left-out";
  private static final byte[] ZEROS = new byte[1 << 16];

  private final Path folder;
  private final Progress progress;
  private final List<String> leftOut = new ArrayList<>();
  private final byte[] chunk = new byte[ZEROS.length];
  private long entries;
  private long announcedBytes;
  private long storedBytes;

  /** {@code leftOut} names entries by their paths in the archive. */
  record Content(Path folder, List<Skipped> leftOut) {}

  /** Fills the folder. */
  interface Source {
    void unpackInto(Unpacked target) throws IOException;
  }

  /** A failure that is already in the user's words. */
  static final class Refusal extends IOException {
    private static final long serialVersionUID = 1L;

    Refusal(String reason) {
      super(reason);
    }
  }

  private Unpacked(Path folder, Progress progress) {
    this.folder = folder;
    this.progress = progress;
  }

  static Content once(Cache cache, List<InputFile> files, Progress progress, Source source)
      throws IOException {
    Path entry =
        cache.filledFolder(
            "archives",
            Cache.entryName(files.get(0).fileName(), Cache.identity("unpacked 3", files)),
            draft -> {
              var target = new Unpacked(Files.createDirectory(draft.resolve(CONTENT)), progress);
              try {
                source.unpackInto(target);
              } catch (Refusal failure) {
                throw failure;
              } catch (FileSystemException failure) {
                throw new Refusal(
                    "unpacking it into the cache failed: " + InputException.reason(failure));
              } catch (IOException
                  | IllegalArgumentException
                  | IllegalStateException
                  | IndexOutOfBoundsException failure) {
                throw damaged(failure);
              }
              Files.write(draft.resolve(LEFT_OUT), target.leftOut);
              CacheKeeper.noteSize(draft, target.storedBytes);
            });
    return new Content(
        entry.resolve(CONTENT),
        Files.readAllLines(entry.resolve(LEFT_OUT)).stream()
            .map(line -> line.split("\t", 2))
            .map(parts -> new Skipped(parts[0], parts[1]))
            .toList());
  }

  static IOException damaged(Exception cause) {
    return new IOException("the archive is cut short or damaged; ask for it again", cause);
  }

  /** Counts an entry before any of it is written, so that a refusal is quick. */
  void announce(long bytes) throws Refusal {
    announcedBytes += Math.max(0, Math.min(bytes, MOST_BYTES + 1));
    refuseBeyondLimits(++entries, announcedBytes);
  }

  static void refuseBeyondLimits(long entries, long bytes) throws Refusal {
    if (entries > MOST_ENTRIES || bytes > MOST_BYTES) {
      throw new Refusal(
          "the archive is beyond the limit of "
              + Words.number(MOST_ENTRIES)
              + " entries or "
              + Bytes.rounded(MOST_BYTES)
              + " unpacked");
    }
  }

  void leaveOut(String name) {
    leaveOut(name, "A link or a device, which is not unpacked.");
  }

  void leaveOut(String name, String reason) {
    leftOut.add(Words.printable(name) + "\t" + reason);
  }

  boolean holds(String name) throws Refusal {
    return inside(name).filter(Files::exists).isPresent();
  }

  /** Returns the size of the file. */
  long write(String name, InputStream in, long mostBytes) throws IOException {
    if (holds(name)) {
      leaveOut(name, "The archive holds it twice, and the later one is read.");
    }
    long size = 0;
    try (FileChannel out =
        FileChannel.open(
            target(name),
            StandardOpenOption.WRITE,
            StandardOpenOption.CREATE,
            StandardOpenOption.TRUNCATE_EXISTING)) {
      for (int read; (read = in.readNBytes(chunk, 0, chunk.length)) > 0; size += read) {
        if (size + read > mostBytes) {
          throw new Refusal(
              "'"
                  + name
                  + "' unpacks to more than "
                  + Bytes.rounded(mostBytes)
                  + (mostBytes == MOST_FILE_BYTES ? ", the limit" : ", which it claims to be"));
        }
        // Preallocated segments are mostly zeros, which a hole stores for free.
        if (!Arrays.equals(chunk, 0, read, ZEROS, 0, read)) {
          FileBytes.write(out, ByteBuffer.wrap(chunk, 0, read), size);
          storedBytes += read;
        }
        progress.advance(read);
      }
      if (out.size() < size) {
        FileBytes.write(out, ByteBuffer.allocate(1), size - 1);
      }
    }
    return size;
  }

  /** A hard link becomes a copy of an earlier entry. */
  void copy(String name, String original) throws IOException {
    Optional<Path> source = inside(original).filter(Files::isRegularFile);
    if (source.isEmpty()) {
      leaveOut(name);
    } else if (!source.equals(inside(name))) {
      announce(Files.size(source.get()));
      try (InputStream in = Files.newInputStream(source.get())) {
        write(name, in, MOST_BYTES);
      }
    }
  }

  private Path target(String name) throws IOException {
    Path target =
        inside(name)
            .orElseThrow(() -> new Refusal("its entry '" + name + "' points outside the archive"));
    Files.createDirectories(target.getParent());
    return target;
  }

  private Optional<Path> inside(String name) throws Refusal {
    try {
      return Optional.of(
              folder.resolve(name.replace('\\', '/').replaceFirst("^/+", "")).normalize())
          .filter(path -> path.startsWith(folder) && !path.equals(folder));
    } catch (InvalidPathException failure) {
      throw new Refusal("its entry '" + name + "' cannot be a file name here");
    }
  }
}
