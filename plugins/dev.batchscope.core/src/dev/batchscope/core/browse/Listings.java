package dev.batchscope.core.browse;

import dev.batchscope.core.model.Batches;
import dev.batchscope.core.model.Limit;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.model.Records;
import dev.batchscope.core.model.Store;
import dev.batchscope.core.model.StoreRow;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.Ref;
import dev.batchscope.core.result.Severity;
import dev.batchscope.core.result.TableOf;
import dev.batchscope.core.result.Unit;
import dev.batchscope.core.service.SystemProfile;
import java.util.List;
import java.util.Optional;
import java.util.function.LongFunction;

/** The columns in which every front end lists records, batches and state. For one thread. */
public final class Listings {
  private Listings() {}

  /** Items are record rows. */
  public static TableOf<Long> records(Log log) {
    Records records = log.records();
    Batches batches = log.batches();
    return new TableOf<Long>("records", "Records of " + log.name())
        .position("position", log.terms().position(), records::position)
        .text("recordType", "Record", row -> records.kind(row).role())
        .text("valueType", "Type", row -> records.kind(row).type())
        .text("intent", "Intent", row -> records.kind(row).intent())
        .bytes("bytes", stored(log), records::bytes)
        .summed()
        .bytes(
            "chargedBytes",
            log.terms().sharesEstimated() ? "Charged (estimate)" : "Charged",
            records::charged)
        .position("batch", "Batch", row -> batches.ofRow(row) + 1)
        .position("sourceRecordPosition", "Source", records::cause)
        .key("key", log.terms().key(), records::key)
        .key("instance", log.terms().instance(), records::instance)
        .time("timestamp", "Time (UTC)", records::time)
        .leadingTo(row -> new Ref.ToRecord(log.name(), records.position(row)));
  }

  /** Items are batch numbers from 0, which users see counted from 1. */
  public static TableOf<Long> batches(Log log, Limit limit) {
    Records records = log.records();
    Batches batches = log.batches();
    LongFunction<Optional<Long>> first =
        batch ->
            batches.records(batch) == 0 ? Optional.empty() : Optional.of(batches.firstRow(batch));
    return new TableOf<Long>("batches", "Batches of " + log.name())
        .position("batch", "Batch", batch -> batch + 1)
        .position(
            "firstPosition",
            log.terms().position(),
            batch -> first.apply(batch).map(records::position).orElse(-1L))
        .count("records", "Records", batches::records)
        .summed()
        .bytes("bytes", stored(log), batches::bytes)
        .summed()
        .bytes("chargedBytes", "Charged", batches::charged)
        .summed()
        .share("shareOfLimit", "Of limit", batch -> limit.shareOf(batches.charged(batch)))
        .text(
            "firstRecord",
            "Starts with",
            batch -> first.apply(batch).map(row -> records.kind(row).label()).orElse(""))
        .time("timestamp", "Time (UTC)", batch -> first.apply(batch).map(records::time).orElse(-1L))
        .leadingTo(batch -> new Ref.ToBatch(log.name(), batch));
  }

  /** With the columns that only the log's system has. */
  public static TableOf<Long> batchesInDetail(Log log, SystemProfile profile, Limit limit) {
    TableOf<Long> columns = batches(log, limit);
    profile.describeBatches(log, columns, limit);
    return columns;
  }

  /** A family together with its store. */
  public record StoredFamily(Store store, Store.Family family) {}

  public static List<StoredFamily> familiesOf(List<Store> stores) {
    return stores.stream()
        .flatMap(store -> store.families().stream().map(family -> new StoredFamily(store, family)))
        .toList();
  }

  public static TableOf<StoredFamily> families() {
    return new TableOf<StoredFamily>("families", "Keys and bytes by column family")
        .text("store", "Store", item -> item.store().name())
        .text("family", "Column family", item -> item.family().name())
        .text("id", "Id", item -> item.family().id())
        .count("keys", "Keys", item -> item.family().keys())
        .summed()
        .bytes("keyBytes", "Key bytes", item -> item.family().keyBytes())
        .summed()
        .bytes("valueBytes", "Value bytes", item -> item.family().valueBytes())
        .summed()
        .leadingTo(item -> new Ref.ToFamily(item.store().name(), item.family().name()));
  }

  public static TableOf<StoreRow> rows() {
    return new TableOf<StoreRow>("rows", "Rows")
        .text("key", "Key", StoreRow::keyText)
        .bytes("keyBytes", "Key bytes", StoreRow::keyBytes)
        .bytes("valueBytes", "Value bytes", StoreRow::valueBytes);
  }

  /** Starts a system's own columns of records with those that every system begins with. */
  public static TableOf<Long> recordsFrom(Log log, LongFunction<Optional<Severity>> mark) {
    Records records = log.records();
    return new TableOf<Long>("records", "Records of " + log.name())
        .column(
            "mark",
            "",
            Unit.MARK,
            row -> new Value.Text(mark.apply(row).map(Severity::label).orElse("")))
        .position("position", log.terms().position(), records::position)
        .time("timestamp", "Time (UTC)", records::time)
        .leadingTo(row -> Ref.to(log, records.position(row)));
  }

  /** The heading of a record's own size. */
  public static String stored(Log log) {
    return log.terms().size() + (log.sizesExact() ? "" : " (estimate)");
  }
}
