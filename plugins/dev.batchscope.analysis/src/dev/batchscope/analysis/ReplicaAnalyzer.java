package dev.batchscope.analysis;

import static java.util.Objects.requireNonNull;

import dev.batchscope.core.Progress;
import dev.batchscope.core.Words;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.model.Records;
import dev.batchscope.core.result.Result;
import dev.batchscope.core.result.TableOf;
import dev.batchscope.core.result.Topic;
import dev.batchscope.core.service.Analyzer;
import dev.batchscope.core.service.Options;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Component;

/** Sets the copies of each log side by side. */
@Component
public final class ReplicaAnalyzer implements Analyzer {
  /** {@code uncounted} are its records outside the range of the copy that is counted. */
  private record Copy(String name, Records records, String countedAs, long uncounted) {}

  @Override
  public String id() {
    return "copies";
  }

  @Override
  public int rank() {
    return 1;
  }

  @Override
  public Topic topic() {
    return Topic.SIZES;
  }

  @Override
  public Result analyze(Case opened, Options options, Progress progress) {
    Map<Log, Log> counted = new HashMap<>();
    opened
        .replicas()
        .forEach(
            replica ->
                Stream.of(replica.log(), replica.counted())
                    .forEach(log -> counted.put(log, replica.counted())));
    List<Copy> copies =
        opened.allLogs().stream()
            .filter(counted::containsKey)
            .map(log -> compare(log, requireNonNull(counted.get(log))))
            .toList();
    if (copies.isEmpty()) {
      return Result.builder().build();
    }
    long uncounted = copies.stream().mapToLong(Copy::uncounted).max().orElse(0);
    return Result.builder()
        .say(
            "Totals and findings leave out "
                + Words.count(opened.replicas().size(), "further copy")
                + " of the same logs"
                + (uncounted == 0
                    ? "."
                    : ", with up to "
                        + Words.count(uncounted, "record")
                        + " that the counted copy lacks."))
        .add(
            new TableOf<Copy>("copies", "Copies of one log")
                .text("log", "Log", Copy::name)
                .position("firstPosition", "From", copy -> copy.records().position(0))
                .position(
                    "lastPosition",
                    "To",
                    copy -> copy.records().position(copy.records().count() - 1))
                .count("records", "Records", copy -> copy.records().count())
                .count("uncountedRecords", "Only here", Copy::uncounted)
                .text("countedAs", "Counted as", Copy::countedAs)
                .of(copies)
                .withNote(
                    "The copy with the most records is counted, unless it is only an export. --log analyzes another."))
        .build();
  }

  private static Copy compare(Log log, Log counted) {
    Records own = log.records();
    Records other = counted.records();
    long shared =
        own.rowAtOrBefore(other.position(other.count() - 1))
            - own.rowAtOrBefore(other.position(0) - 1);
    return new Copy(log.name(), own, counted.name(), own.count() - shared);
  }
}
