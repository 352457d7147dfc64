package dev.batchscope.ui.widget.grid;

import dev.batchscope.core.Words;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.Table;
import dev.batchscope.core.result.Unit;
import dev.batchscope.report.text.Cells;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.eclipse.swt.graphics.GC;

/** The columns of a grid that are shown, and how wide each is. */
final class Columns {
  static final int PADDING = 8;
  private static final int MARK = 26;
  private static final int TREND = 120;
  private static final int WIDEST = 340;
  private static final int NARROWEST = 24;
  private static final int ARROW = 12;

  private final Map<String, Integer> widths = new HashMap<>();
  private final Set<String> dragged = new HashSet<>();
  private List<Table.Heading> headings = List.of();
  private Set<String> hidden = Set.of();
  private String day = "";

  /** A shown column. {@code index} is the place of its cells in a row. */
  record Placed(Table.Heading heading, int index, int left, int width) {
    int right() {
      return left + width;
    }
  }

  List<Table.Heading> headings() {
    return headings;
  }

  Set<String> hidden() {
    return hidden;
  }

  /** A cell as it is drawn. */
  String textOf(Value cell, Table.Heading column) {
    String text = Cells.readable(cell, column.unit());
    return column.unit() == Unit.TIME && !day.isEmpty() && text.startsWith(day)
        ? text.substring(day.length()).strip()
        : text;
  }

  void set(List<Table.Heading> all, Set<String> hiddenIds, String onlyDay) {
    day = onlyDay;
    if (!all.equals(headings)) {
      dragged.clear();
    }
    widths.keySet().retainAll(dragged);
    headings = all;
    hidden =
        all.stream().map(Table.Heading::id).allMatch(hiddenIds::contains) ? Set.of() : hiddenIds;
  }

  /** Widens each column to some rows, unless the user has set its width. */
  void widen(GC measure, List<Table.Row> rows, Totals totals) {
    for (int number = 0; number < headings.size(); number++) {
      int column = number;
      Table.Heading heading = headings.get(column);
      if (!dragged.contains(heading.id())) {
        // Headings and totals are bold, which takes about a seventh more.
        int bold =
            Stream.concat(
                    Stream.of(heading.title()),
                    totals
                        .of(heading)
                        .map(sum -> Cells.readable(new Value.Whole(sum.getSum()), heading.unit()))
                        .stream())
                .mapToInt(text -> measure.stringExtent(text).x * 8 / 7)
                .max()
                .orElse(0);
        int cells =
            rows.stream()
                .map(row -> Words.shortened(textOf(row.cells().get(column), heading), 100))
                .sorted(Comparator.comparingInt(String::length).reversed())
                .limit(3)
                .mapToInt(text -> measure.stringExtent(text).x + 3)
                .max()
                .orElse(0);
        int width =
            switch (heading.unit()) {
              case MARK -> MARK;
              case TREND -> TREND;
              default -> Math.min(WIDEST, Math.max(bold + ARROW / 2, cells)) + 2 * PADDING;
            };
        widths.merge(heading.id(), width, Math::max);
      }
    }
  }

  void drag(Placed column, int width) {
    dragged.add(column.heading().id());
    widths.put(column.heading().id(), Math.max(NARROWEST, width));
  }

  /** Room that is left over goes to the columns whose texts were cut short. */
  List<Placed> placed(int room) {
    List<Table.Heading> shown =
        headings.stream().filter(heading -> !hidden.contains(heading.id())).toList();
    ToIntFunction<Table.Heading> own = heading -> widths.getOrDefault(heading.id(), NARROWEST);
    Predicate<Table.Heading> isCut =
        heading ->
            !dragged.contains(heading.id()) && own.applyAsInt(heading) >= WIDEST + 2 * PADDING;
    long spare =
        Math.max(0, room - shown.stream().mapToInt(own).sum())
            / Math.max(1, shown.stream().filter(isCut).count());
    List<Placed> placed = new ArrayList<>();
    int left = 0;
    for (Table.Heading heading : shown) {
      int width = own.applyAsInt(heading) + (isCut.test(heading) ? (int) spare : 0);
      placed.add(new Placed(heading, headings.indexOf(heading), left, width));
      left += width;
    }
    return placed;
  }
}
