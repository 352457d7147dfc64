package dev.batchscope.rocksdb;

import static java.util.Objects.requireNonNull;

import dev.batchscope.core.InputException;
import dev.batchscope.core.index.IndexPart;
import dev.batchscope.core.index.IndexWriter;
import dev.batchscope.core.input.DistinctNames;
import dev.batchscope.core.input.Format;
import dev.batchscope.core.input.InputFile;
import dev.batchscope.core.input.Intake;
import dev.batchscope.core.model.Store;
import dev.batchscope.core.payload.JsonStructure;
import dev.batchscope.core.payload.Origin;
import dev.batchscope.core.payload.PayloadWriter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Component;

/** Reads every RocksDB directory that no other format claimed, Kafka Streams stores among them. */
@Component
public final class RocksFormat implements Format {
  /** Raise it whenever the same files would give another index. */
  private static final int VERSION = 1;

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
    List<List<InputFile>> databases = RocksDatabase.foldersIn(intake);
    Map<List<InputFile>, String> names =
        DistinctNames.of(
            databases,
            files -> files.get(0).folderName(),
            files -> files.get(0).folder().toString());
    List<PlainStore> stores = new ArrayList<>();
    try {
      databases.forEach(
          files -> open(files, requireNonNull(names.get(files)), intake).ifPresent(stores::add));
    } finally {
      // Also after a cancellation, so that the intake closes them.
      Map<String, PlainStore> fullest =
          stores.stream()
              .collect(
                  Collectors.toMap(
                      RocksFormat::lineage,
                      store -> store,
                      BinaryOperator.maxBy(
                          Comparator.comparingLong(store -> store.total(Store.Family::keys)))));
      stores.forEach(
          store ->
              intake.add(
                  new PlainStore(
                      store.name(),
                      store.folder(),
                      store.index(),
                      store.equals(fullest.get(lineage(store))))));
    }
  }

  /** A standby replica of a Streams store has the same application, task and name. */
  private static String lineage(PlainStore store) {
    return store
        .folder()
        .toString()
        .replace('\\', '/')
        .replaceFirst(".*/([^/]+/\\d+_\\d+/[^/]+/[^/]+)$", "$1");
  }

  private static Optional<PlainStore> open(List<InputFile> files, String name, Intake intake) {
    files.forEach(intake::claim);
    try {
      return Optional.of(
          new PlainStore(
              name,
              files.get(0).folder(),
              intake
                  .cache()
                  .index(
                      "rocksdb " + VERSION + " " + intake.payloadFloor(),
                      files,
                      index -> build(index, files, intake)),
              true));
    } catch (InputException failure) {
      intake.skip(name, String.valueOf(failure.getMessage()));
      return Optional.empty();
    }
  }

  private static void build(IndexWriter index, List<InputFile> files, Intake intake) {
    intake
        .progress()
        .begin(
            "Reading " + files.get(0).folderName(),
            files.stream().mapToLong(InputFile::size).sum());
    try (var database = new RocksDatabase(files.get(0).folder());
        IndexPart part = index.part(0)) {
      var totals = new FamilyTotals();
      var payloads = new PayloadWriter(part, intake.payloadFloor());
      var structure = new JsonStructure();
      for (String family : database.familyNames()) {
        payloads.enter(
            totals.begin(Integer.toString(database.familyId(family)), family), 0, Origin.DERIVED);
        payloads.named("value");
        int prefix = PlainStore.timestampBytes(family);
        try (Stream<RocksDatabase.Row> rows = database.scan(family, new byte[0])) {
          rows.forEach(
              row -> {
                totals.count(row);
                payloads.add(row.value(), prefix, row.value().length, structure);
                intake.progress().advance((long) row.key().length + row.value().length);
              });
        }
      }
      totals.writeTo(index);
      Footprints.write(index, database, files, totals);
    }
  }
}
