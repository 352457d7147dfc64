package dev.batchscope.core.input;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.batchscope.core.Progress;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.jspecify.annotations.Nullable;

/** Unpacks zip and tar archives, and compressed files, into the cache. */
final class Archives {
  private static final int MOST_DECODER_KIB = 256 << 10;
  private static final int TAR_MAGIC_AT = 257;

  /** Commons Compress would also guess at formats whose signature plain data can have. */
  private static final Map<String, String> COMPRESSIONS =
      Map.of(
          "1f8b08",
          "gz",
          "fd377a585a00",
          "xz",
          "425a68",
          "bzip2",
          "28b52ffd",
          "zstd",
          "04224d18",
          "lz4-framed",
          "ff060000734e61507059",
          "snappy-framed");

  private static final Pattern ENDING = Pattern.compile("(?i)\\.(gz|xz|bz2|zst|zstd|lz4|sz)$");

  /** What a file is, by its content. */
  enum Shape {
    PLAIN,
    ARCHIVE,
    /** One file, compressed. */
    COMPRESSED
  }

  private Archives() {}

  static Shape shapeOf(InputFile file) throws IOException {
    if (startsWith(file, "504b0304")) {
      return file.fileName().endsWith(".jar") ? Shape.PLAIN : Shape.ARCHIVE;
    }
    if (compressionOf(file).isEmpty()) {
      return isTar(file.head()) ? Shape.ARCHIVE : Shape.PLAIN;
    }
    try (InputStream in = open(file)) {
      return isTar(ByteBuffer.wrap(in.readNBytes(InputFile.HEAD_BYTES)))
          ? Shape.ARCHIVE
          : Shape.COMPRESSED;
    } catch (IOException
        | IllegalArgumentException
        | IllegalStateException
        | IndexOutOfBoundsException failure) {
      throw Unpacked.damaged(failure);
    }
  }

  static Unpacked.Content unpack(InputFile archive, Cache cache, Progress progress)
      throws IOException {
    return Unpacked.once(
        cache,
        List.of(archive),
        progress,
        target -> {
          if (startsWith(archive, "504b0304")) {
            unzip(archive, target, progress);
          } else {
            progress.begin("Unpacking " + archive.fileName());
            untar(archive, target);
          }
        });
  }

  /**
   * Puts files of one folder side by side in one of the same name, each without its compression.
   */
  static Unpacked.Content decompress(List<InputFile> files, Cache cache, Progress progress)
      throws IOException {
    Unpacked.Content all =
        Unpacked.once(
            cache,
            files,
            progress,
            target -> {
              for (InputFile file : files) {
                progress.begin("Unpacking " + file.fileName());
                try (InputStream in = open(file)) {
                  String folder = file.folder().getFileName() + "/";
                  target.write(
                      folder
                          + (target.holds(folder + plainName(file))
                              ? file.fileName()
                              : plainName(file)),
                      in,
                      Unpacked.MOST_FILE_BYTES);
                }
              }
            });
    return new Unpacked.Content(
        all.folder().resolve(String.valueOf(files.get(0).folder().getFileName())), List.of());
  }

  static String plainName(InputFile file) {
    return ENDING.matcher(file.fileName()).replaceFirst("");
  }

  private static void unzip(InputFile archive, Unpacked target, Progress progress)
      throws IOException {
    Unpacked.refuseBeyondLimits(countEntries(archive), 0);
    try (ZipFile zip = ZipFile.builder().setPath(archive.path()).get()) {
      List<ZipArchiveEntry> entries = Collections.list(zip.getEntriesInPhysicalOrder());
      for (ZipArchiveEntry entry : entries) {
        target.announce(entry.getSize());
      }
      progress.begin(
          "Unpacking " + archive.fileName(),
          entries.stream().mapToLong(ZipArchiveEntry::getSize).sum());
      for (ZipArchiveEntry entry : entries) {
        if (entry.isUnixSymlink()) {
          target.leaveOut(entry.getName());
        } else if (!zip.canReadEntryData(entry)) {
          throw new Unpacked.Refusal(
              "the archive is encrypted or uses a rare compression; unpack it yourself");
        } else if (!entry.isDirectory() && !entry.getName().endsWith("\\")) {
          try (var in = new CheckedInputStream(zip.getInputStream(entry), new CRC32())) {
            if (target.write(entry.getName(), in, entry.getSize()) != entry.getSize()
                || in.getChecksum().getValue() != entry.getCrc()) {
              throw new Unpacked.Refusal(
                  "its entry '" + entry.getName() + "' is damaged; ask for the archive again");
            }
          }
        }
      }
    }
  }

