package dev.batchscope.core.input;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.batchscope.core.Progress;
import dev.batchscope.core.cache.Cache;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import org.apache.commons.compress.PasswordRequiredException;
import org.apache.commons.compress.archivers.sevenz.SevenZArchiveEntry;
import org.apache.commons.compress.archivers.sevenz.SevenZFile;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.archivers.zip.ZipLong;
import org.jspecify.annotations.Nullable;

/** Unpacks zip, 7z and tar archives, and compressed files, into the cache. */
final class Archives {

  private static final Charset ZIP_CHARSET = Charset.forName("IBM437");
  private static final String UNSUPPORTED =
      "the archive is encrypted or uses a rare compression; unpack it yourself";

  /** wget adds a number to a second download. */
  private static final Pattern ENDING =
      Pattern.compile("(?i)\\.(gz|xz|bz2|zst|zstd|lz4|sz)(\\.\\d{1,2})?$");

  /** What a file is, by its content. */
  enum Shape {
    PLAIN,
    ARCHIVE,
    /** One file, compressed. */
    COMPRESSED
  }

  private Archives() {}

  static Shape shapeOf(InputFile file) throws IOException {
    if (isZip(file) || isSevenZip(file)) {
      return file.fileName().endsWith(".jar") ? Shape.PLAIN : Shape.ARCHIVE;
    }
    if (Compression.of(file.head()).isEmpty()) {
      return isTar(file.head()) ? Shape.ARCHIVE : Shape.PLAIN;
    }
    try (InputStream in = Compression.open(file)) {
      return isTar(ByteBuffer.wrap(in.readNBytes(InputFile.HEAD_BYTES)))
          ? Shape.ARCHIVE
          : Shape.COMPRESSED;
    } catch (IOException
        | IllegalArgumentException
        | IllegalStateException
        | IndexOutOfBoundsException failure) {
      throw Unpacked.refusalFor(failure);
    }
  }

  static Unpacked.Content unpack(InputFile archive, Cache cache, Progress progress)
      throws IOException {
    return Unpacked.once(
        cache,
        archive.fileName(),
        List.of(archive),
        progress,
        target -> {
          if (isZip(archive)) {
            unzip(archive, target, progress);
          } else if (isSevenZip(archive)) {
            progress.begin("Unpacking " + archive.fileName());
            unpackSevenZip(archive, target);
          } else {
            progress.begin("Unpacking " + archive.fileName());
            untar(archive, target);
          }
        });
  }

  /** Returns where the content lies. */
  static Path decompress(InputFile file, Cache cache, Progress progress) throws IOException {
    String name = "content";
    return Unpacked.once(
            cache,
            file.fileName(),
            List.of(file),
            progress,
            target -> {
              progress.begin("Unpacking " + file.fileName());
              try (InputStream in = Compression.open(file)) {
                target.write(name, in, Unpacked.MAX_FILE_BYTES);
              }
            })
        .folder()
        .resolve(name);
  }

  /** Copies files that lie apart into one folder, each under its own name, and returns that. */
  static Path gather(List<InputFile> files, Cache cache, Progress progress) throws IOException {
    return Unpacked.once(
            cache,
            "gathered",
            files,
            progress,
            target -> {
              progress.begin("Gathering " + files.get(0).folderName());
              for (InputFile file : files) {
                try (InputStream in = Files.newInputStream(file.path())) {
                  target.write(file.fileName(), in, file.size());
                }
              }
            })
        .folder();
  }

  static String plainName(InputFile file) {
    return ENDING.matcher(file.fileName()).replaceFirst("");
  }

  private static void unzip(InputFile archive, Unpacked target, Progress progress)
      throws IOException {
    Unpacked.refuseBeyondLimits(countEntries(archive), 0);
    try (ZipFile zip = ZipFile.builder().setPath(archive.path()).setCharset(ZIP_CHARSET).get()) {
      List<ZipArchiveEntry> entries = Collections.list(zip.getEntriesInPhysicalOrder());
      for (ZipArchiveEntry entry : entries) {
        target.announce(entry.getSize());
      }
      progress.begin(
          "Unpacking " + archive.fileName(),
          entries.stream().mapToLong(ZipArchiveEntry::getSize).sum());
      for (ZipArchiveEntry entry : entries) {
        String name = decoded(entry.getName(), ZIP_CHARSET);
        if (entry.isUnixSymlink()) {
          target.leaveOutLink(name);
        } else if (!zip.canReadEntryData(entry)) {
          throw new Unpacked.Refusal(UNSUPPORTED);
        } else if (!entry.isDirectory() && !name.endsWith("\\")) {
          try (var in = new CheckedInputStream(zip.getInputStream(entry), new CRC32())) {
            if (target.write(name, in, entry.getSize()) != entry.getSize()
                || in.getChecksum().getValue() != entry.getCrc()) {
              throw new Unpacked.Refusal(
                  "its entry '" + name + "' is damaged; ask for the archive again");
            }
          }
        }
      }
    }
  }

