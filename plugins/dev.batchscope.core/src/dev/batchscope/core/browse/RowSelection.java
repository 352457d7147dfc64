package dev.batchscope.core.browse;

import dev.batchscope.core.Progress;
import dev.batchscope.core.index.Column;
import dev.batchscope.core.index.Index;
import dev.batchscope.core.index.IndexPart;
import dev.batchscope.core.index.Layout;
import dev.batchscope.core.index.TableWriter;
import dev.batchscope.core.index.TupleSorter;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.TableOf;
import dev.batchscope.core.result.Unit;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.function.LongUnaryOperator;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The items of a listing after filtering and sorting, kept on disk. Threads may share it. */
public final class RowSelection implements AutoCloseable {
  private static final Layout ITEMS = new Layout("items");
  private static final Column ITEM = ITEMS.column("item");

  private final long count;
  private final @Nullable Index index;

  /** An order of a listing: by the column with this id, or with an empty id the log's own. */
  public record Order(String column, boolean descending) {
    public static final Order NATURAL = new Order("", false);
  }

  private RowSelection(long count, @Nullable Index index) {
    this.count = count;
    this.index = index;
  }

  /** The numbers from 0, which takes no room. */
  public static RowSelection all(long count) {
    return new RowSelection(count, null);
  }

  public static RowSelection of(
      Case opened,
      Supplier<LongStream> items,
      TableOf<Long> columns,
      Order order,
      Progress progress) {
    Index index =
        opened
            .cache()
            .scratchIndex(
                writer -> {
                  try (IndexPart part = writer.part(0)) {
                    TableWriter table = part.table(ITEMS);
                    LongConsumer add =
                        item -> {
                          progress.check();
                          table.set(ITEM, item);
                          table.endRow();
                        };
                    if (order.column().isEmpty()) {
                      items.get().forEach(add);
                      return;
                    }
                    LongUnaryOperator key =
                        sortKey(
                            items,
                            columns.cell(order.column()),
                            columns.headings().stream()
                                .anyMatch(
                                    heading ->
                                        heading.id().equals(order.column())
                                            && (heading.unit() == Unit.TEXT
                                                || heading.unit() == Unit.MARK)),
                            progress);
                    try (TupleSorter sorter = opened.sorter(2, progress)) {
                      items
                          .get()
                          .forEach(
                              item ->
                                  sorter.add(
                                      order.descending()
                                          ? ~key.applyAsLong(item)
                                          : key.applyAsLong(item),
                                      item));
                      sorter.forEach(tuple -> add.accept(tuple[1]));
                    }
                  }
                });
    return new RowSelection(index.rows(ITEMS), index);
  }

  /** Texts are sorted by their rank, for which each distinct one is held in memory. */
  private static LongUnaryOperator sortKey(
      Supplier<LongStream> items, Function<Long, Value> cell, boolean isText, Progress progress) {
    if (!isText) {
      return item -> numberOf(cell.apply(item));
    }
    Set<String> texts = new HashSet<>();
    items
        .get()
        .forEach(
            item -> {
              progress.check();
              texts.add(cell.apply(item).text());
            });
    List<String> sorted = texts.stream().sorted().toList();
    return item -> {
      Value own = cell.apply(item);
      return own instanceof Value.Text
          ? Collections.binarySearch(sorted, own.text())
          : numberOf(own);
    };
  }

  private static long numberOf(Value cell) {
    if (cell instanceof Value.Decimal share) {
      return Math.round(share.value() * 1e12);
    }
    if (cell instanceof Value.Flag) {
      return cell.isTrue() ? 1 : 0;
    }
    return cell instanceof Value.Items
        ? cell.values().stream().mapToLong(Value::number).sum()
        : cell.number();
  }

  public long count() {
    return count;
  }

  public LongStream items(long from, long to) {
    return LongStream.range(from, Math.min(to, count)).map(itemAt());
  }

  /** Where an item stands, or -1. */
  public long placeOf(long item) {
    if (index == null) {
      return item < count ? item : -1;
    }
    LongUnaryOperator itemAt = itemAt();
    for (long place = 0; place < count; place++) {
      if (itemAt.applyAsLong(place) == item) {
        return place;
      }
    }
    return -1;
  }

  private LongUnaryOperator itemAt() {
    return index == null ? LongUnaryOperator.identity() : index.reader(ITEM)::get;
  }

  @Override
  public void close() {
    if (index != null) {
      index.close();
    }
  }
}
