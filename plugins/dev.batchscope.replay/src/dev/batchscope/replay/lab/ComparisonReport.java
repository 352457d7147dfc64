package dev.batchscope.replay.lab;

import dev.batchscope.core.model.FieldsBuilder;
import dev.batchscope.core.model.Limit;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.Graphic;
import dev.batchscope.core.result.Result;
import dev.batchscope.core.result.Table;
import dev.batchscope.core.result.TableOf;
import dev.batchscope.core.result.Topic;
import dev.batchscope.core.result.Unit;
import dev.batchscope.replay.LimitUse;
import dev.batchscope.replay.Metrics;
import dev.batchscope.replay.Outcome;
import dev.batchscope.replay.Setting;
import dev.batchscope.replay.Tally;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** A comparison as sentences, tables and the members of its JSON document. */
public record ComparisonReport(WhatIfComparison comparison) {
  private record Row(
      String letter, String name, String kind, Outcome outcome, boolean isSimulated) {}

  private record LimitRow(Trial trial, LimitUse use) {}

  public Result toResult(List<Graphic> charts) {
    Result.Builder result = Result.builder();
    new Verdicts(comparison).all().forEach(result::say);
    charts.forEach(result::add);
    result.add(outcomes().withNote(String.join("\n", comparison.notes())));
    details().forEach(result::add);
    TimeFit fit = comparison.fit();
    return result
        .section(
            "log",
            comparison.logs().size() == 1 ? new Value.Text(comparison.logs().get(0)) : Value.nil())
        .section("logs", texts(comparison.logs()))
        .section("observed", toValue("Observed", Variant.UNCHANGED, comparison.observed(), false))
        .section("baseline", toValue(comparison.baseline()))
        .section("runs", Value.items(comparison.runs().stream().map(this::toValue).toList()))
        .section(
            "best",
            comparison.best().<Value>map(run -> new Value.Text(run.name())).orElse(Value.nil()))
        .section(
            "timeFit",
            fit.verdict() == TimeFit.Verdict.ASSUMED
                ? Value.nil()
                : Value.fields()
                    .put("verdict", fit.verdict().label())
                    .put("factor", new Value.Decimal(rounded(fit.factor())))
                    .put("reason", fit.reason())
                    .build())
        .section("recommendations", recommendations().toValue())
        .section("forecast", comparison.forecast().map(Forecast::toValue).orElse(Value.nil()))
        .section("notes", texts(comparison.notes()))
        .build();
  }

  /**
   * What a report of the case or a reply shows of it: the conclusions, one chart and the outcomes.
   * It is empty without a design.
   */
  public Result brief() {
    if (comparison.trials().size() < 2) {
      return Result.builder().build();
    }
    List<String> conclusions =
        Stream.concat(
                new Verdicts(comparison).conclusions().stream(),
                comparison.fit().sentence().stream())
            .toList();
    Result.Builder result =
        Result.builder()
            .add(new LabCharts(comparison, comparison.trials()).compare())
            .add(outcomes().withNote(String.join("\n", conclusions)))
            .addUnlessEmpty(notModelled());
    conclusions.forEach(result::say);
    return result.build().about(Topic.WHAT_IF);
  }

  /** The tables besides that of the outcomes, without the empty ones. */
  public List<Table> details() {
    // Scripts find the first table of each sort under its own id.
    Set<String> ids = new HashSet<>();
    Stream<Table> own =
        comparison.trials().stream()
            .flatMap(
                trial ->
                    trial.outcome().tables().stream()
                        .map(
                            table ->
                                new Table(
                                    ids.add(table.id())
                                        ? table.id()
                                        : table.id() + "/" + trial.name(),
                                    table.title() + ": " + trial.name(),
                                    table.note(),
                                    table.headings(),
                                    table.rows())));
    return Stream.concat(Stream.of(recommendations(), limits(), notModelled()), own)
        .filter(table -> !table.rows().isEmpty())
        .toList();
  }