  /**
   * Zip and tar seldom say how their names are encoded. So a name is read in a charset that has a
   * letter for every byte, which keeps distinct names distinct, and again as UTF-8 if it is that.
   */
  private static String decoded(String name, Charset readAs) {
    try {
      return UTF_8
          .newDecoder()
          .decode(readAs.newEncoder().encode(CharBuffer.wrap(name)))
          .toString();
    } catch (CharacterCodingException notUtf8) {
      return name;
    }
  }

  private static void unpackSevenZip(InputFile archive, Unpacked target) throws IOException {
    try (SevenZFile file =
        SevenZFile.builder()
            .setPath(archive.path())
            .setUseDefaultNameForUnnamedEntries(true)
            .setMaxMemoryLimitKiB(Compression.mostDecoderKib())
            .get()) {
      for (SevenZArchiveEntry entry : file.getEntries()) {
        target.announce(entry.getSize());
      }
      for (SevenZArchiveEntry entry = file.getNextEntry();
          entry != null;
          entry = file.getNextEntry()) {
        if (!entry.isDirectory()
            && target.write(entry.getName(), file.getInputStream(entry), entry.getSize())
                != entry.getSize()) {
          throw new EOFException();
        }
      }
    } catch (PasswordRequiredException encrypted) {
      throw new Unpacked.Refusal(UNSUPPORTED);
    }
  }

  /**
   * The JDK counts them without making an object for each. It leaves odd archives to the reader.
   */
  private static int countEntries(InputFile archive) {
    try (var zip = new java.util.zip.ZipFile(archive.path().toFile(), ISO_8859_1)) {
      return zip.size();
    } catch (IOException encryptedOrDamaged) {
      return 0;
    }
  }

  private static void untar(InputFile archive, Unpacked target) throws IOException {
    try (InputStream in = Compression.open(archive);
        var tar = new WholeTar(in)) {
      for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
        if (!entry.isCheckSumOK()) {
          throw new IOException("bad header");
        }
        target.announce(entry.getRealSize());
        String name = decoded(entry.getName(), ISO_8859_1);
        if (entry.isLink()) {
          // A snapshot shares its SST files with the runtime state in this way.
          target.copy(name, decoded(entry.getLinkName(), ISO_8859_1));
        } else if (entry.isSymbolicLink()
            || entry.isCharacterDevice()
            || entry.isBlockDevice()
            || entry.isFIFO()) {
          target.leaveOutLink(name, entry.getLinkName());
        } else if (!entry.isDirectory()
            && target.write(name, tar, entry.getRealSize()) != entry.getRealSize()) {
          throw new EOFException();
        }
      }
      // Reading on also reaches a compression's checksum.
      byte[] rest = in.readNBytes(1 << 20);
      if (!Arrays.equals(rest, new byte[rest.length])) {
        target.lose(
            "",
            "More data follows the archive's end mark. The archive is damaged, or several were joined; unpack it with tar --ignore-zeros.");
      }
    }
  }

  /** Takes only a block of zeros for the end, so that a cut between two entries is noticed. */
  private static final class WholeTar extends TarArchiveInputStream {
    private boolean ended;

    WholeTar(InputStream in) {
      super(in, ISO_8859_1.name());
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

  /**
   * Commons Compress's own test would also take a piece of a split archive, which cannot be read.
   */
  private static boolean isZip(InputFile file) {
    byte[] head = bytesOf(file.head());
    return head.length >= Integer.BYTES && new ZipLong(head).equals(ZipLong.LFH_SIG);
  }

  private static boolean isSevenZip(InputFile file) {
    byte[] head = bytesOf(file.head());
    return SevenZFile.matches(head, head.length);
  }

  private static boolean isTar(ByteBuffer head) {
    return TarArchiveInputStream.matches(bytesOf(head), head.remaining());
  }

  private static byte[] bytesOf(ByteBuffer head) {
    var bytes = new byte[head.remaining()];
    head.duplicate().get(bytes);
    return bytes;
  }
}
