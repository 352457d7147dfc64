package dev.batchscope.core.result;

import dev.batchscope.core.model.Value;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Says how items of one type become table rows. */
public final class TableOf<T> {
  private final String id;
  private final String title;
  private final List<Table.Heading> headings = new ArrayList<>();
  private final List<Function<T, Value>> cells = new ArrayList<>();
  private Function<T, Ref> ref = item -> Ref.NONE;

  public TableOf(String id, String title) {
    this.id = id;
    this.title = title;
  }

  public TableOf<T> column(String name, String heading, Unit unit, Function<T, Value> cell) {
    return column(new Table.Heading(name, heading, unit), cell);
  }

  public TableOf<T> column(Table.Heading heading, Function<T, Value> cell) {
    headings.add(heading);
    cells.add(cell);
    return this;
  }

  /** Says that the values of the column that was added last make a total. */
  public TableOf<T> summed() {
    Table.Heading last = headings.get(headings.size() - 1);
    headings.set(
        headings.size() - 1, new Table.Heading(last.id(), last.title(), last.unit(), true));
    return this;
  }

  public TableOf<T> summedIf(boolean addsUp) {
    return addsUp ? summed() : this;
  }

  public TableOf<T> text(String name, String heading, Function<T, String> cell) {
    return column(name, heading, Unit.TEXT, item -> new Value.Text(cell.apply(item)));
  }

  public TableOf<T> flag(String name, String heading, Predicate<T> cell) {
    return column(name, heading, Unit.TEXT, item -> new Value.Flag(cell.test(item)));
  }

  public TableOf<T> count(String name, String heading, ToLongFunction<T> cell) {
    return whole(name, heading, Unit.COUNT, cell);
  }

  public TableOf<T> bytes(String name, String heading, ToLongFunction<T> cell) {
    return whole(name, heading, Unit.BYTES, cell);
  }

  public TableOf<T> position(String name, String heading, ToLongFunction<T> cell) {
    return whole(name, heading, Unit.ID, cell);
  }

  public TableOf<T> time(String name, String heading, ToLongFunction<T> cell) {
    return whole(name, heading, Unit.TIME, cell);
  }

  public TableOf<T> key(String name, String heading, ToLongFunction<T> cell) {
    return column(name, heading, Unit.ID, item -> new Value.Key(cell.applyAsLong(item)));
  }

  public TableOf<T> share(String name, String heading, ToDoubleFunction<T> cell) {
    return column(name, heading, Unit.SHARE, item -> new Value.Decimal(cell.applyAsDouble(item)));
  }

  public TableOf<T> whole(String name, String heading, Unit unit, ToLongFunction<T> cell) {
    return column(name, heading, unit, item -> new Value.Whole(cell.applyAsLong(item)));
  }

  /** The cell is nil where the inputs do not tell the number. */
  public TableOf<T> wholeIfKnown(
      String name, String heading, Unit unit, Function<T, OptionalLong> cell) {
    return column(
        name,
        heading,
        unit,
        cell.andThen(
            known -> known.isPresent() ? new Value.Whole(known.getAsLong()) : Value.nil()));
  }

  public TableOf<T> leadingTo(Function<T, Ref> target) {
    ref = target;
    return this;
  }

  /** It gives nil for a column that this table lacks. */
  public Function<T, Value> cell(String column) {
    int place = headings.stream().map(Table.Heading::id).toList().indexOf(column);
    return place < 0 ? item -> Value.nil() : cells.get(place);
  }

  public Ref refOf(T item) {
    return ref.apply(item);
  }

  public Table.Row row(T item) {
    return new Table.Row(cells.stream().map(cell -> cell.apply(item)).toList(), ref.apply(item));
  }

  /** The cells of the named columns, with nil for those that this table lacks. */
  public Table.Row row(T item, Collection<String> columns) {
    return new Table.Row(
        columns.stream().map(column -> cell(column).apply(item)).toList(), ref.apply(item));
  }

  public Table of(Collection<T> items) {
    return new Table(id, title, "", List.copyOf(headings), items.stream().map(this::row).toList());
  }

  public List<Table.Heading> headings() {
    return List.copyOf(headings);
  }

  /** The columns of several tables. One that they name differently has all its names. */
  public static List<Table.Heading> merged(Stream<? extends TableOf<?>> tables) {
    return List.copyOf(
        tables
            .flatMap(table -> table.headings().stream())
            .distinct()
            .collect(
                Collectors.toMap(
                    Table.Heading::id,
                    heading -> heading,
                    (one, other) ->
                        new Table.Heading(
                            one.id(),
                            one.title() + " / " + other.title(),
                            one.unit(),
                            one.isSummed()),
                    LinkedHashMap::new))
            .values());
  }
}