  public Table outcomes() {
    TableOf<Row> columns =
        new TableOf<Row>("outcomes", "Observed and simulated")
            .text("letter", "", Row::letter)
            .text("run", "Run", Row::name)
            .text("kind", "Kind", Row::kind);
    if (!comparison.logs().isEmpty()) {
      columns
          .count("batches", "Batches", row -> row.outcome().batches())
          .bytes("bytes", "Written", row -> row.outcome().bytes())
          .bytes(
              "largestChargedBytes", "Largest charged", row -> row.outcome().largestChargedBytes())
          .share("shareOfLimit", "Of limit", row -> row.outcome().shareOfLimit())
          .count("overLimit", "Over limit", row -> row.outcome().overLimit());
    }
    if (comparison.observed().isSentInMessages()) {
      columns
          .count("messages", "Messages", row -> row.outcome().extras().get(Tally.MESSAGES).number())
          .bytes("wireBytes", "Sent", row -> row.outcome().wireBytes());
    }
    Stream.of(
            Map.entry("waitP99Millis", Yardstick.WAIT),
            Map.entry("waitMaxMillis", Yardstick.LONGEST_WAIT),
            Map.entry("latenessP99Millis", Yardstick.LATENESS),
            Map.entry("processingMillis", Yardstick.PROCESSING),
            Map.entry("peakMemoryBytes", Yardstick.MEMORY),
            Map.entry(Tally.STREAMS, Yardstick.STREAMS),
            Map.entry(Tally.REACHABLE_WORKERS, Yardstick.REACH),
            Map.entry(Metrics.TIME_OUTS.code(), Yardstick.TIME_OUTS),
            Map.entry(Metrics.WAITING_JOBS.code(), Yardstick.WAITING_JOBS),
            Map.entry(Metrics.LOST_MESSAGES.code(), Yardstick.LOST_MESSAGES),
            Map.entry(Metrics.KEPT_BYTES.code(), Yardstick.KEPT),
            Map.entry(Metrics.STATE_BYTES.code(), Yardstick.STATE))
        .filter(column -> comparison.yardsticks().contains(column.getValue()))
        .forEach(
            column ->
                columns.column(
                    column.getKey(),
                    column.getValue().label(),
                    column.getValue().unit(),
                    row -> cell(column.getValue(), row.outcome(), row.isSimulated())));
    return columns.of(
        Stream.concat(
                Stream.of(new Row("", "Observed", "", comparison.observed(), false)),
                comparison.trials().stream()
                    .map(
                        trial ->
                            new Row(
                                trial.letter(),
                                trial.name(),
                                trial.standing().map(Setting.Standing::label).orElse(""),
                                trial.outcome(),
                                true)))
            .toList());
  }

  private Value cell(Yardstick yardstick, Outcome outcome, boolean isSimulated) {
    OptionalDouble figure =
        isSimulated ? comparison.fit().figure(yardstick, outcome) : yardstick.of(outcome);
    if (figure.isEmpty() || (!isSimulated && yardstick == Yardstick.MEMORY)) {
      return Value.nil();
    }
    return yardstick.isTime() || yardstick == Yardstick.REACH
        ? new Value.Decimal(figure.getAsDouble())
        : new Value.Whole((long) figure.getAsDouble());
  }

  private Table limits() {
    TableOf<LimitRow> columns =
        new TableOf<LimitRow>("limits", "The limits on the way")
            .text("run", "Run", row -> row.trial().caption());
    return withLimitColumns(columns, LimitRow::use)
        .of(
            comparison.trials().stream()
                .flatMap(
                    trial -> trial.outcome().limits().stream().map(use -> new LimitRow(trial, use)))
                .toList());
  }

  private static <T> TableOf<T> withLimitColumns(TableOf<T> columns, Function<T, LimitUse> use) {
    return columns
        .text("place", "Where", row -> use.apply(row).place())
        .text("setting", "Setting", row -> use.apply(row).setting())
        .column("limitBytes", "Limit", Unit.BYTES, row -> bound(use.apply(row).limitBytes()))
        .bytes("largestBytes", "Largest", row -> use.apply(row).largestBytes())
        .count("over", "Over", row -> use.apply(row).over())
        .count("overHalf", "Over 50%", row -> use.apply(row).overHalf())
        .count("overQuarter", "Over 25%", row -> use.apply(row).overQuarter())
        .flag("disproved", "Disproved", row -> use.apply(row).isDisproved());
  }

  private static Value bound(long bytes) {
    return bytes >= Limit.OFF ? Value.nil() : new Value.Whole(bytes);
  }

  private Table notModelled() {
    Map<String, List<String>> runs = new LinkedHashMap<>();
    comparison
        .runs()
        .forEach(
            run ->
                run.outcome()
                    .notModelled()
                    .forEach(
                        effect ->
                            runs.computeIfAbsent(effect, unused -> new ArrayList<>())
                                .add(run.letter())));
    return new TableOf<Map.Entry<String, List<String>>>("notModelled", "What the replay leaves out")
        .text("runs", "Runs", row -> String.join(" ", row.getValue()))
        .text("effect", "In the real system", Map.Entry::getKey)
        .of(runs.entrySet());
  }

