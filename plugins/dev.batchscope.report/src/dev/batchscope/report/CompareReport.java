package dev.batchscope.report;

import static java.util.stream.Collectors.joining;

import dev.batchscope.core.Bytes;
import dev.batchscope.core.Words;
import dev.batchscope.core.compare.Capture;
import dev.batchscope.core.compare.Comparison;
import dev.batchscope.core.model.Subject;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.BarChart;
import dev.batchscope.core.result.Result;
import dev.batchscope.core.result.Severity;
import dev.batchscope.core.result.Table;
import dev.batchscope.core.result.TableOf;
import dev.batchscope.core.result.Unit;
import dev.batchscope.report.text.Cells;
import dev.batchscope.report.text.Glance;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** A comparison of two captures, as every front end shows it. */
public record CompareReport(Comparison comparison) {
  public static final String FINDINGS = "verdicts";
  public static final String CHANGES = "changes";
  private static final int MAX_CHARTED = 7;
  private static final int MAX_PRINTED = 15;
  private static final int SHORT_FACTOR = 10;

  public String title() {
    return "Batchscope compares "
        + comparison.before().opened().title()
        + " with "
        + comparison.after().opened().title();
  }

  public Result result() {
    Result.Builder result =
        Result.builder()
            .section(
                "complete",
                new Value.Flag(
                    Stream.of(comparison.before(), comparison.after())
                        .allMatch(one -> one.analysis().sections().get("complete").isTrue())));
    headline().forEach(result::say);
    for (Comparison.Fate fate : Comparison.Fate.values()) {
      result.section(
          fate.label(),
          Value.items(comparison.with(fate).stream().map(CompareReport::json).toList()));
    }
    result.section(
        CHANGES,
        Value.items(
            comparison.changes().stream()
                .map(
                    change ->
                        Value.fields()
                            .put("subject", JsonReport.subject(change.subject()))
                            .put("measure", change.measure())
                            .put("before", number(change.before()))
                            .put("after", number(change.after()))
                            .build())
                .toList()));
    if (!comparison.changes().isEmpty()) {
      result.add(chart());
    }
    return result.addUnlessEmpty(findings()).addUnlessEmpty(changes()).build();
  }

  /** For the terminal, where a table would not wrap a finding's summary. */
  public String text() {
    var lines = new TextLines();
    headline().forEach(sentence -> lines.wrapped("", sentence));
    sorted()
        .forEach(
            one -> {
              lines
                  .blank()
                  .wrapped(
                      "",
                      one.fate()
                          + "  "
                          + one.finding().id()
                          + " ("
                          + one.finding().severity().label()
                          + ")")
                  .wrapped("  ", one.finding().summary());
              one.earlier()
                  .filter(old -> !old.summary().equals(one.finding().summary()))
                  .ifPresent(old -> lines.wrapped("  ", "Before: " + old.summary()));
              if (!one.remark().isEmpty()) {
                lines.wrapped("  ", one.remark());
              }
            });
    if (!comparison.changes().isEmpty()) {
      lines.table("", changes(), MAX_PRINTED);
    }
    return lines.text();
  }

  /** The alarms come first, and among them what is new. */
  public List<Comparison.Verdict> sorted() {
    return comparison.verdicts().stream()
        .sorted(
            Comparator.comparing(
                    (Comparison.Verdict one) -> one.finding().severity() == Severity.INFO)
                .thenComparing(Comparison.Verdict::fate))
        .toList();
  }

  private static Value number(double value) {
    return value == Math.rint(value) ? new Value.Whole((long) value) : new Value.Decimal(value);
  }

  private static Value json(Comparison.Verdict verdict) {
    return Value.fields()
        .putAll(JsonReport.finding(verdict.finding()))
        .put("before", verdict.earlier().map(JsonReport::finding).orElse(Value.nil()))
        .put("remark", verdict.remark().isEmpty() ? Value.nil() : new Value.Text(verdict.remark()))
        .build();
  }

