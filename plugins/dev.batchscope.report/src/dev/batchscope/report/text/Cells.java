package dev.batchscope.report.text;

import static java.util.stream.Collectors.joining;

import dev.batchscope.core.Bytes;
import dev.batchscope.core.Words;
import dev.batchscope.core.model.Previews;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.KeyFigure;
import dev.batchscope.core.result.Ref;
import dev.batchscope.core.result.Table;
import dev.batchscope.core.result.Unit;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Values as people read them, in every front end. The text is safe for terminals and widgets. */
public final class Cells {
  private static final int PREVIEW_CHARACTERS = 200;

  private static final String BARS = "▁▂▃▄▅▆▇█";

  private static final Pattern FORMULA = Pattern.compile("\\s*[=+\\-@]");

  private Cells() {}

  public static String show(Value cell, Unit unit) {
    if (unit == Unit.TREND) {
      return bars(cell.values());
    }
    if (cell instanceof Value.Text) {
      return Words.printable(cell.text());
    }
    if (cell instanceof Value.Flag) {
      return cell.isTrue() ? "yes" : "no";
    }
    if (cell instanceof Value.Decimal decimal) {
      return decimal.digits().isEmpty() ? show(decimal.value(), unit) : decimal.digits();
    }
    if (cell instanceof Value.Whole || cell instanceof Value.Key) {
      return show(cell.number(), unit);
    }
    return cell instanceof Value.Nil ? "" : Words.printable(Previews.of(cell, PREVIEW_CHARACTERS));
  }

  /** The same for a window, which has the exact value a pointer away: sizes are rounded. */
  public static String readable(Value cell, Unit unit) {
    if (unit == Unit.BYTES && cell instanceof Value.Whole) {
      return Bytes.rounded(cell.number());
    }
    return cell instanceof Value.Text ? oneLine(cell.text()) : show(cell, unit);
  }

  /** A sign stands for each line break, and a space for a tab. */
  public static String oneLine(String text) {
    return Words.printable(text.replaceAll("\\r?\\n", " ↵ ").replace('\t', ' '));
  }

  /** {@code 554}, {@code ≥ 12} or {@code unknown}. */
  public static String readable(KeyFigure figure) {
    return figure.value().isNil()
        ? "unknown"
        : (figure.isLowerBound() ? "≥ " : "") + readable(figure.value(), figure.unit());
  }

  private static String bars(List<Value> numbers) {
    double largest = (double) numbers.stream().mapToLong(Value::number).max().orElse(0);
    return largest == 0
        ? ""
        : numbers.stream()
            .map(
                number ->
                    String.valueOf(
                        BARS.charAt(
                            (int) Math.ceil(number.number() / largest * (BARS.length() - 1)))))
            .collect(joining());
  }

  public static String show(double number, Unit unit) {
    if (unit == Unit.FACTOR) {
      return BigDecimal.valueOf(number)
          .setScale(2, RoundingMode.HALF_UP)
          .stripTrailingZeros()
          .toPlainString();
    }
    return unit == Unit.SHARE
        ? Words.percent(number)
        : unit == Unit.MILLIS ? Words.duration(number) : show(Math.round(number), unit);
  }

  private static String show(long number, Unit unit) {
    return switch (unit) {
      case ID -> number == -1 ? "" : Long.toString(number);
      case TIME -> number == -1 ? "" : Words.time(number);
      case BYTES -> Words.number(number) + " B";
      case MILLIS, SHARE -> show((double) number, unit);
      case COUNT, FACTOR, TEXT, CONTENT, MARK, TREND -> Words.number(number);
    };
  }

  public static List<String> show(List<Table.Heading> headings, Table.Row row) {
    return IntStream.range(0, headings.size())
        .mapToObj(column -> show(row.cells().get(column), headings.get(column).unit()))
        .toList();
  }

  /** Where a reference leads, in words; empty when it leads nowhere. */
  public static String place(Ref ref) {
    if (ref instanceof Ref.ToRecord record) {
      return record.log() + ", position " + record.position();
    }
    if (ref instanceof Ref.ToBatch batch) {
      return batch.log() + ", batch " + (batch.batch() + 1);
    }
    if (ref instanceof Ref.ToFamily family) {
      return family.store() + (family.family().isEmpty() ? "" : ", " + family.family());
    }
    if (ref instanceof Ref.ToEntity entity) {
      return "key " + entity.key();
    }
    if (ref instanceof Ref.ToFinding finding) {
      return "finding " + finding.ref();
    }
    if (ref instanceof Ref.ToLine line) {
      return line.log() + ", line " + line.line();
    }
    if (ref instanceof Ref.ToSetting setting) {
      return setting.file() + (setting.line() > 0 ? ", line " + setting.line() : "");
    }
    if (ref instanceof Ref.ToTime time) {
      return time.span().describe();
    }
    return ref instanceof Ref.ToFile file
        ? file.file() + (file.offset() < 0 ? "" : ", offset " + file.offset())
        : "";
  }

  /** A row for the clipboard. Text stays text in a spreadsheet. */
  public static String forPasting(List<Table.Heading> headings, Table.Row row) {
    return IntStream.range(0, headings.size())
        .mapToObj(
            column -> {
              String text = show(row.cells().get(column), headings.get(column).unit());
              return headings.get(column).unit().isNumeric() ? text : noFormula(text);
            })
        .collect(joining("\t"));
  }

  public static String noFormula(String text) {
    return FORMULA.matcher(text).lookingAt() ? "'" + text : text;
  }
}
