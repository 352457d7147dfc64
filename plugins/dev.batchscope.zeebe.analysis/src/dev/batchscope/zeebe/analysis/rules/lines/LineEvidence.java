package dev.batchscope.zeebe.analysis.rules.lines;

import dev.batchscope.core.Words;
import dev.batchscope.core.model.Span;
import dev.batchscope.core.result.Table;
import dev.batchscope.core.result.TableOf;
import dev.batchscope.core.result.Unit;
import dev.batchscope.core.rule.RaisedFinding;
import dev.batchscope.zeebe.analysis.tables.TableCut;
import dev.batchscope.zeebe.model.lines.Occurrence;
import dev.batchscope.zeebe.model.lines.Series;
import java.util.List;
import java.util.stream.LongStream;

/** The time, the evidence and the table that findings from application logs share. */
public final class LineEvidence {
  private LineEvidence() {}

  public static RaisedFinding addTo(RaisedFinding finding, List<Series> entries) {
    Occurrence first = Series.firstOf(entries);
    Occurrence last = Series.lastOf(entries);
    finding.during(Series.spanOf(entries)).evidence(first.message().meaning(), first.ref());
    if (!last.equals(first)) {
      finding.evidence("The last such entry", last.ref());
    }
    return finding.table(
        TableCut.heaviest(
            new TableOf<Series>("logEntries", "In the application logs")
                .text("message", "What happened", one -> one.message().meaning())
                .text("node", "Node", one -> one.first().node())
                .wholeIfKnown(
                    "partition",
                    "Partition",
                    Unit.ID,
                    one -> LongStream.of(one.first().partition()).filter(id -> id > 0).findFirst())
                .count("entries", "Entries", Series::count)
                .wholeIfKnown(
                    "first",
                    "First (UTC)",
                    Unit.TIME,
                    one -> one.span().stream().mapToLong(Span::from).findFirst())
                .wholeIfKnown(
                    "last",
                    "Last (UTC)",
                    Unit.TIME,
                    one -> one.span().stream().mapToLong(Span::to).findFirst())
                .leadingTo(one -> one.first().ref()),
            entries,
            Series::count,
            "with the most entries"));
  }

  static Table tableOfBans(List<Occurrence> bans) {
    return TableCut.first(
        new TableOf<Occurrence>("loggedBans", "Banned instances")
            .key("instance", "Instance", ban -> ban.number(0))
            .position("partition", "Partition", Occurrence::partition)
            .wholeIfKnown(
                "time",
                "Banned (UTC)",
                Unit.TIME,
                ban -> ban.span().stream().mapToLong(Span::from).findFirst())
            .leadingTo(Occurrence::ref),
        bans,
        bans.size(),
        "that came first");
  }

  /**
   * {@code " on partitions 1, 2"}, or nothing where the entries name none. Each becomes a subject.
   */
  public static String partitionsOf(RaisedFinding finding, List<Series> entries) {
    List<Occurrence> named =
        entries.stream().map(Series::first).filter(one -> one.partition() > 0).toList();
    named.forEach(one -> finding.alsoAbout(one.partitionSubject()));
    List<String> ids =
        named.stream().map(Occurrence::partition).distinct().sorted().map(String::valueOf).toList();
    return ids.isEmpty()
        ? ""
        : (ids.size() == 1 ? " on partition " : " on partitions ") + Words.listed(ids, ids.size());
  }
}
