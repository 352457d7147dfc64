package dev.batchscope.zeebe.sample.disk;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import org.rocksdb.CompressionType;
import org.rocksdb.FlushOptions;
import org.rocksdb.Options;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.WriteOptions;

/** Writes rows as a snapshot folder with its metadata and checksum file. */
public final class SnapshotWriter {
  private SnapshotWriter() {}

  public static void write(
      Path partition, long index, long processedPosition, Map<byte[], byte[]> rows)
      throws IOException {
    Path snapshots = Files.createDirectories(partition.resolve("snapshots"));
    Path folder = snapshots.resolve(index + "-1-" + processedPosition + "-" + Long.MAX_VALUE);
    writeDatabase(folder, rows);
    for (String litter : List.of("LOCK", "LOG", "IDENTITY")) {
      Files.deleteIfExists(folder.resolve(litter));
    }
    Files.writeString(
        folder.resolve("zeebe.metadata"),
        "{\"version\":1,\"processedPosition\":"
            + processedPosition
            + ",\"exportedPosition\":"
            + Long.MAX_VALUE
            + "}");
    var checksums = new StringBuilder("; Synthetic data, written by Batchscope\n");
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.sorted().toList()) {
        try (var in = new CheckedInputStream(Files.newInputStream(file), new CRC32C())) {
          in.transferTo(OutputStream.nullOutputStream());
          checksums
              .append(file.getFileName())
              .append("   ")
              .append(Long.toHexString(in.getChecksum().getValue()))
              .append('\n');
        }
      }
    }
    Files.writeString(snapshots.resolve(folder.getFileName() + ".checksum"), checksums);
  }

  private static void writeDatabase(Path folder, Map<byte[], byte[]> rows) throws IOException {
    RocksDB.loadLibrary();
    try (Options options =
            new Options()
                .setCreateIfMissing(true)
                .setCompressionType(CompressionType.NO_COMPRESSION);
        RocksDB database = RocksDB.open(options, folder.toString());
        WriteOptions unlogged = new WriteOptions().setDisableWAL(true);
        FlushOptions flush = new FlushOptions()) {
      for (Map.Entry<byte[], byte[]> row : rows.entrySet()) {
        database.put(unlogged, row.getKey(), row.getValue());
      }
      database.flush(flush);
    } catch (RocksDBException failure) {
      throw new IOException(failure.getMessage(), failure);
    }
  }
}
