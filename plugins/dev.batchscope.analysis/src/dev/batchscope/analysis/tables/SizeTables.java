package dev.batchscope.analysis.tables;

import dev.batchscope.analysis.model.LogSizes;
import dev.batchscope.analysis.model.SizeDistribution;
import dev.batchscope.core.Top;
import dev.batchscope.core.browse.Dimension;
import dev.batchscope.core.browse.FilterTerm;
import dev.batchscope.core.browse.Listings;
import dev.batchscope.core.result.Ref;
import dev.batchscope.core.result.Table;
import dev.batchscope.core.result.TableOf;
import dev.batchscope.core.service.Options;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The size tables, each across all logs. */
final class SizeTables {
  private SizeTables() {}

  private record Ranked(String log, long weight, Table.Row row) {}

  private record Measure(String log, String name, SizeDistribution sizes) {}

  static Table largestBatches(List<LogSizes> logs, Options options, int most) {
    return largest(
            "largestBatches",
            "Largest batches",
            leading(logs, most, LogSizes::chargedBytes),
            most,
            sizes ->
                Listings.batches(sizes.log(), options.limitOf(sizes.log()))
                    .of(sizes.largestBatches()),
            "chargedBytes",
            Set.of())
        .withNote(
            "Charged is what counts against the limit. It can differ from the size of the batch itself.");
  }

  static Table largestRecords(List<LogSizes> logs, int most) {
    return largest(
        "largestRecords",
        "Largest records",
        leading(logs, most, LogSizes::recordBytes),
        most,
        sizes -> Listings.records(sizes.log()).of(sizes.largestRecords()),
        "bytes",
        Set.of("sourceRecordPosition", "key", "instance", "timestamp"));
  }

  /** The logs that can hold one of the largest, so that thousands of others are not read. */
  private static List<LogSizes> leading(
      List<LogSizes> logs, int most, Function<LogSizes, SizeDistribution> measure) {
    var top = new Top<Integer>(most);
    IntStream.range(0, logs.size())
        .forEach(number -> top.offer(measure.apply(logs.get(number)).largest(), number));
    return top.items().stream().sorted().map(logs::get).toList();
  }

  private static Table largest(
      String id,
      String title,
      List<LogSizes> logs,
      int most,
      Function<LogSizes, Table> listing,
      String weight,
      Set<String> omitted) {
    var top = new Top<Ranked>(most);
    List<Table> tables = logs.stream().map(listing).toList();
    for (int number = 0; number < logs.size(); number++) {
      for (Table.Row row : tables.get(number).rows()) {
        var ranked =
            new Ranked(
                logs.get(number).log().name(),
                tables.get(number).fieldsOf(row).get(weight).number(),
                row);
        top.offer(ranked.weight(), ranked);
      }
    }
    TableOf<Ranked> table =
        new TableOf<Ranked>(id, title)
            .text("log", "Log", Ranked::log)
            .leadingTo(ranked -> ranked.row().ref());
    List<Table.Heading> headings = tables.get(0).headings();
    IntStream.range(0, headings.size())
        .filter(column -> !omitted.contains(headings.get(column).id()))
        .forEach(
            column -> {
              Table.Heading heading = headings.get(column);
              table.column(
                  heading.id(),
                  heading.title(),
                  heading.unit(),
                  ranked -> ranked.row().cells().get(column));
            });
    return table.of(top.items());
  }

  static Table kinds(List<LogSizes> logs) {
    Collection<LogSizes.KindTotal> totals =
        logs.stream()
            .flatMap(sizes -> sizes.kinds().stream())
            .collect(
                Collectors.toMap(
                    LogSizes.KindTotal::kind, total -> total, LogSizes.KindTotal::plus))
            .values();
    double all = (double) Math.max(1, totals.stream().mapToLong(LogSizes.KindTotal::bytes).sum());
    return new TableOf<LogSizes.KindTotal>("recordTypes", "Bytes by record type")
        .text("recordType", "Record", total -> total.kind().role())
        .text("valueType", "Type", total -> total.kind().type())
        .text("intent", "Intent", total -> total.kind().intent())
        .count("records", "Records", LogSizes.KindTotal::records)
        .summed()
        .bytes("bytes", "Size", LogSizes.KindTotal::bytes)
        .summed()
        .leadingTo(
            total ->
                new Ref.ToListing(
                    Ref.ToListing.RECORDS,
                    (total.kind().role()
                            + " "
                            + new FilterTerm(Dimension.KIND.id(), total.kind().title()).text())
                        .strip(),
                    "bytes"))
        .share("share", "Share", total -> total.bytes() / all)
        .bytes("largestBytes", "Largest", LogSizes.KindTotal::largest)
        .of(
            totals.stream()
                .sorted(
                    Comparator.comparingLong(LogSizes.KindTotal::bytes)
                        .reversed()
                        .thenComparing(total -> total.kind().encoded()))
                .toList());
  }

  static Table percentiles(List<LogSizes> logs) {
    return new TableOf<Measure>("percentiles", "Size percentiles")
        .text("log", "Log", Measure::log)
        .text("of", "Of", Measure::name)
        .leadingTo(measure -> new FilterTerm(Dimension.LOG.id(), measure.log()).toRecords())
        .bytes("p50", "Median", measure -> measure.sizes().p50())
        .bytes("p90", "90%", measure -> measure.sizes().p90())
        .bytes("p99", "99%", measure -> measure.sizes().p99())
        .bytes("max", "Largest", measure -> measure.sizes().largest())
        .of(
            logs.stream()
                .flatMap(
                    sizes ->
                        Stream.of(
                            new Measure(sizes.log().name(), "records, stored", sizes.recordBytes()),
                            new Measure(
                                sizes.log().name(), "batches, charged", sizes.chargedBytes())))
                .toList())
        .withNote("Percentiles above 2 KiB are estimates, good to 0.1%.");
  }

  static Table distribution(List<LogSizes> logs) {
    ToLongFunction<Integer> records =
        bucket -> logs.stream().mapToLong(sizes -> sizes.recordBytes().buckets().get(bucket)).sum();
    ToLongFunction<Integer> batches =
        bucket ->
            logs.stream().mapToLong(sizes -> sizes.chargedBytes().buckets().get(bucket)).sum();
    return new TableOf<Integer>("distribution", "Size distribution")
        .bytes("aboveBytes", "Above", bucket -> (1L << bucket) / 2)
        .bytes("upToBytes", "Up to", bucket -> 1L << bucket)
        .count("records", "Records, stored", records)
        .summed()
        .count("batches", "Batches, charged", batches)
        .summed()
        .leadingTo(
            bucket ->
                new Ref.ToListing(
                    records.applyAsLong(bucket) > 0 ? Ref.ToListing.RECORDS : Ref.ToListing.BATCHES,
                    "size:" + ((1L << bucket) / 2 + 1) + ".." + (1L << bucket),
                    "bytes"))
        .of(
            IntStream.range(0, SizeDistribution.BUCKETS)
                .boxed()
                .filter(bucket -> records.applyAsLong(bucket) + batches.applyAsLong(bucket) > 0)
                .toList());
  }
}
