package dev.batchscope.core.input;

import dev.batchscope.core.Bytes;
import dev.batchscope.core.InputException;
import dev.batchscope.core.Progress;
import dev.batchscope.core.Words;
import dev.batchscope.core.cache.Builds;
import dev.batchscope.core.cache.Cache;
import dev.batchscope.core.cache.CacheKeeper;
import dev.batchscope.core.io.FileBytes;
import dev.batchscope.core.io.TempFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.compress.MemoryLimitException;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** The folder in the cache that an archive is unpacked into. Nothing can land outside it. */
final class Unpacked {
  /** A broker has some fifty files for each partition. Every file takes about 1 KiB of heap. */
  static final int MAX_ENTRIES = 1_000_000;

  /** A compressed file does not say its size, so it can be refused only on reaching this. */
  static final long MAX_FILE_BYTES = 64 * Bytes.GIB;

  private static final long MAX_BYTES = 1024 * Bytes.GIB;
  private static final Pattern NAMED_AS_DATA =
      Pattern.compile("(.*-)?\\d+(\\.log|\\.sst)?|data|partitions|snapshots|runtime");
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

  /**
   * An entry that is not in the folder, by its path in the archive. {@code lost} if it holds data.
   */
  record LeftOut(String entry, String reason, boolean lost) {}

  record Content(Path folder, List<LeftOut> leftOut) {}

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

  static Content once(
      Cache cache, String subject, List<InputFile> files, Progress progress, Source source)
      throws IOException {
    // Another build may take more from a file than the extract that has replaced it holds.
    Path entry =
        cache.filledFolder(
            "archives",
            Cache.entryName(
                subject, Cache.identity("unpacked " + Builds.of(Unpacked.class), files)),
            draft -> {
              var target = new Unpacked(Files.createDirectory(draft.resolve(CONTENT)), progress);
              try {
                source.unpackInto(target);
              } catch (FileSystemException failure) {
                throw new Refusal(
                    "unpacking it into the cache failed: " + InputException.reason(failure));
              } catch (IOException
                  | IllegalArgumentException
                  | IllegalStateException
                  | IndexOutOfBoundsException failure) {
                throw refusalFor(failure);
              }
              Files.write(draft.resolve(LEFT_OUT), target.leftOut);
              CacheKeeper.noteSize(draft, target.storedBytes);
            });
    return new Content(
        entry.resolve(CONTENT),
        Files.readAllLines(entry.resolve(LEFT_OUT)).stream()
            .map(line -> line.split("\t", 3))
            .map(parts -> new LeftOut(parts[0], parts[1], Boolean.parseBoolean(parts[2])))
            .toList());
  }

  /** A decoder's failure, in the user's words. Its own would only confuse. */
  static IOException refusalFor(Exception failure) {
    for (Throwable cause : ExceptionUtils.getThrowableList(failure)) {
      if (cause instanceof Refusal refusal) {
        return refusal;
      }
      if (cause instanceof MemoryLimitException limit) {
        long needed = limit.getMemoryNeededInKb() * Bytes.KIB;
        return new Refusal(
            "it was compressed with a dictionary of "
                + Bytes.rounded(needed)
                + ", which is beyond the limit of half of Java's memory; set BATCHSCOPE_JAVA_OPTS=-Xmx"
                + (2 * needed / Bytes.GIB + 1)
                + "g, or unpack it yourself");
      }
    }
    return new IOException("the archive is cut short or damaged; ask for it again", failure);
  }

  /** Counts an entry before any of it is written, so that a refusal is quick. */
  void announce(long bytes) throws Refusal {
    announcedBytes += Math.max(0, Math.min(bytes, MAX_BYTES + 1));
    refuseBeyondLimits(++entries, announcedBytes);
  }

  static void refuseBeyondLimits(long entries, long bytes) throws Refusal {
    if (entries > MAX_ENTRIES || bytes > MAX_BYTES) {
      throw new Refusal(
          "the archive is beyond the limit of "
              + Words.number(MAX_ENTRIES)
              + " entries or "
              + Bytes.rounded(MAX_BYTES)
              + " unpacked");
    }
  }

  void leaveOutLink(String name) {
    leftOut.add(Words.printable(name) + "\tA link or a device, which is not unpacked.\tfalse");
  }

  /**
   * A link that leads out of the archive is a loss where its name is that of a log or its folder.
   */
  void leaveOutLink(String name, String target) throws Refusal {
    boolean leadsOut =
        target.startsWith("/") || inside(FilenameUtils.getPath(name) + target).isEmpty();
    if (leadsOut && NAMED_AS_DATA.matcher(FilenameUtils.getName(name)).matches()) {
      lose(
          name,
          "It is a link to files that are not in the archive. Ask for one that was made with tar -h.");
    } else {
      leaveOutLink(name);
    }
  }

  void lose(String name, String reason) {
    leftOut.add(Words.printable(name) + "\t" + reason + "\ttrue");
  }

  /** Returns the size of the file. */
  long write(String name, InputStream in, long maxBytes) throws IOException {
    Path file = target(name);
    if (!Files.exists(file)) {
      return write(name, in, maxBytes, file);
    }
    Path later = TempFiles.beside(file);
    long size = write(name, in, maxBytes, later);
    if (Files.mismatch(file, later) >= 0) {
      lose(
          name,
          "The archive holds two different files of this name, and only the later one was read.");
    }
    Files.move(later, file, StandardCopyOption.REPLACE_EXISTING);
    return size;
  }

  private long write(String name, InputStream in, long maxBytes, Path file) throws IOException {
    long size = 0;
    try (FileChannel out =
        FileChannel.open(
            file,
            StandardOpenOption.WRITE,
            StandardOpenOption.CREATE_NEW,
            StandardOpenOption.SPARSE)) {
      for (int read; (read = in.readNBytes(chunk, 0, chunk.length)) > 0; size += read) {
        if (size + read > maxBytes) {
          throw new Refusal(
              "'"
                  + name
                  + "' unpacks to more than "
                  + Bytes.rounded(maxBytes)
                  + (maxBytes == MAX_FILE_BYTES ? ", the limit" : ", which it claims to be"));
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
      leaveOutLink(name);
    } else if (!source.equals(inside(name))) {
      announce(Files.size(source.get()));
      try (InputStream in = Files.newInputStream(source.get())) {
        write(name, in, MAX_BYTES);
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
