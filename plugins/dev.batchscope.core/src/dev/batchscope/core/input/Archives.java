package dev.batchscope.core.input;

import dev.batchscope.core.Bytes;
import dev.batchscope.core.Progress;
import dev.batchscope.core.Words;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;

/** Unpacks zip archives into the cache. */
final class Archives {
  private static final int MOST_ENTRIES = 1_000_000;
  private static final long MOST_BYTES = 1024 * Bytes.GIB;
  private static final int ZIP_MAGIC = 0x504b0304;
  private static final byte[] ZEROS = new byte[1 << 16];

  private Archives() {}

  static boolean isArchive(InputFile file) {
    ByteBuffer head = file.head();
    return head.remaining() >= Integer.BYTES
        && head.getInt() == ZIP_MAGIC
        && !file.fileName().endsWith(".jar");
  }

  static Path unpack(InputFile archive, Cache cache, Progress progress) throws IOException {
    return cache.filledFolder(
        "archives",
        Cache.identity("zip", List.of(archive)),
        folder -> {
          try (ZipFile zip = open(archive)) {
            List<ZipArchiveEntry> entries = Collections.list(zip.getEntriesInPhysicalOrder());
            long bytes =
                entries.stream()
                    .mapToLong(entry -> Math.min(entry.getSize(), MOST_BYTES + 1))
                    .sum();
            if (entries.size() > MOST_ENTRIES || bytes > MOST_BYTES) {
              throw new IOException(
                  "the archive is beyond the limit of "
                      + Words.number(MOST_ENTRIES)
                      + " entries or "
                      + Bytes.rounded(MOST_BYTES)
                      + " unpacked");
            }
            progress.begin("Unpacking " + archive.fileName(), bytes);
            for (ZipArchiveEntry entry : entries) {
              if (!entry.isDirectory() && !entry.isUnixSymlink()) {
                extract(zip, entry, target(folder, entry.getName()), progress);
              }
            }
          }
        });
  }

  private static ZipFile open(InputFile archive) throws IOException {
    try {
      return ZipFile.builder().setPath(archive.path()).get();
    } catch (IOException failure) {
      throw new IOException("the zip archive is cut short or damaged; ask for it again", failure);
    }
  }

  private static Path target(Path folder, String entryName) throws IOException {
    try {
      Path target =
          folder.resolve(entryName.replace('\\', '/').replaceFirst("^/+", "")).normalize();
      if (!target.startsWith(folder) || target.equals(folder)) {
        throw new IOException("its entry '" + entryName + "' points outside the archive");
      }
      Files.createDirectories(target.getParent());
      return target;
    } catch (InvalidPathException failure) {
      throw new IOException("its entry '" + entryName + "' cannot be a file name here", failure);
    }
  }

  private static void extract(ZipFile zip, ZipArchiveEntry entry, Path target, Progress progress)
      throws IOException {
    if (!zip.canReadEntryData(entry)) {
      throw new IOException(
          "the archive is encrypted or uses a rare compression; unpack it yourself");
    }
    try (var in = new CheckedInputStream(zip.getInputStream(entry), new CRC32());
        var out = new RandomAccessFile(target.toFile(), "rw")) {
      out.setLength(0);
      var chunk = new byte[ZEROS.length];
      long size = 0;
      for (int read;
          size <= entry.getSize() && (read = in.readNBytes(chunk, 0, chunk.length)) > 0;
          size += read) {
        // Preallocated segments are mostly zeros, which a hole stores for free.
        if (!Arrays.equals(chunk, 0, read, ZEROS, 0, read)) {
          out.seek(size);
          out.write(chunk, 0, read);
        }
        progress.advance(read);
      }
      if (size != entry.getSize() || in.getChecksum().getValue() != entry.getCrc()) {
        throw new IOException(
            "its entry '" + entry.getName() + "' is damaged; ask for the archive again");
      }
      out.setLength(size);
    }
  }
}
