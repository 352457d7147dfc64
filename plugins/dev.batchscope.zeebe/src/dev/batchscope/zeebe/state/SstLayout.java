package dev.batchscope.zeebe.state;

import static java.util.stream.Collectors.joining;

import dev.batchscope.core.Bytes;
import dev.batchscope.core.SmallFiles;
import dev.batchscope.core.index.Index;
import dev.batchscope.core.index.IndexWriter;
import dev.batchscope.core.input.InputFile;
import dev.batchscope.rocksdb.RocksDatabase;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Which column families each SST file holds, kept with a state's index. */
public final class SstLayout {
  private static final String FILES = "sstFiles";
  private static final String PARTITIONER = "sstPartitioner";
  private static final String RANGE = " to ";
  private static final Pattern OPTION = Pattern.compile("sst_partitioner_factory=(\\S*)");

  private SstLayout() {}

  /** {@code families} names one, or the first and the last. */
  public record File(long bytes, String families) {
    public boolean isMixed() {
      return families.contains(RANGE);
    }
  }

  static void write(IndexWriter index, RocksDatabase database, List<InputFile> files) {
    index.note(
        FILES,
        database.describeTables(
            (first, last) ->
                Stream.of(first, last)
                    .map(key -> ColumnFamily.of(key).name())
                    .distinct()
                    .collect(joining(RANGE))));
    index.note(
        PARTITIONER,
        files.stream()
            .filter(file -> file.fileName().matches("OPTIONS-\\d+") && file.size() < Bytes.MIB)
            .max(Comparator.comparing(InputFile::fileName))
            .stream()
            .map(
                options ->
                    Boolean.toString(
                        OPTION
                            .matcher(SmallFiles.readText(options.path()))
                            .results()
                            .anyMatch(match -> !match.group(1).equals("nullptr"))))
            .toList());
  }

  public static List<File> files(Index index) {
    return index.note(FILES).stream()
        .map(line -> line.split(" ", 2))
        .map(parts -> new File(Long.parseLong(parts[0]), parts[1]))
        .toList();
  }

  /** Empty without an options file. */
  public static Optional<Boolean> isPartitioned(Index index) {
    return index.note(PARTITIONER).stream().findFirst().map(Boolean::valueOf);
  }
}
