package dev.batchscope.zeebe.read.state;

import dev.batchscope.core.Handover;
import dev.batchscope.core.InputException;
import dev.batchscope.core.index.Index;
import dev.batchscope.core.index.IndexPart;
import dev.batchscope.core.input.InputFile;
import dev.batchscope.core.input.Intake;
import dev.batchscope.core.model.Origin;
import dev.batchscope.core.model.PayloadWriter;
import dev.batchscope.core.model.Value;
import dev.batchscope.rocksdb.FamilyTotals;
import dev.batchscope.rocksdb.Footprints;
import dev.batchscope.rocksdb.RocksDatabase;
import dev.batchscope.rocksdb.StoreIndexer;
import dev.batchscope.zeebe.read.pack.PackDecoder;
import dev.batchscope.zeebe.read.pack.PayloadFinder;
import dev.batchscope.zeebe.read.record.Keys;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Scans a partition's state once for its totals and payloads. */
public final class StateIndexer {

  /** Far above any release, and it keeps a foreign database from making millions of families. */
  private static final int MAX_FAMILIES = 4096;

  private static final String LAST_PROCESSED = "lastProcessed";
  private static final String LATEST_KEY = "latestKey";

  private final FamilyTotals totals = new FamilyTotals();
  private final PayloadWriter payloads;
  private final PayloadFinder finder;
  private final RowIndexer details;
  private long family = -1;
  private String name = "";

  private StateIndexer(IndexPart part, int payloadFloor) {
    payloads = new PayloadWriter(part, payloadFloor);
    finder = new PayloadFinder(payloads);
    details = new RowIndexer(part);
  }

  /**
   * Reports the database's damage to the intake. Throws {@link InputException} when it cannot be
   * opened or scanned.
   */
  public static Index open(List<InputFile> files, Intake intake) {
    return StoreIndexer.open(
        "zeebe state",
        files,
        intake,
        (index, database) -> {
          try (IndexPart part = index.part(0);
              Stream<RocksDatabase.Row> rows =
                  database.scan(RocksDatabase.DEFAULT_FAMILY, new byte[0])) {
            var indexer = new StateIndexer(part, intake.payloadFloor());
            try (var handover = new Handover<RocksDatabase.Row>(indexer::add)) {
              rows.forEach(
                  row -> {
                    long bytes = (long) row.key().length + row.value().length;
                    handover.add(row, bytes);
                    intake.progress().advance(bytes);
                  });
              handover.finish();
            }
            indexer.totals.writeTo(index);
            SstLayout.write(index, database);
            Footprints.write(index, database, files, indexer.totals);
            index.note(LAST_PROCESSED, List.of(Long.toString(lastProcessed(database))));
            index.note(LATEST_KEY, List.of(Long.toString(latestKey(database))));
          }
        });
  }

  /**
   * Whether a database that lies outside any partition folder is a Zeebe state. One that cannot be
   * opened is left to the format of any database, which says why.
   */
  public static boolean isZeebeState(Path folder) {
    try (var database = new RocksDatabase(folder)) {
      return lastProcessed(database) >= 0 || latestKey(database) >= 0;
    } catch (InputException unreadable) {
      return false;
    }
  }

  public static long lastProcessedPosition(Index index) {
    return Long.parseLong(index.note(LAST_PROCESSED).get(0));
  }

  /** The partition whose keys the state hands out, or -1. */
  public static int partition(Index index) {
    return Keys.partitionOf(Long.parseLong(index.note(LATEST_KEY).get(0)));
  }

  private static long lastProcessed(RocksDatabase database) {
    return number(database, "DEFAULT", "LAST_PROCESSED_EVENT_KEY", "lastProcessPosition");
  }

  private static long latestKey(RocksDatabase database) {
    return number(database, "KEY", "latestKey", "nextValue");
  }

  private static long number(RocksDatabase database, String family, String key, String property) {
    return database
        .get(RocksDatabase.DEFAULT_FAMILY, ColumnFamily.named(family).key(new Value.Text(key)))
        .map(value -> PackDecoder.plain(value, 0, value.length).get(property).number())
        .orElse(-1L);
  }

  private void add(RocksDatabase.Row row) {
    long number = ColumnFamily.numberOf(row.key());
    if (number < 0 || number >= MAX_FAMILIES) {
      throw new InputException("It holds keys that are not Zeebe's.");
    }
    if (number != family) {
      family = number;
      name = ColumnFamily.of(row.key()).name();
      payloads.enter(totals.begin(Long.toString(number), name, true), 0, Origin.DERIVED);
    }
    totals.count(row);
    switch (name) {
      case "VARIABLES" -> details.addVariable(row);
      case "JOBS" -> details.addJob(row);
      case "JOB_STATES" -> details.addJobState(row);
      default -> {}
    }
    if (name.equals("VARIABLES") && row.key().length >= RowIndexer.VARIABLE_NAME_OFFSET) {
      finder.searchVariableRow(row.key(), RowIndexer.VARIABLE_NAME_OFFSET, row.value());
    } else {
      finder.search(row.value(), 0, row.value().length);
    }
  }
}
