package dev.batchscope.analysis.tables;

import dev.batchscope.core.Progress;
import dev.batchscope.core.Top;
import dev.batchscope.core.browse.Listings;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Store;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.Ref;
import dev.batchscope.core.result.Result;
import dev.batchscope.core.result.Table;
import dev.batchscope.core.result.TableOf;
import dev.batchscope.core.result.Topic;
import dev.batchscope.core.service.Options;
import dev.batchscope.core.service.TableAnalyzer;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.osgi.service.component.annotations.Component;

/** Keys and bytes of every store, by column family. */
@Component
public final class StoreAnalyzer implements TableAnalyzer {
  private static final int MAX_ROWS = 10;
  private static final int MAX_FAMILIES = 500;

  @Override
  public String id() {
    return "stores";
  }

  @Override
  public int rank() {
    return 20;
  }

  @Override
  public Topic topic() {
    return Topic.SIZES;
  }

  @Override
  public Result analyze(Case opened, Options options, Progress progress) {
    TableOf<Store> columns =
        new TableOf<Store>("stores", "Stores")
            .text("name", "Store", Store::name)
            .text("kind", "Kind", Store::kind)
            .flag("newest", "Newest", Store::isNewest)
            .count("keys", "Keys", store -> store.total(Store.Family::keys))
            .leadingTo(store -> new Ref.ToFamily(store.name(), ""))
            .bytes("keyBytes", "Key bytes", store -> store.total(Store.Family::keyBytes))
            .bytes("valueBytes", "Value bytes", store -> store.total(Store.Family::valueBytes));
    Table stores = columns.of(opened.stores());
    List<Value.Fields> json =
        IntStream.range(0, opened.stores().size())
            .mapToObj(
                number ->
                    Value.fields()
                        .putAll(stores.fieldsOf(stores.rows().get(number)))
                        .put("families", families(opened.stores().get(number)))
                        .build())
            .toList();
    List<Listings.StoredFamily> largestFirst =
        Listings.familiesOf(opened.newestStores()).stream()
            .sorted(Comparator.comparingLong(item -> -item.family().bytes()))
            .toList();
    return Result.builder()
        .addUnlessEmpty(
            opened.stores().size() <= MAX_ROWS
                ? stores
                : columns
                    .of(
                        opened.stores().stream()
                            .sorted(
                                Comparator.comparingLong(
                                    store -> -store.total(Store.Family::bytes)))
                            .toList())
                    .first(MAX_FAMILIES))
        .addUnlessEmpty(Listings.families().of(largestFirst).first(MAX_FAMILIES))
        .addUnlessEmpty(largestRows(opened, options))
        .section("stores", Value.items(json))
        .build();
  }

  private static Table largestRows(Case opened, Options options) {
    record Found(String store, Store.LargeRow row) {}
    var largest = new Top<Found>(MAX_ROWS);
    for (Store store : opened.newestStores()) {
      store
          .largestRows()
          .forEach(
              row ->
                  largest.offer(row.keyBytes() + row.valueBytes(), new Found(store.name(), row)));
    }
    TableOf<Found> columns =
        new TableOf<Found>("largestRows", "Largest rows")
            .text("store", "Store", Found::store)
            .text("family", "Column family", found -> found.row().family())
            .position("row", "Row", found -> found.row().number())
            .bytes("keyBytes", "Key bytes", found -> found.row().keyBytes())
            .bytes("valueBytes", "Value bytes", found -> found.row().valueBytes())
            .leadingTo(found -> new Ref.ToFamily(found.store(), found.row().family()));
    if (options.includePayloads()) {
      columns.text("key", "Key starts with", found -> found.row().keyStart());
    }
    return columns.of(largest.items());
  }

  private static Value families(Store store) {
    return Value.items(
        store.families().stream()
            .map(
                family ->
                    Value.fields()
                        .put("name", family.name())
                        .put("id", family.id())
                        .put("keys", family.keys())
                        .put("keyBytes", family.keyBytes())
                        .put("valueBytes", family.valueBytes())
                        .build())
            .toList());
  }
}