  /**
   * The JDK counts them without making an object for each. It leaves odd archives to the reader.
   */
  private static int countEntries(InputFile archive) {
    try (var zip =
        new java.util.zip.ZipFile(archive.path().toFile(), StandardCharsets.ISO_8859_1)) {
      return zip.size();
    } catch (IOException encryptedOrDamaged) {
      return 0;
    }
  }

  private static void untar(InputFile archive, Unpacked target) throws IOException {
    try (InputStream in = openTar(archive);
        var tar = new WholeTar(in)) {
      for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
        if (!entry.isCheckSumOK()) {
          throw new IOException("bad header");
        }
        target.announce(entry.getRealSize());
        if (entry.isLink()) {
          // A snapshot shares its SST files with the runtime state in this way.
          target.copy(entry.getName(), entry.getLinkName());
        } else if (entry.isSymbolicLink()
            || entry.isCharacterDevice()
            || entry.isBlockDevice()
            || entry.isFIFO()) {
          target.leaveOut(entry.getName());
        } else if (!entry.isDirectory()
            && target.write(entry.getName(), tar, entry.getRealSize()) != entry.getRealSize()) {
          throw new EOFException();
        }
      }
      // Reading on also reaches a compression's checksum.
      byte[] rest = in.readNBytes(1 << 20);
      if (!Arrays.equals(rest, new byte[rest.length])) {
        target.leaveOut(
            "",
            "More data follows the archive's end mark, and is not read. The archive is damaged, or several were joined.");
      }
    }
  }

  /** Takes only a block of zeros for the end, so that a cut between two entries is noticed. */
  private static final class WholeTar extends TarArchiveInputStream {
    private boolean ended;

    WholeTar(InputStream in) {
      super(in, UTF_8.name());
    }

    @Override
    protected byte @Nullable [] readRecord() throws IOException {
      byte[] block = super.readRecord();
      if (block == null && !ended) {
        throw new EOFException();
      }
      ended = isEOFRecord(block);
      return block;
    }
  }

  /** BSD's tar pads what it compresses into a pipe, which only the JDK's reader puts up with. */
  private static InputStream openTar(InputFile file) throws IOException {
    return compressionOf(file).filter("gz"::equals).isPresent()
        ? new GZIPInputStream(Files.newInputStream(file.path()), 1 << 16)
        : open(file);
  }

  private static InputStream open(InputFile file) throws IOException {
    var in = new BufferedInputStream(Files.newInputStream(file.path()), 1 << 16);
    Optional<String> compression = compressionOf(file);
    try {
      return compression.isEmpty()
          ? in
          : new CompressorStreamFactory(true, MOST_DECODER_KIB)
              .createCompressorInputStream(compression.get(), in);
    } catch (IOException | RuntimeException failure) {
      in.close();
      throw failure;
    }
  }

  private static Optional<String> compressionOf(InputFile file) {
    return COMPRESSIONS.entrySet().stream()
        .filter(known -> startsWith(file, known.getKey()))
        .map(Map.Entry::getValue)
        .findFirst();
  }

  private static boolean startsWith(InputFile file, String hex) {
    return has(file.head(), 0, HexFormat.of().parseHex(hex));
  }

  private static boolean isTar(ByteBuffer head) {
    return has(head, TAR_MAGIC_AT, "ustar".getBytes(US_ASCII));
  }

  private static boolean has(ByteBuffer head, int at, byte[] magic) {
    return head.limit() >= at + magic.length
        && head.slice(at, magic.length).equals(ByteBuffer.wrap(magic));
  }
}
