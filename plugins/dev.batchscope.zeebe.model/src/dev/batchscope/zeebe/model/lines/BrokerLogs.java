package dev.batchscope.zeebe.model.lines;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.batchscope.core.Progress;
import dev.batchscope.core.Words;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Level;
import dev.batchscope.core.model.LineGroup;
import dev.batchscope.core.rule.Requirement;
import dev.batchscope.core.rule.Targets;
import dev.batchscope.zeebe.model.Partition;
import dev.batchscope.zeebe.model.Subjects;
import dev.batchscope.zeebe.read.lines.ApplicationLog;
import dev.batchscope.zeebe.read.lines.NodeIds;
import dev.batchscope.zeebe.read.log.ZeebeLog;
import dev.batchscope.zeebe.release.BrokerMessage;
import dev.batchscope.zeebe.release.BrokerVersion;
import dev.batchscope.zeebe.release.Release;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The known messages in all application logs of a case. */
public final class BrokerLogs {
  public static final String ASK = "Ask for the application log of every broker.";

  public static final Targets<BrokerLogs> ALL =
      new Targets<>(
          ZeebeLog.SYSTEM,
          Partition::isZeebe,
          (opened, progress) ->
              List.of(new Targets.Target<>(of(opened, progress), Subjects.ZEEBE, "")),
          "");

  /** For a rule that adds what logs tell to a check which works without them. */
  public static final Targets<BrokerLogs> IF_OPENED =
      ALL.onlyIf(opened -> !opened.sources(ApplicationLog.class).isEmpty());

  public static final Requirement<BrokerLogs> OF_A_SERVER =
      Requirement.of(
          "application log",
          BrokerLogs::hasServers,
          "No application log of a broker was opened. " + ASK);

  private final List<ApplicationLog> logs;
  private final Map<BrokerMessage, List<Series>> byMessage;
  private final Set<BrokerMessage> capped = EnumSet.noneOf(BrokerMessage.class);

  private BrokerLogs(List<ApplicationLog> logs, Progress progress) {
    this.logs = logs;
    Map<SeriesReader.Key, List<Series>> all = new LinkedHashMap<>();
    for (ApplicationLog log : logs) {
      var reader = new SeriesReader(log, progress);
      reader.addTo(all);
      capped.addAll(reader.capped());
    }
    // Rotated files come in any order.
    byMessage =
        all.values().stream()
            .map(
                parts ->
                    parts.stream()
                        .sorted(Comparator.comparing(Series::first, Occurrence.IN_TIME))
                        .reduce(Series::and)
                        .orElseThrow())
            .collect(groupingBy(Series::message));
  }

  public static BrokerLogs of(Case opened, Progress progress) {
    List<ApplicationLog> logs = opened.sources(ApplicationLog.class);
    return opened.models().get(BrokerLogs.class, logs, () -> new BrokerLogs(logs, progress));
  }

  /** Whether a broker or a gateway wrote any of the logs. */
  public boolean hasServers() {
    return logs.stream().anyMatch(ApplicationLog::isOfServer);
  }

  public boolean isOfServer(LineGroup group) {
    return group.log() instanceof ApplicationLog own && own.isOfServer(group.row());
  }

  public boolean hasLevel(Level level) {
    return logs.stream().anyMatch(log -> log.isOfServer() && log.byLevel().containsKey(level));
  }

  /** How long the logs of its node go on after a series, in the same file or in later ones. */
  public long quietMillisAfter(Series series) {
    Occurrence last = series.last();
    return logs.stream()
        .filter(
            log ->
                log.name().equals(last.ref().log())
                    || (!last.node().isEmpty() && log.isOfNode(last.node())))
        .flatMap(log -> log.span().stream())
        .mapToLong(span -> span.to() - last.time())
        .max()
        .orElse(0);
  }

  /** The newest release that any of them names. */
  public Release release() {
    return Release.newestOf(
        logs.stream()
            .flatMap(log -> log.releases().stream())
            .flatMap(named -> BrokerVersion.tryParse(named).stream())
            .toList());
  }

  /** In the order of their first entries. */
  public List<Series> of(BrokerMessage... messages) {
    return Stream.of(messages)
        .flatMap(message -> byMessage.getOrDefault(message, List.of()).stream())
        .sorted(Comparator.comparing(Series::first, Occurrence.IN_TIME))
        .toList();
  }

