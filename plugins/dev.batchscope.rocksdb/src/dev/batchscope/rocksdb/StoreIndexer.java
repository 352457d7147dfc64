package dev.batchscope.rocksdb;

import dev.batchscope.core.InputException;
import dev.batchscope.core.index.Index;
import dev.batchscope.core.index.IndexWriter;
import dev.batchscope.core.input.DamageNotes;
import dev.batchscope.core.input.InputFile;
import dev.batchscope.core.input.Intake;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** Indexes a database once, and reports at every opening what of it could not be read. */
public final class StoreIndexer {

  private static final String LEFT_OUT = "familiesLeftOut";

  private StoreIndexer() {}

  /** Throws {@link InputException} when the database cannot be opened or scanned. */
  public static Index open(
      String recipe,
      List<InputFile> files,
      Intake intake,
      BiConsumer<IndexWriter, RocksDatabase> scan) {
    Index index =
        intake
            .cache()
            .index(
                recipe + " " + intake.payloadFloor(),
                files,
                writer -> build(writer, files, intake, scan));
    DamageNotes.readNamed(index, namesOf(files)).forEach(intake::add);
    leftOut(index, files).forEach(intake::unreadable);
    return index;
  }

  /** Every name under which the damage of a database is reported. */
  public static List<String> damageNames(Index index, List<InputFile> files) {
    return Stream.concat(namesOf(files).stream(), leftOut(index, files).keySet().stream()).toList();
  }

  static String folderNameOf(List<InputFile> files) {
    InputFile first = files.get(0);
    return first.folderName().isEmpty() ? first.folderTitle() : first.folderName();
  }

  private static void build(
      IndexWriter index,
      List<InputFile> files,
      Intake intake,
      BiConsumer<IndexWriter, RocksDatabase> scan) {
    intake.progress().begin("Reading " + folderNameOf(files), StoreFiles.bytesOf(files));
    var check = new StoreCheck(files, intake.progress());
    try (RocksDatabase database = check.open(intake::add)) {
      scan.accept(index, database);
      DamageNotes.writeNamed(index, namesOf(files), check.damage());
      index.note(
          LEFT_OUT,
          database.unreadableFamilies().entrySet().stream()
              .flatMap(family -> Stream.of(family.getKey(), family.getValue()))
              .toList());
    }
  }

  /** The name of each column family that was not read, with the reason. */
  private static Map<String, String> leftOut(Index index, List<InputFile> files) {
    List<String> note = index.note(LEFT_OUT);
    Map<String, String> reasons = new LinkedHashMap<>();
    for (int at = 0; at < note.size(); at += 2) {
      reasons.put(folderNameOf(files) + " (column family " + note.get(at) + ")", note.get(at + 1));
    }
    return reasons;
  }

  private static List<String> namesOf(List<InputFile> files) {
    return Stream.concat(Stream.of(folderNameOf(files)), files.stream().map(InputFile::name))
        .toList();
  }
}
