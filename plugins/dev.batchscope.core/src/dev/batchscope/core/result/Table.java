package dev.batchscope.core.result;

import dev.batchscope.core.Words;
import dev.batchscope.core.model.FieldsBuilder;
import dev.batchscope.core.model.Value;
import java.util.List;

/**
 * Rows of plain values, with no widget or file format in them.
 *
 * @param note what the reader must know about the figures, or empty
 */
public record Table(String id, String title, String note, List<Heading> headings, List<Row> rows) {
  /**
   * A column.
   *
   * @param id its name in JSON and CSV
   * @param isSummed whether its values add up to a total that means something
   */
  public record Heading(String id, String title, Unit unit, boolean isSummed) {
    public Heading(String id, String title, Unit unit) {
      this(id, title, unit, false);
    }
  }

  public record Row(List<Value> cells, Ref ref) {}

  public Table withNote(String text) {
    return new Table(id, title, text, headings, rows);
  }

  /** The first rows of a table that is sorted by weight, with a note when that is not all. */
  public Table first(int most) {
    if (rows.size() <= most) {
      return this;
    }
    String cut =
        "These are the largest "
            + Words.number(most)
            + " of "
            + Words.count(rows.size(), "row")
            + ".";
    return new Table(
        id, title, (note + " " + cut).strip(), headings, List.copyOf(rows.subList(0, most)));
  }

  /** A row as a map from column ids to cells. */
  public Value.Fields fieldsOf(Row row) {
    FieldsBuilder fields = Value.fields();
    for (int column = 0; column < headings.size(); column++) {
      fields.put(headings.get(column).id(), row.cells().get(column));
    }
    return fields.build();
  }

  /** All rows as a list of maps. */
  public Value.Items toValue() {
    return Value.items(rows.stream().map(this::fieldsOf).toList());
  }

  /** The same table with other rows. */
  public Table withRows(List<Row> others) {
    return new Table(id, title, note, headings, others);
  }
}