  /** The single entries of messages that are kept one by one. */
  public List<Occurrence> each(BrokerMessage... messages) {
    return of(messages).stream()
        .flatMap(series -> series.kept().stream())
        .sorted(Occurrence.IN_TIME)
        .toList();
  }

  /** Why not every entry of some messages was followed, if so. */
  public Optional<String> gapIn(BrokerMessage... messages) {
    return Optional.of(
            "A log has more than "
                + Words.number(SeriesReader.MAX_KEPT)
                + " such entries, or too many kinds of them, and the later ones were not followed. Open a shorter part of it.")
        .filter(unused -> Stream.of(messages).anyMatch(capped::contains));
  }

  /**
   * The entry that ended a trouble: one of some messages about the same thing, or a new start of
   * its node.
   */
  public Optional<Occurrence> endOf(Series trouble, BrokerMessage... ends) {
    Occurrence last = trouble.last();
    return Stream.concat(
            of(ends).stream()
                .filter(
                    end ->
                        end.first().about().equalsIgnoreCase(last.about())
                            && (end.first().partition() == last.partition()
                                || end.first().partition() == 0)),
            of(BrokerMessage.STARTED).stream())
        .filter(end -> end.first().node().equals(last.node()))
        .flatMap(end -> Stream.concat(end.kept().stream(), Stream.of(end.first(), end.last())))
        .filter(end -> end.isAfter(last))
        .min(Occurrence.IN_TIME);
  }

  /**
   * Whether a replica's trouble has not ended. A component may be replaced without a word, and then
   * only its partition says that it has recovered.
   */
  public boolean lasts(Series trouble) {
    Occurrence last = trouble.last();
    return endOf(trouble, BrokerMessage.RECOVERED).isEmpty()
        && of(BrokerMessage.RECOVERED, BrokerMessage.LEADER).stream()
            .map(Series::last)
            .noneMatch(
                good ->
                    good.isAfter(last)
                        && good.subject().equals(last.subject())
                        && (good.message() == BrokerMessage.LEADER
                            ? last.message() != BrokerMessage.UNHEALTHY
                            : good.about().matches("(?:Zeebe)?Partition-\\d+")
                                && !last.about().startsWith("Partition-")));
  }

  /** By node, the troubles with the disk. */
  public Map<String, List<Series>> fullDisks() {
    return byNode(
        of(BrokerMessage.OUT_OF_DISK, BrokerMessage.PAUSED_FOR_DISK, BrokerMessage.NO_SPACE));
  }

  public Optional<Occurrence> endOfFullDisk(Series trouble) {
    return endOf(trouble, BrokerMessage.DISK_AVAILABLE, BrokerMessage.RESUMED);
  }

  public static Map<String, List<Series>> byNode(List<Series> all) {
    return all.stream()
        .collect(groupingBy(series -> series.first().node(), TreeMap::new, toList()));
  }

  /** The times at which each node started. One start may write several of the messages. */
  public Map<String, List<Occurrence>> starts() {
    Map<String, List<Occurrence>> starts = new TreeMap<>();
    // A broker's embedded gateway names its release too, so that message counts only where the
    // better one is missing.
    Stream.of(BrokerMessage.STARTED, BrokerMessage.RELEASE)
        .forEach(
            message ->
                each(message).stream()
                    .collect(groupingBy(Occurrence::node))
                    .forEach((node, all) -> starts.putIfAbsent(node, distinctStarts(all))));
    return starts;
  }

  private static List<Occurrence> distinctStarts(List<Occurrence> all) {
    long quickestStartMillis = 3_000;
    List<Occurrence> distinct = new ArrayList<>();
    all.stream()
        .filter(one -> one.span().isPresent())
        .forEach(
            one -> {
              if (distinct.isEmpty()
                  || one.time() - distinct.get(distinct.size() - 1).time() >= quickestStartMillis) {
                distinct.add(one);
              }
            });
    return distinct;
  }

  /** The id under which the logs know a pod or the node of a dump. */
  public String nodeOf(String name) {
    return new NodeIds(logs).of(name);
  }
}
