package dev.batchscope.zeebe.read.state;

import dev.batchscope.core.index.Index;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.DamageSearch;
import dev.batchscope.core.model.Fact;
import dev.batchscope.core.model.Footprint;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.model.Replica;
import dev.batchscope.core.model.Store;
import dev.batchscope.core.model.StoreRow;
import dev.batchscope.core.model.Subject;
import dev.batchscope.rocksdb.FamilyTotals;
import dev.batchscope.rocksdb.Footprints;
import dev.batchscope.zeebe.read.log.PartitionId;
import dev.batchscope.zeebe.read.log.ZeebeLog;
import dev.batchscope.zeebe.release.BrokerVersion;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A snapshot or the runtime state of a partition. The database is open only while rows are read.
 *
 * @param partitionName the name of its partition's log, whether or not that was opened
 * @param group the partition group, as {@link ZeebeLog#group} has it
 */
public record ZeebeStore(
    String name,
    String partitionName,
    String group,
    String kind,
    boolean isNewest,
    Path folder,
    Index index,
    List<Fact> facts,
    List<String> files,
    DamageSearch damageSearch)
    implements Store {
  public static final String SNAPSHOT = "snapshot";
  public static final String RUNTIME = "runtime";

  private static final String MIGRATIONS = "MIGRATIONS_STATE";

  /** Without a write-ahead log the runtime state can lag, so a snapshot wins unless it is older. */
  private static final Comparator<ZeebeStore> AGE =
      Comparator.comparingLong(ZeebeStore::lastProcessedPosition)
          .thenComparing(store -> store.kind.equals(SNAPSHOT));

  @Override
  public ZeebeStore among(List<? extends Store> stores, String log) {
    boolean newest =
        stores.stream()
            .filter(ZeebeStore.class::isInstance)
            .map(ZeebeStore.class::cast)
            .max(AGE)
            .equals(Optional.of(this));
    return new ZeebeStore(
        name, log, group, kind, newest, folder, index, facts, files, damageSearch);
  }

  @Override
  public List<Store.Family> families() {
    return FamilyTotals.readFrom(index);
  }

  /**
   * Zeebe renames a family when it retires it, and older releases still call it by the old name.
   */
  @Override
  public boolean isCalled(Store.Family family, String typed) {
    return Store.super.isCalled(family, typed)
        || family.name().equalsIgnoreCase("DEPRECATED_" + typed);
  }

  @Override
  public List<LargeRow> largestRows() {
    return FamilyTotals.largestIn(index);
  }

  /** The position of the last command whose results the state holds, or -1. */
  public long lastProcessedPosition() {
    return StateIndexer.lastProcessedPosition(index);
  }

  @Override
  public Stream<StoreRow> rows(Store.Family family, byte[] fromKey) {
    StateReader reader = open();
    return reader
        .scan(ColumnFamily.prefix(Long.parseLong(family.id())), fromKey)
        .map(StoreRow.class::cast)
        .onClose(reader::close);
  }

  @Override
  public Footprint footprint() {
    return Footprints.read(index);
  }

  public long keysIn(String family) {
    return families().stream()
        .filter(one -> one.name().equals(family))
        .mapToLong(Store.Family::keys)
        .sum();
  }

  public long bytesIn(String family) {
    return families().stream()
        .filter(one -> one.name().equals(family))
        .mapToLong(Store.Family::bytes)
        .sum();
  }

  /** The release that last migrated the state, if it says. */
  public Optional<BrokerVersion> version() {
    if (keysIn(MIGRATIONS) == 0) {
      return Optional.empty();
    }
    try (StateReader reader = open();
        Stream<StateRow> rows = reader.scan(MIGRATIONS)) {
      return rows.flatMap(row -> BrokerVersion.tryParse(row.value().get("version").text()).stream())
          .max(Comparator.naturalOrder());
    }
  }

  @Override
  public List<String> releases() {
    return version().map(BrokerVersion::toString).stream().toList();
  }

  public IndexedRows indexedRows() {
    return new IndexedRows(index);
  }

  public StateReader open() {
    return new StateReader(folder);
  }

  /** The newest state of every partition. */
  public static List<ZeebeStore> newestIn(Case opened) {
    return opened.newestStores().stream()
        .filter(ZeebeStore.class::isInstance)
        .map(ZeebeStore.class::cast)
        .toList();
  }

  /** A further copy of a log shares the state of the one that is counted. */
  public static Optional<ZeebeStore> newestOf(Case opened, Log log) {
    return newestIn(opened).stream().filter(store -> store.belongsTo(opened, log)).findFirst();
  }

  /** Whether this is a state of the log's partition, of which the log may be a further copy. */
  public boolean belongsTo(Case opened, Log log) {
    return opened.replicas().stream()
        .filter(copy -> copy.log().equals(log))
        .map(Replica::counted)
        .findFirst()
        .orElse(log)
        .name()
        .equals(partitionName);
  }

  /** A state names its partition only through its folder, or the log that it lies beside. */
  @Override
  public Subject subject() {
    return new PartitionId(group, -1)
        .subject()
        .withName(
            Subject.PARTITION,
            Pattern.compile("partition-(\\d+)$")
                .matcher(partitionName)
                .results()
                .map(found -> found.group(1))
                .findFirst()
                .orElse(""));
  }
}