  private List<String> headline() {
    List<String> sentences = new ArrayList<>();
    Function<Comparison.Fate, String> count = fate -> Words.number(comparison.with(fate).size());
    sentences.add(
        comparison.verdicts().isEmpty()
            ? "Neither capture has a finding."
            : Stream.of(
                    Comparison.Fate.RESOLVED,
                    Comparison.Fate.REMAINING,
                    Comparison.Fate.UNKNOWN,
                    Comparison.Fate.NEW)
                .map(
                    fate ->
                        count.apply(fate)
                            + (comparison.with(fate).size() == 1 ? " is " : " are ")
                            + fate.label())
                .collect(joining(", ", "Of the findings, ", ".")));
    sentences.add(
        "Before is "
            + describe(comparison.before())
            + ". After is "
            + describe(comparison.after())
            + ".");
    List<String> limits =
        Stream.of(comparison.before(), comparison.after())
            .map(one -> new Glance(one.analysis()).limits().collect(joining(" and ")))
            .toList();
    if (!limits.contains("") && !limits.get(0).equals(limits.get(1))) {
      sentences.add(
          "Before has the " + limits.get(0) + ", and after has the " + limits.get(1) + ".");
    }
    Stream.of(comparison.before(), comparison.after())
        .forEach(
            one ->
                new Glance(one.analysis())
                    .gaps()
                    .forEach(gap -> sentences.add(one.opened().title() + ": " + gap)));
    comparison
        .before()
        .span()
        .ifPresent(
            earlier ->
                comparison
                    .after()
                    .span()
                    .ifPresent(
                        later -> {
                          if (later.to() < earlier.from()) {
                            sentences.add(
                                "The second capture is the older one, so the two may have been swapped.");
                          }
                          if (later.millis() * SHORT_FACTOR < earlier.millis()) {
                            sentences.add(
                                "The second capture covers far less time, so a fault may not have shown yet.");
                          }
                        }));
    if (comparison.changes().isEmpty()) {
      sentences.add("No figure has changed.");
    }
    return sentences;
  }

  private static String describe(Capture capture) {
    return capture.opened().title() + capture.span().map(span -> ", " + span.describe()).orElse("");
  }

  private Table findings() {
    return new TableOf<Comparison.Verdict>(FINDINGS, "Findings")
        .text("verdict", "Verdict", one -> one.fate().label())
        .text("severity", "Severity", one -> one.finding().severity().label())
        .text("id", "Finding", one -> one.finding().id())
        .text("summary", "Summary", one -> one.finding().summary())
        .text("remark", "Remark", Comparison.Verdict::remark)
        .of(sorted());
  }

  private Table changes() {
    return new TableOf<Comparison.Change>(CHANGES, "The largest changes")
        .text("subject", "Of", CompareReport::nameOf)
        .text("measure", "Measure", Comparison.Change::label)
        .text("before", "Before", one -> write(one.before(), one.unit()))
        .text("after", "After", one -> write(one.after(), one.unit()))
        .text("change", "Change", CompareReport::difference)
        .of(comparison.changes())
        .withNote(
            "A change is the larger, the greater its share of the whole. Rates are over the time that each capture's logs cover.");
  }

  private static String nameOf(Comparison.Change change) {
    return change.subject().path().size() > 1
        ? change.subject().without(Subject.SYSTEM).describe()
        : "all";
  }

  private static String write(double value, Unit unit) {
    return unit == Unit.BYTES
        ? Bytes.rounded(Math.round(value))
        : value >= 100 ? Words.number(Math.round(value)) : Cells.show(value, Unit.FACTOR);
  }

  private static String difference(Comparison.Change change) {
    double factor = change.after() / change.before();
    return change.before() == 0
        ? "from none"
        : change.after() == 0
            ? "to none"
            : factor >= 2
                ? write(Math.rint(10 * factor) / 10, Unit.FACTOR) + " times"
                : String.format(Locale.ROOT, "%+.1f%%", 100 * (factor - 1));
  }

  /** The measures differ, so each pair of bars has its own scale. */
  private BarChart chart() {
    List<BarChart.Row> rows = new ArrayList<>();
    List<BarChart.Bar> bars = new ArrayList<>();
    // A thing's records and its bytes mostly change alike, so each is drawn once.
    Set<Subject> drawn = new HashSet<>();
    for (Comparison.Change change :
        comparison.changes().stream()
            .filter(one -> one.subject().equals(Subject.NONE) || drawn.add(one.subject()))
            .limit(MAX_CHARTED)
            .toList()) {
      for (boolean isAfter : List.of(false, true)) {
        double value = isAfter ? change.after() : change.before();
        double length = value / Math.max(change.before(), change.after());
        rows.add(
            new BarChart.Row(
                isAfter
                    ? "  " + change.label().toLowerCase(Locale.ROOT)
                    : change.subject().path().stream()
                        .skip(1)
                        .map(Subject.Part::id)
                        .findFirst()
                        .orElse("In all"),
                "",
                isAfter ? OptionalInt.of(0) : OptionalInt.empty()));
        bars.add(
            new BarChart.Bar(
                length,
                length,
                length,
                write(value, change.unit()),
                isAfter ? difference(change) : "",
                OptionalDouble.empty(),
                false));
      }
    }
    return new BarChart(
        CHANGES,
        "The largest changes",
        "Each pair of bars has its own scale.",
        rows,
        List.of(new BarChart.Column("Before (grey) and after", bars)));
  }
}
