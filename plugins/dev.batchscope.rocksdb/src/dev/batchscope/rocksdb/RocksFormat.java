package dev.batchscope.rocksdb;

import static java.util.Objects.requireNonNull;

import dev.batchscope.core.CacheException;
import dev.batchscope.core.InputException;
import dev.batchscope.core.index.Index;
import dev.batchscope.core.index.IndexPart;
import dev.batchscope.core.index.IndexWriter;
import dev.batchscope.core.input.DistinctNames;
import dev.batchscope.core.input.Format;
import dev.batchscope.core.input.InputFile;
import dev.batchscope.core.input.Intake;
import dev.batchscope.core.model.JsonStructure;
import dev.batchscope.core.model.Origin;
import dev.batchscope.core.model.PayloadWriter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Component;

/** Reads every RocksDB directory that no other format claimed, Kafka Streams stores among them. */
@Component
public final class RocksFormat implements Format {

  @Override
  public String lookedFor() {
    return "any other RocksDB folder";
  }

  @Override
  public int rank() {
    return 10;
  }

  @Override
  public void read(Intake intake) {
    // Other files may lie in the same folder, and they are left to other formats.
    List<List<InputFile>> databases =
        RocksDatabase.foldersIn(intake).stream()
            .map(files -> files.stream().filter(StoreFiles::isOne).toList())
            .toList();
    Map<List<InputFile>, String> names =
        DistinctNames.of(
            databases, StoreIndexer::folderNameOf, files -> files.get(0).folder().toString());
    List<PlainStore> stores = new ArrayList<>();
    Set<String> copies = new HashSet<>();
    try {
      databases.forEach(
          files -> open(files, requireNonNull(names.get(files)), intake).ifPresent(stores::add));
      copies.addAll(StoreCopies.namesAmong(stores, intake));
    } finally {
      // Also after a cancellation, so that the intake closes them.
      for (PlainStore store : stores) {
        intake.add(
            new PlainStore(
                store.name(), store.inputs(), store.index(), !copies.contains(store.name())));
      }
    }
    reportIncomplete(intake);
  }

  /** Without {@code CURRENT}, a database is known only by the names of its other files. */
  private static void reportIncomplete(Intake intake) {
    for (List<InputFile> files :
        intake.unclaimed().stream()
            .filter(StoreFiles::isOne)
            .collect(
                Collectors.groupingBy(InputFile::folder, LinkedHashMap::new, Collectors.toList()))
            .values()) {
      if (Stream.of(StoreFiles.TABLE, StoreFiles.BLOB, StoreFiles.MANIFEST, StoreFiles.OPTIONS)
          .allMatch(kind -> kind.among(files).isEmpty())) {
        continue;
      }
      files.forEach(intake::claim);
      if (files.get(0).folderName().isEmpty()) {
        files.forEach(
            file ->
                intake.unreadable(file, "It is one file of a RocksDB database. Open its folder."));
      } else {
        intake.unreadable(
            files.get(0).folderName(),
            (StoreFiles.named("CURRENT", files).isPresent()
                    ? "The file CURRENT of this RocksDB database names no MANIFEST"
                    : "This RocksDB database lacks the file CURRENT")
                + (StoreFiles.MANIFEST.among(files).isEmpty() ? ", and it has no MANIFEST" : "")
                + ". Ask for the whole folder.");
      }
    }
  }

  private static Optional<PlainStore> open(List<InputFile> files, String name, Intake intake) {
    files.forEach(intake::claim);
    try {
      Index index =
          StoreIndexer.open(
              "rocksdb",
              files,
              intake,
              (writer, database) -> scan(writer, database, files, intake));
      return Optional.of(new PlainStore(name, files, index, true));
    } catch (CacheException notTheInputs) {
      throw notTheInputs;
    } catch (InputException failure) {
      intake.unreadable(name, String.valueOf(failure.getMessage()));
      return Optional.empty();
    }
  }

  private static void scan(
      IndexWriter index, RocksDatabase database, List<InputFile> files, Intake intake) {
    if (database.familyNames().isEmpty()) {
      throw new InputException(String.join(" ", database.unreadableFamilies().values()));
    }
    try (IndexPart part = index.part(0)) {
      var totals = new FamilyTotals();
      var digest = new StoreCopies.Digest();
      var payloads = new PayloadWriter(part, intake.payloadFloor()).named("value");
      var structure = new JsonStructure();
      for (String family : database.familyNames()) {
        boolean isState = !StreamsValues.isBookkeeping(database, family);
        payloads.enter(
            totals.begin(Integer.toString(database.familyId(family)), family, isState),
            0,
            Origin.DERIVED);
        try (Stream<RocksDatabase.Row> rows = database.scan(family, new byte[0])) {
          rows.forEach(
              row -> {
                totals.count(row);
                if (isState) {
                  digest.add(family, row);
                  StreamsValues.in(family, row)
                      .forEach(
                          span -> payloads.add(row.value(), span.from(), span.to(), structure));
                }
                intake.progress().advance((long) row.key().length + row.value().length);
              });
        }
      }
      totals.writeTo(index);
      digest.writeTo(index);
      Footprints.write(index, database, files, totals);
    }
  }
}
