package dev.batchscope.zeebe.read.lines;

import static java.util.stream.Collectors.toMap;

import dev.batchscope.core.index.Index;
import dev.batchscope.core.index.IndexWriter;
import dev.batchscope.core.model.Level;
import dev.batchscope.core.model.Lines;
import dev.batchscope.core.model.Span;
import dev.batchscope.core.model.TextLog;
import dev.batchscope.zeebe.read.text.Entry;
import dev.batchscope.zeebe.release.BrokerMessage;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.ObjectUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.mutable.MutableLong;
import org.jspecify.annotations.Nullable;

/**
 * What holds for an application log as a whole.
 *
 * @param releases in the order in which they were first named
 * @param streams by the id of a pod or container
 * @param namesZeebe whether any entry is of Zeebe, of another program of Camunda, or of a client
 * @param holdsMore whether it prints records or job streams, which other formats read
 */
record LogSummary(
    Map<Level, Long> byLevel,
    Optional<Span> span,
    TextLog.Clock clock,
    List<String> releases,
    Map<Integer, Printer> streams,
    boolean namesZeebe,
    boolean holdsMore) {

  private static final String LEVELS = "levels";
  private static final String WHOLE = "whole";
  private static final String RELEASES = "releases";
  private static final String STREAMS = "streams";

  /** A pod or container. {@code nodes} are the first two brokers that its entries name. */
  record Printer(List<String> nodes, boolean isServer) {}

  static LogSummary read(Index index) {
    Map<Level, Long> byLevel = new EnumMap<>(Level.class);
    fields(index, LEVELS)
        .forEach(count -> byLevel.put(Level.valueOf(count.get(0)), Long.valueOf(count.get(1))));
    List<String> whole = index.note(WHOLE);
    var span = new Span(Long.parseLong(whole.get(0)), Long.parseLong(whole.get(1)));
    return new LogSummary(
        Collections.unmodifiableMap(byLevel),
        Optional.of(span).filter(own -> own.from() <= own.to()),
        TextLog.Clock.valueOf(whole.get(2)),
        index.note(RELEASES),
        fields(index, STREAMS)
            .collect(
                toMap(
                    stream -> Integer.valueOf(stream.get(0)),
                    stream ->
                        new Printer(
                            stream.subList(2, stream.size()),
                            Boolean.parseBoolean(stream.get(1))))),
        Boolean.parseBoolean(whole.get(3)),
        Boolean.parseBoolean(whole.get(4)));
  }

  private static Stream<List<String>> fields(Index index, String note) {
    return index.note(note).stream().map(line -> List.of(StringUtils.split(line)));
  }

  /** Sums up the entries while they are indexed. */
  static final class Builder {
    private static final int MAX_RELEASES = 20;
    private static final Pattern OF_A_SERVER =
        Pattern.compile(
            "io\\.atomix|io\\.(?:camunda\\.)?zeebe\\.(?:broker|gateway|processor|logstreams|engine|snapshots?|journal|dynamic|util|scheduler|exporter)|io\\.camunda\\.(?:configuration|exporter)");
    private static final Pattern NAMED =
        Pattern.compile(
            "(?:^Version:|^Starting [^\\n{]{1,120} version) (\\d{1,3}\\.\\d{1,3}\\.\\d{1,3})");
    private static final Pattern JAR =
        Pattern.compile(
            "\\[zeebe-(?!client|bpmn|protocol|gateway-protocol)[a-z-]{1,40}(\\d{1,3}\\.\\d{1,3}\\.\\d{1,3})[\\w.-]{0,30}jar");
    private static final int MAX_TRACES_SEARCHED = 1_000;

    private final Map<Level, MutableLong> counts = new EnumMap<>(Level.class);
    private final LongSummaryStatistics times = new LongSummaryStatistics();
    private final Set<String> releases = new LinkedHashSet<>();
    private final Map<Integer, Set<String>> nodes = new HashMap<>();
    private final Set<Integer> servers = new HashSet<>();
    private TextLog.Clock clock = TextLog.Clock.STATED;
    private String inJars = "";
    private int tracesSearched;
    private boolean namesZeebe;
    private boolean holdsMore;

    void line(String text) {
      holdsMore =
          holdsMore
              || text.contains("JobStream[")
              || text.contains("valueType\"")
              || text.contains("valueType\\");
      namesZeebe =
          namesZeebe
              || text.contains("zeebe")
              || text.contains("Zeebe")
              || text.contains("camunda");
    }

    void add(Entry entry, int stream, String node, @Nullable KnownEntry known) {
      counts.computeIfAbsent(entry.level(), unused -> new MutableLong()).increment();
      if (entry.time() != Lines.NO_TIME) {
        times.accept(entry.time());
      }
      clock = ObjectUtils.max(clock, entry.clock());
      Set<String> named = nodes.computeIfAbsent(stream, unused -> new LinkedHashSet<>());
      if (!node.isEmpty() && named.size() < 2) {
        named.add(node);
      }
      BrokerMessage message = known == null ? null : known.message();
      if (!servers.contains(stream)
          && (!node.isEmpty()
              || isOfServer(message)
              || OF_A_SERVER.matcher(entry.logger()).lookingAt())) {
        servers.add(stream);
      }
      if (servers.contains(stream)) {
        findRelease(entry, message);
      }
    }

    /** Clients quote some messages, and any program may name its version or fill a disk. */
    private static boolean isOfServer(@Nullable BrokerMessage message) {
      return message != null
          && message != BrokerMessage.RELEASE
          && message != BrokerMessage.PUSH_FAILED
          && (message.search() == BrokerMessage.Search.START
              || message.search() == BrokerMessage.Search.QUIET);
    }

    private void findRelease(Entry entry, @Nullable BrokerMessage message) {
      if (message == BrokerMessage.STARTED || message == BrokerMessage.RELEASE) {
        Matcher named = NAMED.matcher(entry.text());
        if (named.lookingAt() && releases.size() < MAX_RELEASES) {
          releases.add(named.group(1));
        }
      } else if (inJars.isEmpty()
          && entry.text().contains(".jar")
          && tracesSearched++ < MAX_TRACES_SEARCHED) {
        Matcher jar = JAR.matcher(entry.text());
        inJars = jar.find() ? jar.group(1) : "";
      }
    }

    void writeTo(IndexWriter index) {
      index.note(
          LEVELS,
          counts.entrySet().stream()
              .map(count -> count.getKey() + " " + count.getValue())
              .toList());
      index.note(
          WHOLE,
          Stream.of(
                  times.getMin(),
                  times.getMax(),
                  clock,
                  namesZeebe || !servers.isEmpty(),
                  holdsMore)
              .map(String::valueOf)
              .toList());
      index.note(
          RELEASES,
          releases.isEmpty() && !inJars.isEmpty() ? List.of(inJars) : List.copyOf(releases));
      index.note(
          STREAMS,
          nodes.entrySet().stream()
              .map(
                  stream ->
                      stream.getKey()
                          + " "
                          + servers.contains(stream.getKey())
                          + " "
                          + String.join(" ", stream.getValue()))
              .toList());
    }
  }
}
