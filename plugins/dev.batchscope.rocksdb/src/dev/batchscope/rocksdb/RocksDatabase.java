package dev.batchscope.rocksdb;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.batchscope.core.InputException;
import dev.batchscope.core.input.InputFile;
import dev.batchscope.core.input.Intake;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.rocksdb.AbstractNativeReference;
import org.rocksdb.ColumnFamilyDescriptor;
import org.rocksdb.ColumnFamilyHandle;
import org.rocksdb.ColumnFamilyOptions;
import org.rocksdb.DBOptions;
import org.rocksdb.Options;
import org.rocksdb.ReadOptions;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.RocksIterator;

/** Read-only access to a RocksDB directory. It changes no file. For one thread. */
public final class RocksDatabase implements AutoCloseable {
  public static final String DEFAULT_FAMILY = "default";
  private static final int MOST_OPEN_FILES = 256;

  private final Deque<AbstractNativeReference> resources = new ArrayDeque<>();
  private final Map<String, ColumnFamilyHandle> families = new LinkedHashMap<>();
  private final RocksDB database;

  /** A key and its value. The arrays are the caller's to keep. */
  @SuppressWarnings("ArrayRecordComponent") // Rows are never compared, and copies would be slow.
  public record Row(byte[] key, byte[] value) {
    public byte[] joined() {
      return ByteBuffer.allocate(key.length + value.length).put(key).put(value).array();
    }
  }

  /** Throws {@link InputException} with RocksDB's own reason when it cannot be opened. */
  public RocksDatabase(Path folder) {
    if (!NativeLibrary.LOADED) {
      throw new InputException(
          "RocksDB's native library cannot be run from the temporary folder "
              + System.getProperty("java.io.tmpdir")
              + ". BATCHSCOPE_JAVA_OPTS=-Djava.io.tmpdir=FOLDER chooses another.");
    }
    // JNI hands such characters over in a form that is not UTF-8.
    if (folder.toString().codePoints().anyMatch(Character::isSupplementaryCodePoint)) {
      throw new InputException(
          "RocksDB cannot open a path that holds an emoji or a similar character. Rename the folder.");
    }
    try {
      List<byte[]> listed = RocksDB.listColumnFamilies(own(new Options()), folder.toString());
      // A damaged manifest lists nothing; opening then gives the real reason.
      List<byte[]> names = listed.isEmpty() ? List.of(RocksDB.DEFAULT_COLUMN_FAMILY) : listed;
      ColumnFamilyOptions familyOptions = own(new ColumnFamilyOptions());
      List<ColumnFamilyHandle> handles = new ArrayList<>();
      database =
          own(
              RocksDB.openReadOnly(
                  own(new DBOptions()).setMaxOpenFiles(MOST_OPEN_FILES),
                  folder.toString(),
                  names.stream()
                      .map(name -> new ColumnFamilyDescriptor(name, familyOptions))
                      .toList(),
                  handles));
      for (int family = 0; family < names.size(); family++) {
        families.put(new String(names.get(family), UTF_8), own(handles.get(family)));
      }
    } catch (RocksDBException failure) {
      resources.forEach(AbstractNativeReference::close);
      throw unreadable(failure);
    }
  }

  /** The files of each unclaimed RocksDB directory. */
  public static List<List<InputFile>> foldersIn(Intake intake) {
    Map<Path, List<InputFile>> byFolder =
        intake.unclaimed().stream().collect(Collectors.groupingBy(InputFile::folder));
    List<List<InputFile>> folders = new ArrayList<>();
    for (InputFile marker : intake.unclaimed().stream().filter(RocksDatabase::isMarker).toList()) {
      List<InputFile> files = requireNonNull(byFolder.get(marker.folder()));
      if (files.size() == 1) {
        intake.skip(marker, "It is one file of a RocksDB database. Open its folder.");
      } else {
        folders.add(files);
      }
    }
    return folders;
  }

  private static boolean isMarker(InputFile file) {
    return file.fileName().equals("CURRENT")
        && US_ASCII.decode(file.head()).toString().startsWith("MANIFEST-");
  }

  int familyId(String family) {
    return requireNonNull(families.get(family)).getID();
  }

  public List<String> familyNames() {
    return List.copyOf(families.keySet());
  }

  public Optional<byte[]> get(String family, byte[] key) {
    try {
      return Optional.ofNullable(database.get(requireNonNull(families.get(family)), key));
    } catch (RocksDBException failure) {
      throw unreadable(failure);
    }
  }

  /** The keys and values in all SST files before compression, live or not. */
  long rawTableBytes() {
    try {
      long bytes = 0;
      for (ColumnFamilyHandle family : families.values()) {
        bytes +=
            database.getPropertiesOfAllTables(family).values().stream()
                .mapToLong(table -> table.getRawKeySize() + table.getRawValueSize())
                .sum();
      }
      return bytes;
    } catch (RocksDBException failure) {
      throw unreadable(failure);
    }
  }

  /** For each SST file its size, a space, and what is made of its first and last key. */
  public List<String> describeTables(BiFunction<byte[], byte[], String> range) {
    return database.getLiveFilesMetaData().stream()
        .map(file -> file.size() + " " + range.apply(file.smallestKey(), file.largestKey()))
        .toList();
  }

  /** The live rows whose keys start with the prefix, in key order. Close the stream. */
  public Stream<Row> scan(String family, byte[] prefix) {
    return scan(family, prefix, prefix);
  }

  public Stream<Row> scan(String family, byte[] prefix, byte[] fromKey) {
    ReadOptions options = new ReadOptions().setFillCache(false).setTotalOrderSeek(true);
    RocksIterator cursor = database.newIterator(requireNonNull(families.get(family)), options);
    cursor.seek(fromKey.length == 0 ? prefix : fromKey);
    var rows =
        new Spliterators.AbstractSpliterator<Row>(Long.MAX_VALUE, Spliterator.ORDERED) {
          @Override
          public boolean tryAdvance(Consumer<? super Row> action) {
            if (!cursor.isValid()) {
              failIfDamaged(cursor);
              return false;
            }
            byte[] key = cursor.key();
            if (!Arrays.equals(
                key, 0, Math.min(key.length, prefix.length), prefix, 0, prefix.length)) {
              return false;
            }
            var row = new Row(key, cursor.value());
            cursor.next();
            action.accept(row);
            return true;
          }
        };
    return StreamSupport.stream(rows, false).onClose(cursor::close).onClose(options::close);
  }

  /** An iterator that meets a bad block just ends, which would pass for a smaller state. */
  private static void failIfDamaged(RocksIterator cursor) {
    try {
      cursor.status();
    } catch (RocksDBException failure) {
      throw unreadable(failure);
    }
  }

  private static InputException unreadable(RocksDBException failure) {
    return new InputException("RocksDB cannot read it: " + failure.getMessage());
  }

  private <T extends AbstractNativeReference> T own(T resource) {
    resources.push(resource);
    return resource;
  }

  @Override
  public void close() {
    resources.forEach(AbstractNativeReference::close);
  }

  /** Loaded on first use, and tried only once, as RocksDB makes a second try wait for the first. */
  private static final class NativeLibrary {
    static final boolean LOADED = load();

    private static boolean load() {
      try {
        RocksDB.loadLibrary();
        return true;
      } catch (RuntimeException | LinkageError fullOrNoExec) {
        return false;
      }
    }
  }
}