  private Table recommendations() {
    Outcome baseline = comparison.baseline().outcome();
    TimeFit fit = comparison.fit();
    return new TableOf<Recommendation>("recommendations", "Recommendation")
        .text("kind", "Kind", one -> one.standing().label())
        .text("change", "Change", Recommendation::change)
        .column(
            "largestChargedBytes",
            "Largest charged",
            Unit.BYTES,
            one -> whole(one, Outcome::largestChargedBytes))
        .column(
            "moreBytes",
            "More bytes",
            Unit.BYTES,
            one -> whole(one, run -> run.wireBytes() - baseline.wireBytes()))
        .column(
            "moreBatches",
            "More batches",
            Unit.COUNT,
            one -> whole(one, run -> run.batches() - baseline.batches()))
        .column(
            "moreWaitMillis",
            "More p99 wait (estimate)",
            Unit.MILLIS,
            one ->
                one.outcome()
                    .filter(run -> !fit.withholds(Yardstick.WAIT))
                    .<Value>map(
                        run ->
                            new Value.Decimal(
                                rounded(
                                    Yardstick.WAIT.of(run).orElse(0)
                                        - Yardstick.WAIT.of(baseline).orElse(0))))
                    .orElse(Value.nil()))
        .text("basis", "Basis", Recommendation::basis)
        .of(comparison.recommendations())
        .withNote(
            "The smallest change of each kind that gives "
                + Goal.describe(comparison.goals())
                + ". Costs are against the baseline. A batch that is filled on purpose needs only to fit.");
  }

  private static Value whole(Recommendation one, ToLongFunction<Outcome> figure) {
    return one.outcome()
        .<Value>map(run -> new Value.Whole(figure.applyAsLong(run)))
        .orElse(Value.nil());
  }

  private Value toValue(Trial trial) {
    return toValue(trial.name(), trial.variant(), trial.outcome(), true);
  }

  private Value toValue(String name, Variant variant, Outcome outcome, boolean isSimulated) {
    FieldsBuilder settings = Value.fields();
    variant
        .settings()
        .texts()
        .keySet()
        .forEach(
            setting ->
                settings.put(
                    setting, comparison.settings().valueOf(setting, variant.valueOf(setting))));
    FieldsBuilder members = Value.fields().put("name", name).put("settings", settings.build());
    if (!comparison.logs().isEmpty()) {
      members
          .put("batches", outcome.batches())
          .put("bytes", outcome.bytes())
          .put("largestChargedBytes", outcome.largestChargedBytes())
          .put("limitBytes", bound(outcome.limitBytes()))
          .put("overLimit", outcome.overLimit())
          .put(
              "limits",
              withLimitColumns(new TableOf<LimitUse>("limits", ""), use -> use)
                  .of(outcome.limits())
                  .toValue())
          .put("waitMillis", times(outcome.waiting(), isSimulated))
          .put("latenessMillis", times(outcome.lateness(), isSimulated))
          .put("processingMillis", cell(Yardstick.PROCESSING, outcome, isSimulated))
          .put("peakMemoryBytes", cell(Yardstick.MEMORY, outcome, isSimulated));
    }
    return members
        .put("notModelled", texts(outcome.notModelled()))
        .putAll(outcome.extras())
        .build();
  }

  private Value times(Optional<Outcome.Percentiles> delays, boolean isSimulated) {
    if (delays.isEmpty() || (isSimulated && comparison.fit().withholds(Yardstick.WAIT))) {
      return Value.nil();
    }
    Outcome.Percentiles times = delays.get();
    FieldsBuilder members =
        Value.fields()
            .put("p50", new Value.Decimal(times.p50()))
            .put("p99", new Value.Decimal(times.p99()))
            .put("max", new Value.Decimal(times.max()));
    if (isSimulated) {
      double factor = comparison.fit().factor();
      members
          .put("p99From", new Value.Decimal(rounded(times.p99() / factor)))
          .put("p99To", new Value.Decimal(rounded(times.p99() * factor)));
    }
    return members.build();
  }

  static double rounded(double figure) {
    return BigDecimal.valueOf(figure).round(new MathContext(3)).doubleValue();
  }

  private static Value texts(List<String> texts) {
    return Value.items(texts.stream().map(Value.Text::new).toList());
  }
}
