package dev.batchscope.zeebe.model.lines;

import dev.batchscope.core.Progress;
import dev.batchscope.core.model.Lines;
import dev.batchscope.core.result.Ref;
import dev.batchscope.zeebe.read.lines.ApplicationLog;
import dev.batchscope.zeebe.read.lines.KnownEntry;
import dev.batchscope.zeebe.release.BrokerMessage;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongFunction;

/** Sums up the known messages of one application log, in bounded memory. */
final class SeriesReader {
  static final int MAX_SERIES = 10_000;
  static final int MAX_KEPT = 20_000;

  private static final Set<BrokerMessage> ONE_BY_ONE =
      EnumSet.of(
          BrokerMessage.STARTED,
          BrokerMessage.RELEASE,
          BrokerMessage.OVERFLOW,
          BrokerMessage.CLAIM_REFUSED,
          BrokerMessage.BANNED);

  record Key(BrokerMessage message, String node, int partition, String about, String detail) {}

  private static final class Tally {
    private final List<Occurrence> kept = new ArrayList<>();
    private Occurrence first;
    private Occurrence last;
    private long count;

    Tally(Occurrence first) {
      this.first = first;
      last = first;
    }
  }

  private final Map<Key, Tally> tallies = new LinkedHashMap<>();
  private final Map<BrokerMessage, Integer> kept = new EnumMap<>(BrokerMessage.class);
  private final Set<BrokerMessage> capped = EnumSet.noneOf(BrokerMessage.class);

  SeriesReader(ApplicationLog log, Progress progress) {

    Lines lines = log.lines();
    LongFunction<String> nodes = log.nodes();
    LongFunction<KnownEntry> entries = log.knownEntries();
    lines
        .events(any -> true, progress)
        .forEach(
            row -> {
              KnownEntry known = entries.apply(row);
              add(
                  new Occurrence(
                      known.message(),
                      nodes.apply(row),
                      lines.partition(row),
                      known.about(),
                      known.detail(),
                      known.numbers(),
                      lines.time(row),
                      log.clock(),
                      new Ref.ToLine(log.name(), row, lines.line(row))));
            });
  }

  private void add(Occurrence next) {
    var key = new Key(next.message(), next.node(), next.partition(), next.about(), next.detail());
    if (tallies.size() == MAX_SERIES && !tallies.containsKey(key)) {
      capped.add(next.message());
      return;
    }
    Tally tally = tallies.computeIfAbsent(key, unused -> new Tally(next));
    tally.count++;
    tally.first = tally.first.isAfter(next) ? next : tally.first;
    tally.last = next.isAfter(tally.last) ? next : tally.last;
    if (ONE_BY_ONE.contains(next.message())) {
      if (kept.merge(next.message(), 1, Integer::sum) <= MAX_KEPT) {
        tally.kept.add(next);
      } else {
        capped.add(next.message());
      }
    }
  }

  void addTo(Map<Key, List<Series>> all) {
    tallies.forEach(
        (key, tally) ->
            all.computeIfAbsent(key, unused -> new ArrayList<>())
                .add(new Series(tally.count, tally.first, tally.last, List.copyOf(tally.kept))));
  }

  /** The messages of which some entries were left out. */
  Set<BrokerMessage> capped() {
    return capped;
  }
}
