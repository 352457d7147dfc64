package dev.batchscope.core.cache;

import com.dynatrace.hash4j.hashing.HashStream128;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.batchscope.core.Bytes;
import dev.batchscope.core.CacheException;
import dev.batchscope.core.InputException;
import dev.batchscope.core.index.Index;
import dev.batchscope.core.index.IndexWriter;
import dev.batchscope.core.io.Places;
import dev.batchscope.core.io.StampedFile;
import dev.batchscope.core.io.TempFiles;
import dev.batchscope.core.io.UserFolders;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/** The folder for indexes, unpacked archives and scratch files. Deleting it loses nothing. */
public final class Cache {

  private static final Set<PosixFilePermission> PRIVATE =
      PosixFilePermissions.fromString("rwx------");
  private static final int STICKY = 0x200;
  private static final String SEAL = "seal";

  private final Path root;
  private final long maxBytes;
  private final Queue<Path> leases = new ConcurrentLinkedQueue<>();

  private volatile boolean hasGrown;

  public Cache(Path root) {
    this(root, CacheKeeper.DEFAULT_BYTES);
  }

  public Cache(Path root, long maxBytes) {
    this.root = root.toAbsolutePath().normalize();
    this.maxBytes = maxBytes;
  }

  /** {@code BATCHSCOPE_CACHE}, or {@code batchscope} in the user's cache folder. */
  public static Cache ofUser() {
    String size = Objects.requireNonNullElse(System.getenv("BATCHSCOPE_CACHE_SIZE"), "");
    return new Cache(
        UserFolders.variable("BATCHSCOPE_CACHE")
            .orElseGet(() -> UserFolders.of("XDG_CACHE_HOME", "LOCALAPPDATA", ".cache")),
        size.isEmpty() ? CacheKeeper.DEFAULT_BYTES : sizeOf(size));
  }

  public CacheKeeper keeper() {
    // Equinox keeps the state of this very process in the cache.
    Path state = Path.of(System.getProperty("batchscope.state", ""));
    if (state.toAbsolutePath().normalize().startsWith(root.resolve("equinox"))) {
      lease(state);
    }
    return new CacheKeeper(root, maxBytes);
  }

  /** It measures the entries only after one was added, since there may be tens of thousands. */
  public void tidy() {
    if (hasGrown) {
      keeper().trim();
    } else {
      keeper().sweep();
    }
  }

  public Path root() {
    return root;
  }

  /**
   * The index of some files, built unless a matching one is cached.
   *
   * @param recipe everything besides the files and the code that decides the index
   */
  public Index index(
      String recipe, List<? extends StampedFile> files, Consumer<IndexWriter> build) {
    return index(
        entryName(files.get(0).folderTitle(), digest(recipe + files.get(0).path())),
        identity(recipe, files),
        build);
  }

  /** An index made from another one. */
  public Index index(String recipe, Index source, Consumer<IndexWriter> build) {
    String identity = digest(recipe + source.identity());
    return index(entryName("derived", identity), identity, build);
  }

  private Index index(String name, String identity, Consumer<IndexWriter> build) {
    try {
      Path path = folder("indexes").resolve(name);
      lease(path);
      return Index.openOrBuild(
          path,
          digest(identity + Builds.of(build.getClass())),
          writer -> {
            hasGrown = true;
            build.accept(writer);
          });
    } catch (IOException failure) {
      throw unusable(failure);
    }
  }

  /** An index that is gone once it is closed. */
  public Index scratchIndex(Consumer<IndexWriter> build) {
    try {
      return Index.build(scratchFile(), build);
    } catch (IOException failure) {
      throw unusable(failure);
    }
  }

  /** Fills a folder. */
  public interface Filler {
    void fill(Path folder) throws IOException;
  }

