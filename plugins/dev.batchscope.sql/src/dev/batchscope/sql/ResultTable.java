package dev.batchscope.sql;

import static java.util.stream.Collectors.joining;

import dev.batchscope.core.Bytes;
import dev.batchscope.core.Progress;
import dev.batchscope.core.Words;
import dev.batchscope.core.model.RawValues;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.Ref;
import dev.batchscope.core.result.Table;
import dev.batchscope.core.result.Unit;
import dev.batchscope.core.sql.SqlEngine;
import java.math.BigInteger;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * A query's result. It is kept as a table, which may spill, and read in pages: a plain result would
 * lie in memory whole.
 */
final class ResultTable {
  private static final long PAGE_BYTES = 16 * Bytes.MIB;
  private static final long MAX_PAGE_ROWS = 20_000;

  /** JavaScript and jq would round a larger number. */
  private static final int SAFE_BITS = 53;

  /** How the engine's types become cells. Each is fetched as text. */
  private enum Form {
    KEY("UBIGINT", "%s"),
    WHOLE("U?(?:TINY|SMALL|BIG|HUGE)INT|U?INTEGER", "%s"),
    FRACTION("FLOAT|DOUBLE|DECIMAL[(\\d, )]*", "%s"),
    FLAG("BOOLEAN", "%s"),
    TIME("TIMESTAMP[A-Z_ ]*", "epoch_ms(%s)"),
    JSON("JSON|.*]|(?:STRUCT|MAP|UNION).*", "to_json(%s)"),
    TEXT(".*", "%s");

    final String types;
    final String fetched;

    Form(String types, String fetched) {
      this.types = "(?s)" + types;
      this.fetched = fetched;
    }
  }

  private final Connection connection;
  private final List<Form> forms = new ArrayList<>();
  private final List<Table.Heading> headings = new ArrayList<>();
  private final List<String> names = new ArrayList<>();

  ResultTable(Connection connection, ResultSetMetaData columns) throws SQLException {
    this.connection = connection;
    for (int column = 1; column <= columns.getColumnCount(); column++) {
      String type = columns.getColumnTypeName(column);
      String name = columns.getColumnLabel(column);
      // A line of JSON has a member "schema" of its own.
      while (names.contains(name) || name.equals("schema")) {
        name += "_" + column;
      }
      Form form =
          Stream.of(Form.values()).filter(one -> type.matches(one.types)).findFirst().orElseThrow();
      names.add(name);
      forms.add(form);
      headings.add(new Table.Heading(name, Words.printable(name), unitOf(form, name)));
    }
  }

  private static Unit unitOf(Form form, String name) {
    return switch (form) {
      case KEY -> Unit.ID;
      case WHOLE ->
          name.matches("position|batch|line|partition")
              ? Unit.ID
              : name.matches("(?:\\w+\\(|\\w+_)?bytes\\)?") ? Unit.BYTES : Unit.COUNT;
      case FRACTION -> Unit.FACTOR;
      case TIME -> Unit.TIME;
      case FLAG, JSON, TEXT -> Unit.TEXT;
    };
  }

  private String each(IntFunction<String> text, String between) {
    return IntStream.range(0, forms.size()).mapToObj(text).collect(joining(between));
  }

  /** Its one parameter is the query. */
  String definition() {
    return "CREATE TEMP TABLE batchscope_result AS SELECT * FROM query(?) AS answer ("
        + each(column -> "c" + column, ", ")
        + ")";
  }

  SqlEngine.Answer read(List<String> caveats, Progress progress) throws SQLException {
    IntFunction<String> text =
        column -> forms.get(column).fetched.replace("%s", "c" + column) + "::VARCHAR";
    // This also meets every error that a later page could, before any row is written.
    try (Statement statement = connection.createStatement();
        ResultSet sizes =
            statement.executeQuery(
                "SELECT count(*), max("
                    + each(column -> "coalesce(strlen(" + text.apply(column) + "), 0)", " + ")
                    + ") FROM batchscope_result")) {
      sizes.next();
      long count = sizes.getLong(1);
      long page = Math.max(1, Math.min(MAX_PAGE_ROWS, PAGE_BYTES / Math.max(1, sizes.getLong(2))));
      return new SqlEngine.Answer(
          List.copyOf(headings),
          count,
          LongStream.iterate(0, from -> from < count, from -> from + page)
              .boxed()
              .flatMap(
                  from -> {
                    progress.check();
                    return page(
                        "SELECT "
                            + each(text, ", ")
                            + " FROM batchscope_result WHERE rowid >= "
                            + from
                            + " AND rowid < "
                            + (from + page)
                            + " ORDER BY rowid")
                        .stream();
                  }),
          caveats);
    }
  }

  private List<Table.Row> page(String select) {
    try (Statement statement = connection.createStatement();
        ResultSet found = statement.executeQuery(select)) {
      List<Table.Row> rows = new ArrayList<>();
      while (found.next()) {
        List<Value> cells = new ArrayList<>();
        for (int column = 0; column < forms.size(); column++) {
          String text = found.getString(column + 1);
          cells.add(text == null ? Value.nil() : cellOf(text, forms.get(column)));
        }
        rows.add(new Table.Row(cells, refOf(cells)));
      }
      return rows;
    } catch (SQLException failure) {
      throw new QueryText("").explain(failure);
    }
  }

  private static Value cellOf(String text, Form form) {
    return switch (form) {
      case KEY, WHOLE, TIME -> {
        int bits = new BigInteger(text).bitLength();
        yield bits >= Long.SIZE
            ? new Value.Text(text)
            : form == Form.KEY || bits > SAFE_BITS
                ? new Value.Key(Long.parseLong(text))
                : new Value.Whole(Long.parseLong(text));
      }
      case FRACTION ->
          Character.isDigit(text.charAt(text.length() - 1))
              ? Value.Decimal.written(text)
              : new Value.Text(text);
      case FLAG -> new Value.Flag(Boolean.parseBoolean(text));
      case JSON -> RawValues.ofJson(text);
      case TEXT -> new Value.Text(text);
    };
  }

  /** A row leads to the record, the batch or the finding that its columns name. */
  private Ref refOf(List<Value> cells) {
    Function<String, Value> cell =
        name -> names.contains(name) ? cells.get(names.indexOf(name)) : Value.nil();
    String log = cell.apply("log").text();
    if (!log.isEmpty() && cell.apply("position").number() >= 0) {
      return new Ref.ToRecord(log, cell.apply("position").number());
    }
    if (!log.isEmpty() && cell.apply("batch").number() > 0) {
      return new Ref.ToBatch(log, cell.apply("batch").number() - 1);
    }
    if (!log.isEmpty() && cell.apply("entry").number() > 0) {
      return new Ref.ToLine(log, cell.apply("entry").number() - 1, cell.apply("line").number());
    }
    if (!cell.apply("store").text().isEmpty()) {
      return new Ref.ToFamily(cell.apply("store").text(), cell.apply("family").text());
    }
    return cell.apply("ref").text().isEmpty()
        ? Ref.NONE
        : new Ref.ToFinding(cell.apply("ref").text());
  }
}
