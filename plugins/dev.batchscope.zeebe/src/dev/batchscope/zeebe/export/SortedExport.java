package dev.batchscope.zeebe.export;

import com.dynatrace.hash4j.hashing.Hashing;
import dev.batchscope.core.index.Column;
import dev.batchscope.core.index.Index;
import dev.batchscope.core.index.IndexPart;
import dev.batchscope.core.index.IndexWriter;
import dev.batchscope.core.index.Layout;
import dev.batchscope.core.index.TableWriter;
import dev.batchscope.core.index.TupleSorter;
import dev.batchscope.core.input.DamageNotes;
import dev.batchscope.core.input.InputFile;
import dev.batchscope.core.input.Intake;
import dev.batchscope.core.model.Damage;
import dev.batchscope.core.model.Kind;
import dev.batchscope.zeebe.record.BrokerVersion;
import dev.batchscope.zeebe.record.Names;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;

/**
 * The records of some export files, encoded as a broker stores them, and sorted by partition and
 * position. Exports come in any order, and may repeat a record.
 */
final class SortedExport {
  static final Layout LAYOUT = new Layout("exported");
  static final Column PARTITION = LAYOUT.column("partition");
  static final Column POSITION = LAYOUT.column("position");
  static final Column SOURCE = LAYOUT.column("source");
  static final Column KEPT_AT = LAYOUT.column("keptAt");
  static final Column LENGTH = LAYOUT.column("length");
  static final Column ENTRY = LAYOUT.column("entry");
  static final Column TERM = LAYOUT.column("term");

  /** 1 when another record names it as its source. */
  static final Column ANSWERED = LAYOUT.column("answered");

  private static final String OWN_KINDS = "ownKinds";
  private static final String CONFLICTS = "conflicts";
  private static final String KEY_PARTITIONS = "keyPartitions";

  /** Kinds that our tables lack get numbers from here, above the broker's record types. */
  private static final int FIRST_OWN_CODE = 0x80_0000;

  private static final int MOST_OWN_KINDS = 10_000;

  private final Map<Kind, Integer> ownKinds = new LinkedHashMap<>();
  private final Set<Integer> keyPartitions = new HashSet<>();
  private long[] previous = {-2, -1, 0, 0};
  private long[] lastAnswered = {-2, -1};
  private long conflicts;

  private SortedExport() {}

  static void build(IndexWriter index, List<InputFile> files, Intake intake) {
    var export = new SortedExport();
    intake
        .progress()
        .begin("Reading " + files.get(0).name(), files.stream().mapToLong(InputFile::size).sum());
    try (var sorter = new TupleSorter(9, intake.cache()::scratchFile, intake.progress());
        IndexPart part = index.part(0)) {
      List<Damage> damage = new ArrayList<>();
      files.forEach(
          file ->
              damage.addAll(
                  ExportWalker.read(
                      file, intake.progress(), record -> export.add(record, index, sorter))));
      DamageNotes.write(index, files, damage);
      sorter.forEach(tuple -> export.write(tuple, part.table(LAYOUT)));
    }
    index.note(OWN_KINDS, export.ownKinds.keySet().stream().map(Kind::encoded).toList());
    index.note(KEY_PARTITIONS, export.keyPartitions.stream().map(String::valueOf).toList());
    index.note(CONFLICTS, List.of(Long.toString(export.conflicts)));
  }

  /** How many records have the position of a different one, as when they are from two clusters. */
  static long conflicts(Index index) {
    return Long.parseLong(index.note(CONFLICTS).get(0));
  }

  /** Whether the records that name no partition, as zdb's do not, are from several. */
  static boolean mixesPartitions(Index index) {
    return index.note(KEY_PARTITIONS).size() > 1;
  }

  static BiFunction<Integer, BrokerVersion, Kind> kinds(Index index) {
    List<String> own = index.note(OWN_KINDS);
    return (code, version) ->
        (code & FIRST_OWN_CODE) == 0
            ? Names.kind(code, version)
            : Kind.decode(own.get(code - FIRST_OWN_CODE));
  }

  private void add(ExportedRecord record, IndexWriter index, TupleSorter sorter) {
    if (record.partition() < 0) {
      record.partitionByKey().ifPresent(keyPartitions::add);
    }
    byte[] frame = record.encode(codeOf(record.kind()));
    sorter.add(
        record.partition(),
        record.position(),
        1,
        Hashing.komihash5_0().hashBytesToLong(frame),
        record.source(),
        index.keep(frame),
        frame.length,
        record.entry(),
        record.term());
    if (record.source() >= 0) {
      // It sorts just before the command that it answers.
      sorter.add(record.partition(), record.source(), 0, 0, 0, 0, 0, 0, 0);
    }
  }

  private int codeOf(Kind kind) {
    if (Names.knows(kind)) {
      return Names.code(kind);
    }
    return FIRST_OWN_CODE
        + ownKinds.computeIfAbsent(
            ownKinds.size() < MOST_OWN_KINDS || ownKinds.containsKey(kind)
                ? kind
                : new Kind("", "(others)", ""),
            unused -> ownKinds.size());
  }

  private void write(long[] tuple, TableWriter table) {
    if (tuple[2] == 0) {
      lastAnswered = Arrays.copyOf(tuple, 2);
    } else if (!Arrays.equals(tuple, 0, previous.length, previous, 0, previous.length)) {
      conflicts += Arrays.equals(tuple, 0, 2, previous, 0, 2) ? 1 : 0;
      previous = Arrays.copyOf(tuple, previous.length);
      table.set(PARTITION, tuple[0]);
      table.set(POSITION, tuple[1]);
      table.set(SOURCE, tuple[4]);
      table.set(KEPT_AT, tuple[5]);
      table.set(LENGTH, tuple[6]);
      table.set(ENTRY, tuple[7]);
      table.set(TERM, tuple[8]);
      table.set(ANSWERED, Arrays.equals(tuple, 0, 2, lastAnswered, 0, 2) ? 1 : 0);
      table.endRow();
    }
  }
}