  /**
   * A folder that is filled once for its name, and again if it has lost or changed a file since.
   */
  public Path filledFolder(String area, String name, Filler filler) throws IOException {
    Path done = folder(area).resolve(name);
    lease(done);
    if (Files.isDirectory(done) && !isIntact(done)) {
      File doomed = TempFiles.beside(done).toFile();
      done.toFile().renameTo(doomed);
      FileUtils.deleteQuietly(doomed);
    }
    if (!Files.isDirectory(done)) {
      hasGrown = true;
      Path draft = Files.createDirectory(TempFiles.beside(done));
      try {
        filler.fill(draft);
        Files.writeString(draft.resolve(SEAL), sealOf(draft));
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

  private static boolean isIntact(Path folder) {
    try {
      return Files.readString(folder.resolve(SEAL)).equals(sealOf(folder));
    } catch (IOException | UncheckedIOException incomplete) {
      return false;
    }
  }

  /** Stands for the names, sizes and times of a folder's files, in any order. */
  private static String sealOf(Path folder) throws IOException {
    var sum = new LongAdder();
    Files.walkFileTree(
        folder,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            String name = folder.relativize(file).toString();
            sum.add(
                name.equals(SEAL) || name.startsWith(Extracts.FOLDER)
                    ? 0
                    : Hashing.xxh3_64()
                        .hashCharsToLong(
                            name + " " + attributes.size() + " " + attributes.lastModifiedTime()));
            return FileVisitResult.CONTINUE;
          }
        });
    return sum.toString();
  }

  /** An empty file that vanishes when it is closed, or when the process dies. */
  public FileChannel scratchFile() {
    try {
      return FileChannel.open(
          TempFiles.beside(folder("scratch").resolve("sort")),
          StandardOpenOption.CREATE_NEW,
          StandardOpenOption.READ,
          StandardOpenOption.WRITE,
          StandardOpenOption.DELETE_ON_CLOSE);
    } catch (IOException failure) {
      throw unusable(failure);
    }
  }

  /** A folder in the cache that only this user can enter, since it holds customer data. */
  public Path folder(String area) {
    try {
      CacheLock.join(root);
      return privateFolder(root, area);
    } catch (IOException failure) {
      throw unusable(failure);
    }
  }

  static Path privateFolder(Path root, String area) throws IOException {
    Path folder = Files.createDirectories(root.resolve(area));
    makePrivate(folder);
    // The user may have chosen a folder that is shared, or holds other things.
    if (!isPrivate(root)
        && CacheKeeper.holdsOnlyOurs(root)
        && ((int) Files.getAttribute(root, "unix:mode") & STICKY) == 0
        && Files.getOwner(root).equals(Files.getOwner(folder))) {
      makePrivate(root);
    }
    return folder;
  }

  private static void makePrivate(Path folder) throws IOException {
    if (!isPrivate(folder)) {
      Files.setPosixFilePermissions(folder, PRIVATE);
    }
  }

  private static boolean isPrivate(Path folder) throws IOException {
    return !folder.getFileSystem().supportedFileAttributeViews().contains("unix")
        || Files.getPosixFilePermissions(folder).equals(PRIVATE);
  }

  /** Inputs are never changed, so nothing may be written before this has passed. */
  public void refuseInside(List<Path> inputs) {
    try {
      if (Places.liesIn(root, inputs)) {
        throw new InputException(
            "The cache folder "
                + root
                + " lies inside an input, which Batchscope never changes. Name the data's own folder, or set BATCHSCOPE_CACHE to a place outside it.");
      }
    } catch (IOException failure) {
      throw unusable(failure);
    }
  }

  public static String identity(String recipe, List<? extends StampedFile> files) {
    return digest(
        Stream.concat(
            Stream.of(recipe), files.stream().map(file -> file.path() + "\0" + file.stamp())));
  }

  /** A name that says what an entry is of, for the listing. */
  public static String entryName(String subject, String digest) {
    return subject.substring(0, Math.min(40, subject.length())).replaceAll("[^\\w.]|^draft", "_")
        + "-"
        + digest;
  }

  public static void touch(Path entry) {
    entry.toFile().setLastModified(System.currentTimeMillis());
  }

  /** The same cache, with leases of its own. */
  public Cache forOneCase() {
    return new Cache(root, maxBytes);
  }

  /** Keeps an entry from being removed, until {@link #release} or the end of this process. */
  private void lease(Path entry) {
    Path lease =
        Path.of(
            TempFiles.beside(folder(CacheKeeper.LEASES).resolve("lease"))
                + "+"
                + entry.getFileName());
    try {
      leases.add(CacheLock.inTurn(root, () -> Files.createFile(lease)));
      touch(entry);
    } catch (IOException failure) {
      throw unusable(failure);
    }
  }

  public void release() {
    for (Path lease = leases.poll(); lease != null; lease = leases.poll()) {
      FileUtils.deleteQuietly(lease.toFile());
    }
  }

  public static String digest(String text) {
    return digest(Stream.of(text));
  }

  public static String digest(Stream<String> texts) {
    HashStream128 hash = Hashing.xxh3_128().hashStream();
    texts.forEachOrdered(hash::putString);
    return HexFormat.of().formatHex(hash.get().toByteArray());
  }

  private InputException unusable(IOException failure) {
    return new CacheException("Cannot use the cache folder " + root, failure);
  }

  private static long sizeOf(String text) {
    try {
      return Bytes.parse(text);
    } catch (InputException failure) {
      throw new InputException("BATCHSCOPE_CACHE_SIZE: " + failure.getMessage());
    }
  }
}
