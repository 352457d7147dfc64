package dev.batchscope.zeebe.read.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.batchscope.core.Bytes;
import dev.batchscope.core.InputException;
import dev.batchscope.core.Progress;
import dev.batchscope.core.Words;
import dev.batchscope.core.index.Index;
import dev.batchscope.core.input.DamageNotes;
import dev.batchscope.core.input.InputFile;
import dev.batchscope.core.input.Intake;
import dev.batchscope.core.model.Damage;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.CRC32C;

/** Verifies a snapshot's files against its {@code .checksum} file. */
public final class SnapshotChecksum {
  private static final Pattern LINE = Pattern.compile("([^;\\s]\\S*)\\s+(\\p{XDigit}{1,16})\\s*");
  private static final long MAX_CHECKSUM_BYTES = 64 * Bytes.MIB;

  private final InputFile checksum;
  private final SortedMap<String, InputFile> files = new TreeMap<>();
  private final Progress progress;

  private SnapshotChecksum(InputFile checksum, List<InputFile> snapshot, Progress progress) {
    this.checksum = checksum;
    snapshot.forEach(file -> files.put(file.fileName(), file));
    this.progress = progress;
  }

  /** The verdict is cached, since it takes a pass over every file. */
  public static List<Damage> verify(InputFile checksum, List<InputFile> snapshot, Intake intake) {
    List<InputFile> all = Stream.concat(Stream.of(checksum), snapshot.stream()).toList();
    try (Index verdict =
        intake
            .cache()
            .index(
                "zeebe snapshot checksum",
                all,
                index -> {
                  intake
                      .progress()
                      .begin(
                          "Verifying " + checksum.fileName(),
                          snapshot.stream().mapToLong(InputFile::size).sum());
                  try {
                    DamageNotes.write(
                        index,
                        all,
                        new SnapshotChecksum(checksum, snapshot, intake.progress()).mismatches());
                  } catch (IOException failure) {
                    throw new InputException(checksum.name(), failure);
                  }
                })) {
      return DamageNotes.read(verdict, all);
    }
  }

  private List<Damage> mismatches() throws IOException {
    if (checksum.size() == Long.BYTES) {
      return combinedMismatch();
    }
    List<Damage> damage = new ArrayList<>();
    String text =
        checksum.size() > MAX_CHECKSUM_BYTES
            ? ""
            : new String(Files.readAllBytes(checksum.path()), UTF_8);
    List<Matcher> lines = text.lines().map(LINE::matcher).filter(Matcher::matches).toList();
    if (lines.isEmpty()) {
      damage.add(
          fault(
              checksum, "The checksum file lists no file, so the snapshot could not be verified."));
    }
    for (Matcher line : lines) {
      InputFile file = files.get(line.group(1));
      long stated = Long.parseUnsignedLong(line.group(2), 16);
      // Archivers and ticket systems drop empty files, which hold nothing to lose.
      if (file == null && stated != 0) {
        damage.add(
            fault(
                checksum,
                "The snapshot lacks its file " + Words.shortened(line.group(1), 100) + "."));
      } else if (file != null && update(new CRC32C(), file) != stated) {
        damage.add(fault(file, "The file does not match the snapshot's checksum."));
      }
    }
    return damage;
  }

  /** Up to 1.2 one checksum covers all names and contents. */
  private List<Damage> combinedMismatch() throws IOException {
    var crc = new CRC32C();
    for (InputFile file : files.values()) {
      crc.update(file.fileName().getBytes(UTF_8));
      update(crc, file);
    }
    return crc.getValue() == checksum.head().getLong()
        ? List.of()
        : List.of(fault(checksum, "The snapshot's files do not match their combined checksum."));
  }

  private long update(CRC32C crc, InputFile file) throws IOException {
    try (InputStream in = Files.newInputStream(file.path())) {
      var chunk = new byte[1 << 16];
      for (int read; (read = in.read(chunk)) > 0; ) {
        crc.update(chunk, 0, read);
        progress.advance(read);
      }
    }
    return crc.getValue();
  }

  private static Damage fault(InputFile file, String detail) {
    return new Damage(Damage.Type.SNAPSHOT_CHECKSUM, file.name(), -1, detail);
  }
}
