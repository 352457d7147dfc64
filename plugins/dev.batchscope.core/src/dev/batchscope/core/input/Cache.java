package dev.batchscope.core.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.dynatrace.hash4j.hashing.Hashing;
import dev.batchscope.core.InputException;
import dev.batchscope.core.UserFolders;
import dev.batchscope.core.index.Index;
import dev.batchscope.core.index.IndexWriter;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Consumer;
import org.apache.commons.io.FileUtils;

/** The folder for indexes, unpacked archives and scratch files. Deleting it loses nothing. */
public final class Cache {
  private final Path root;

  public Cache(Path root) {
    this.root = root.toAbsolutePath().normalize();
  }

  /** {@code BATCHSCOPE_CACHE}, or {@code batchscope} in the user's cache folder. */
  public static Cache ofUser() {
    return new Cache(
        UserFolders.variable("BATCHSCOPE_CACHE")
            .orElseGet(() -> UserFolders.of("XDG_CACHE_HOME", "LOCALAPPDATA", ".cache")));
  }

  public Path root() {
    return root;
  }

  /**
   * The index of some files, built unless a matching one is cached.
   *
   * @param recipe everything besides the files that decides the index: format, version, options
   */
  public Index index(String recipe, List<InputFile> files, Consumer<IndexWriter> build) {
    return index(digest(recipe + files.get(0).path()), identity(recipe, files), build);
  }

  /** An index made from another one. */
  public Index index(String recipe, Index source, Consumer<IndexWriter> build) {
    String identity = digest(recipe + source.identity());
    return index(identity, identity, build);
  }

  private Index index(String name, String identity, Consumer<IndexWriter> build) {
    try {
      return Index.openOrBuild(folder("indexes").resolve(name), identity, build);
    } catch (IOException failure) {
      throw unusable(failure);
    }
  }

  /** An index that is gone once it is closed. */
  public Index scratchIndex(Consumer<IndexWriter> build) {
    try {
      return Index.build(scratchFile(), "", build);
    } catch (IOException failure) {
      throw unusable(failure);
    }
  }

  /** Fills a folder. */
  public interface Filler {
    void fill(Path folder) throws IOException;
  }

  /** A folder that is filled once for its name, and is never seen half filled. */
  public Path filledFolder(String area, String name, Filler filler) throws IOException {
    Path done = folder(area).resolve(name);
    if (!Files.isDirectory(done)) {
      Path draft = Files.createTempDirectory(done.getParent(), "draft-");
      try {
        filler.fill(draft);
        Files.move(draft, done, StandardCopyOption.ATOMIC_MOVE);
      } catch (IOException failure) {
        // Another process may have published the same folder first.
        if (!Files.isDirectory(done)) {
          throw failure;
        }
      } finally {
        FileUtils.deleteQuietly(draft.toFile());
      }
    }
    return done;
  }

  /** An empty file that vanishes when it is closed, or when the process dies. */
  public FileChannel scratchFile() {
    try {
      return FileChannel.open(
          Files.createTempFile(folder("scratch"), "sort-", ".tmp"),
          StandardOpenOption.READ,
          StandardOpenOption.WRITE,
          StandardOpenOption.DELETE_ON_CLOSE);
    } catch (IOException failure) {
      throw unusable(failure);
    }
  }

  /** A folder in the cache that only this user can enter, since it holds customer data. */
  public Path folder(String area) {
    Path folder = root.resolve(area);
    try {
      Files.createDirectories(root);
      return root.getFileSystem().supportedFileAttributeViews().contains("posix")
          ? Files.createDirectories(
              folder,
              PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")))
          : Files.createDirectories(folder);
    } catch (IOException failure) {
      throw unusable(failure);
    }
  }

  static String identity(String recipe, List<InputFile> files) {
    return digest(
        recipe
            + files.stream().map(file -> file.path() + "\0" + file.stamp()).collect(joining("\0")));
  }

  private static String digest(String text) {
    return HexFormat.of()
        .formatHex(Hashing.xxh3_128().hashBytesTo128Bits(text.getBytes(UTF_8)).toByteArray());
  }

  private InputException unusable(IOException failure) {
    return new InputException(
        "Cannot use the cache folder " + root + " (BATCHSCOPE_CACHE chooses another)", failure);
  }
}
