package dev.batchscope.core.cache;

import dev.batchscope.core.io.TempFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Optional;

/**
 * Keeps secrets out of the cache. An unpacked file that may hold some is blanked, and what a format
 * has taken from it is kept in its place. The user's own files are never touched.
 */
public final class Extracts {
  /** It lies in the archive's entry of the cache, and is no part of that entry's seal. */
  static final String FOLDER = "extracts";

  private final Path archives;

  public Extracts(Cache cache) throws IOException {
    archives = cache.folder("archives").toRealPath();
  }

  private Optional<Path> placeOf(Path file) {
    return Optional.of(file)
        .filter(path -> path.startsWith(archives))
        .map(archives::relativize)
        .map(
            inner ->
                archives
                    .resolve(inner.getName(0))
                    .resolve(FOLDER)
                    .resolve(Cache.digest(inner.toString())));
  }

  /** Ask after reading the file, since another process may blank it at any time. */
  public Optional<String> of(Path file) throws IOException {
    Optional<Path> kept = placeOf(file).filter(Files::exists);
    return kept.isPresent() ? Optional.of(Files.readString(kept.get())) : Optional.empty();
  }

  /** It does nothing to a file that was not unpacked. */
  public void replace(Path file, String extract) throws IOException {
    Optional<Path> place = placeOf(file);
    if (place.isEmpty()) {
      return;
    }
    Files.createDirectories(place.get().getParent());
    Files.move(
        Files.writeString(TempFiles.beside(place.get()), extract),
        place.get(),
        StandardCopyOption.ATOMIC_MOVE);
    // The seal holds as long as the size and the time do.
    Path blank =
        Files.writeString(TempFiles.beside(place.get()), " ".repeat((int) Files.size(file)));
    Files.move(
        Files.setLastModifiedTime(blank, Files.getLastModifiedTime(file)),
        file,
        StandardCopyOption.ATOMIC_MOVE);
  }
}
