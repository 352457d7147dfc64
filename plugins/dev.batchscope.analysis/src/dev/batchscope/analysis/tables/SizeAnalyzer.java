package dev.batchscope.analysis.tables;

import dev.batchscope.analysis.model.LogSizes;
import dev.batchscope.analysis.model.SizeDistribution;
import dev.batchscope.core.Progress;
import dev.batchscope.core.Words;
import dev.batchscope.core.browse.Dimension;
import dev.batchscope.core.browse.Excerpt;
import dev.batchscope.core.browse.FilterTerm;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Limit;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.Chart;
import dev.batchscope.core.result.Result;
import dev.batchscope.core.result.Table;
import dev.batchscope.core.result.TableOf;
import dev.batchscope.core.result.Topic;
import dev.batchscope.core.result.Unit;
import dev.batchscope.core.service.Options;
import dev.batchscope.core.service.TableAnalyzer;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.osgi.service.component.annotations.Component;

/** Measures every log: totals, distributions, the largest records and batches, bytes by type. */
@Component
public final class SizeAnalyzer implements TableAnalyzer {
  private static final int FEW_LOGS = 10;
  private static final int MAX_CHARTS = 12;
  private static final int MAX_ROWS = 200;

  @Override
  public String id() {
    return "sizes";
  }

  @Override
  public int rank() {
    return 0;
  }

  @Override
  public Topic topic() {
    return Topic.SIZES;
  }

  @Override
  public Result analyze(Case opened, Options options, Progress progress) {
    List<LogSizes> all =
        opened.allLogs().stream().map(log -> LogSizes.of(opened, log, progress)).toList();
    Result.Builder result = Result.builder();
    if (all.isEmpty()) {
      return result.build();
    }
    Set<Log> counted = Set.copyOf(opened.logs());
    List<LogSizes> logs = all.stream().filter(sizes -> counted.contains(sizes.log())).toList();
    Set<Log> added = Set.copyOf(Excerpt.whole(opened).withoutDerived().logs());
    List<LogSizes> once = logs.stream().filter(sizes -> added.contains(sizes.log())).toList();
    TableOf<LogSizes> columns = totals(options, once.size() == all.size());
    Table totals = columns.of(all);
    result.add(listed(all, counted, columns));
    result.section(
        "logs",
        Value.items(
            IntStream.range(0, all.size())
                .mapToObj(
                    number ->
                        json(
                            totals.fieldsOf(totals.rows().get(number)),
                            all.get(number),
                            counted,
                            options))
                .toList()));
    result
        .addUnlessEmpty(SizeTables.largestBatches(logs, options, LogSizes.MAX_LISTED))
        .addUnlessEmpty(SizeTables.largestRecords(logs, LogSizes.MAX_LISTED))
        .addUnlessEmpty(SizeTables.kinds(once))
        .addUnlessEmpty(SizeTables.percentiles(heaviestFirst(logs)).first(MAX_ROWS))
        .addUnlessEmpty(SizeTables.distribution(once));
    logs.stream()
        .filter(sizes -> !sizes.peaks().isEmpty())
        .sorted(fullness(options).reversed())
        .limit(MAX_CHARTS)
        .forEach(sizes -> result.add(chart(sizes, options.limitOf(sizes.log()))));
    return result.build();
  }

  /**
   * A few logs keep their order. Of many, the largest come first, and the empty ones are one line.
   */
  private static Table listed(List<LogSizes> all, Set<Log> counted, TableOf<LogSizes> columns) {
    if (all.size() <= FEW_LOGS) {
      return columns.of(all);
    }
    List<LogSizes> filled =
        heaviestFirst(all).stream()
            .sorted(Comparator.comparing(sizes -> !counted.contains(sizes.log())))
            .toList();
    List<String> empty =
        all.stream()
            .filter(sizes -> sizes.recordBytes().count() == 0)
            .map(sizes -> sizes.log().name())
            .toList();
    return columns
        .of(filled)
        .withNote(
            empty.isEmpty()
                ? ""
                : Words.count(empty.size(), "further log")
                    + (empty.size() == 1 ? " is" : " are")
                    + " empty: "
                    + Words.listed(empty, 2)
                    + ".")
        .first(MAX_ROWS);
  }

  private static List<LogSizes> heaviestFirst(List<LogSizes> logs) {
    return logs.stream()
        .filter(sizes -> sizes.recordBytes().count() > 0)
        .sorted(Comparator.comparingLong(sizes -> -sizes.batchBytes().sum()))
        .toList();
  }

  private static Comparator<LogSizes> fullness(Options options) {
    return Comparator.comparingDouble(sizes -> sizes.largestShareOf(options.limitOf(sizes.log())));
  }

  /** A sum over copies, or over a log and what was unpacked from it, would count records twice. */
  private static TableOf<LogSizes> totals(Options options, boolean addsUp) {
    return new TableOf<LogSizes>("logs", "Logs")
        .text("name", "Log", sizes -> sizes.log().name())
        .count("records", "Records", sizes -> sizes.recordBytes().count())
        .summedIf(addsUp)
        .count("batches", "Batches", sizes -> sizes.batchBytes().count())
        .summedIf(addsUp)
        .bytes("bytes", "Size", sizes -> sizes.batchBytes().sum())
        .summedIf(addsUp)
        .leadingTo(sizes -> new FilterTerm(Dimension.LOG.id(), sizes.log().name()).toRecords())
        .bytes("largestRecordBytes", "Largest record", sizes -> sizes.recordBytes().largest())
        .bytes("largestBatchBytes", "Largest batch", sizes -> sizes.batchBytes().largest())
        .bytes("largestChargedBytes", "Largest charged", sizes -> sizes.chargedBytes().largest())
        .bytes("limitBytes", "Limit", sizes -> options.limitOf(sizes.log()).bytes());
  }

  private static Value json(Value totals, LogSizes sizes, Set<Log> counted, Options options) {
    return Value.fields()
        .put("system", sizes.log().system())
        .putAll(totals)
        .put("limitOrigin", options.limitOf(sizes.log()).origin().label())
        .put("limitAssumed", options.limitOf(sizes.log()).assumed())
        .put("sizesExact", sizes.log().sizesExact())
        .put("counted", counted.contains(sizes.log()) && !sizes.log().isDerived())
        .put("recordBytes", summary(sizes.recordBytes()))
        .put("batchBytes", summary(sizes.batchBytes()))
        .put("chargedBytes", summary(sizes.chargedBytes()))
        .build();
  }

  private static Value summary(SizeDistribution sizes) {
    return Value.fields()
        .put("p50", sizes.p50())
        .put("p90", sizes.p90())
        .put("p99", sizes.p99())
        .put("max", sizes.largest())
        .build();
  }

  private static Chart chart(LogSizes sizes, Limit limit) {
    return new Chart(
        "batch-sizes/" + sizes.log().name(),
        "Batch sizes of " + sizes.log().name(),
        sizes.peaks().size() < sizes.batchBytes().count()
            ? "The largest batch in each stretch of the log."
            : "",
        new Chart.Axis("Time (UTC)", Unit.TIME, false),
        new Chart.Axis("Charged size (log scale)", Unit.BYTES, true),
        List.of(new Chart.Series(sizes.log().name(), Chart.Shape.STEMS, sizes.peaks())),
        List.of(new Chart.Marker("Limit " + limit.describe(), (double) limit.bytes())));
  }
}
