package dev.batchscope.core.cache;

import dev.batchscope.core.Bytes;
import dev.batchscope.core.io.TempFiles;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/**
 * Keeps the cache within its size. Processes share it: a draft or a lease carries the number of its
 * process, and counts for as long as that lives.
 */
public record CacheKeeper(Path root, long maxBytes) {
  public static final long DEFAULT_BYTES = 20 * Bytes.GIB;
  static final String LEASES = "leases";

  private static final String SIZE = "size";
  private static final List<String> AREAS =
      List.of("indexes", "results", "archives", "demo", "scratch", "equinox");

  /** The user may have chosen a folder that holds other things too. */
  private static final Pattern OURS =
      Pattern.compile("draft-\\d+-.*|osgi-[\\w.]+|.*-\\p{XDigit}{32}");

  /** One thing that can be removed by itself. */
  public record Entry(String area, Path path, long bytes, long lastUsed, boolean inUse) {}

  /** For a folder whose files have holes, so that their sizes would overstate it. */
  public static void noteSize(Path folder, long bytes) throws IOException {
    Files.writeString(folder.resolve(SIZE), Long.toString(bytes));
  }

  static boolean holdsOnlyOurs(Path root) {
    return Stream.ofNullable(root.toFile().list())
        .flatMap(Stream::of)
        .allMatch(name -> name.equals(LEASES) || AREAS.contains(name));
  }

  /** The least recently used first. */
  public List<Entry> entries() {
    Set<String> leased = leased();
    Predicate<File> isLiveDraft = liveDrafts();
    return AREAS.stream()
        .flatMap(
            area ->
                children(area)
                    .map(
                        file ->
                            new Entry(
                                area,
                                file.toPath(),
                                sizeOf(file),
                                file.lastModified(),
                                leased.contains(file.getName()) || isLiveDraft.test(file))))
        .sorted(Comparator.comparingLong(Entry::lastUsed))
        .toList();
  }

  /** Removes what killed processes left. */
  void sweep() {
    Stream.concat(AREAS.stream(), Stream.of(LEASES))
        .flatMap(this::children)
        .filter(file -> TempFiles.writerOf(file.getName()).isPresent())
        .filter(liveDrafts().negate())
        .forEach(FileUtils::deleteQuietly);
  }

  /** The same, and then the oldest entries until the rest fits. */
  public void trim() {
    sweep();
    List<Entry> entries = entries();
    long bytes = entries.stream().mapToLong(Entry::bytes).sum();
    List<Path> oldest = new ArrayList<>();
    for (Entry entry : entries) {
      if (bytes > maxBytes && !entry.inUse()) {
        oldest.add(entry.path());
        bytes -= entry.bytes();
      }
    }
    if (!oldest.isEmpty()) {
      withdraw(oldest).forEach(FileUtils::deleteQuietly);
    }
  }

  /**
   * Renames entries before they are deleted, so that nobody finds half a folder or leases one that
   * is about to go.
   */
  private List<File> withdraw(List<Path> entries) {
    try {
      return CacheLock.inTurn(
          root,
          () -> {
            Set<String> leased = leased();
            List<File> withdrawn = new ArrayList<>();
            for (Path entry : entries) {
              File doomed = TempFiles.beside(entry).toFile();
              if (!leased.contains(entry.toFile().getName()) && entry.toFile().renameTo(doomed)) {
                withdrawn.add(doomed);
              }
            }
            return withdrawn;
          });
    } catch (IOException readOnly) {
      return List.of();
    }
  }

  private Set<String> leased() {
    return children(LEASES)
        .filter(liveDrafts())
        .map(lease -> lease.getName().substring(lease.getName().indexOf('+') + 1))
        .collect(Collectors.toSet());
  }

  /** It asks once about each process, since one may hold thousands of leases. */
  private Predicate<File> liveDrafts() {
    Map<Long, Boolean> lives = new HashMap<>();
    return file ->
        TempFiles.writerOf(file.getName())
            .filter(
                writer -> lives.computeIfAbsent(writer, unused -> CacheLock.lives(root, writer)))
            .isPresent();
  }

  /** Removes everything that is not in use. */
  public void clear() {
    new CacheKeeper(root, -1).trim();
  }

  private Stream<File> children(String area) {
    return Stream.ofNullable(root.resolve(area).toFile().listFiles())
        .flatMap(Stream::of)
        .filter(file -> OURS.matcher(file.getName()).matches());
  }

  private static long sizeOf(File file) {
    try {
      File noted = new File(file, SIZE);
      return noted.isFile()
          ? Long.parseLong(Files.readString(noted.toPath()))
          : FileUtils.sizeOf(file);
    } catch (IOException | UncheckedIOException | IllegalArgumentException removedMeanwhile) {
      return 0;
    }
  }
}
