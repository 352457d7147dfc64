package dev.batchscope.zeebe.read.lines;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.batchscope.core.index.ColumnReader;
import dev.batchscope.core.index.Index;
import dev.batchscope.core.input.InputFile;
import dev.batchscope.core.model.Damage;
import dev.batchscope.core.model.DamageSearch;
import dev.batchscope.core.model.Level;
import dev.batchscope.core.model.Lines;
import dev.batchscope.core.model.Span;
import dev.batchscope.core.model.Subject;
import dev.batchscope.core.model.TextLog;
import dev.batchscope.zeebe.read.dump.NodeNames;
import dev.batchscope.zeebe.read.log.ZeebeLog;
import dev.batchscope.zeebe.read.pack.Secrets;
import dev.batchscope.zeebe.read.text.Entry;
import dev.batchscope.zeebe.read.text.LogText;
import dev.batchscope.zeebe.release.BrokerMessage;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** The application log of brokers and gateways, or of a program that works with them. */
public final class ApplicationLog implements TextLog {
  private final String name;
  private final String pod;
  private final LogText text;
  private final Index index;
  private final LogSummary summary;

  /** By the id of a stream, the node of its entries that name none. */
  private final Map<Integer, String> usualNodes = new HashMap<>();

  private final List<ColumnReader> addresses;

  ApplicationLog(InputFile file, LogText text, Index index) {
    name = file.name();
    pod = NodeNames.podOfLog(file);
    this.text = text;
    this.index = index;
    summary = LogSummary.read(index);
    addresses =
        Stream.of(LineIndexer.OFFSET, LineIndexer.LENGTH, LineIndexer.ORDINAL)
            .map(index::reader)
            .toList();
    summary
        .streams()
        .forEach(
            (id, printer) ->
                usualNodes.put(
                    id,
                    printer.nodes().isEmpty()
                        ? NodeNames.nodeOfPod(podOf(id), printer.isServer())
                        : printer.nodes().size() == 1 ? printer.nodes().get(0) : ""));
  }

  private String podOf(int stream) {
    return stream == 0 ? pod : index.texts(LineIndexer.STREAM).get(stream);
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public Subject subject() {
    return Subject.ofSystem(ZeebeLog.SYSTEM).with(Subject.NODE, node());
  }

  @Override
  public Index index() {
    return index;
  }

  @Override
  public String node() {
    Set<String> nodes =
        summary.streams().entrySet().stream()
            .filter(stream -> stream.getValue().isServer() || !isOfServer())
            .map(stream -> requireNonNull(usualNodes.get(stream.getKey())))
            .collect(toSet());
    return nodes.size() == 1 ? nodes.iterator().next() : "";
  }

  /** The nodes by the names of their pods, which need not hold their ids. */
  public Map<String, String> nodesByPod() {
    Map<String, String> nodes = new HashMap<>();
    usualNodes.forEach((stream, node) -> nodes.put(podOf(stream), node));
    nodes.values().removeIf(String::isEmpty);
    return nodes;
  }

  @Override
  public LongFunction<String> nodes() {
    LongFunction<String> named = index.textReader(LineIndexer.NODE);
    ColumnReader streams = index.reader(LineIndexer.STREAM);
    return row ->
        StringUtils.defaultIfEmpty(
            named.apply(row), usualNodes.getOrDefault(streams.getInt(row), ""));
  }

  public boolean isOfNode(String node) {
    return usualNodes.containsValue(node);
  }

  /** Whether a broker or a gateway wrote any of it. */
  public boolean isOfServer() {
    return summary.streams().values().stream().anyMatch(LogSummary.Printer::isServer);
  }

  /** Whether a broker or a gateway wrote an entry. */
  public boolean isOfServer(long row) {
    return requireNonNull(summary.streams().get(index.reader(LineIndexer.STREAM).getInt(row)))
        .isServer();
  }

  /** Reads the rows that {@link Lines#events} finds. For one thread. */
  public LongFunction<KnownEntry> knownEntries() {
    Lines lines = lines();
    LongFunction<String> about = index.textReader(LineIndexer.ABOUT);
    LongFunction<String> details = index.textReader(LineIndexer.DETAIL);
    List<ColumnReader> numbers = LineIndexer.NUMBERS.stream().map(index::reader).toList();
    return row ->
        new KnownEntry(
            BrokerMessage.withMeaning(lines.event(row)).orElseThrow(),
            about.apply(row),
            details.apply(row),
            List.of(numbers.get(0).get(row), numbers.get(1).get(row), numbers.get(2).get(row)));
  }

  @Override
  public TextLog.Clock clock() {
    return summary.clock();
  }

  @Override
  public Optional<Span> span() {
    return summary.span();
  }

  @Override
  public Map<Level, Long> byLevel() {
    return summary.byLevel();
  }

  @Override
  public List<String> releases() {
    return summary.releases();
  }

  @Override
  public String text(long row) {
    return Secrets.masked(unmaskedText(row));
  }

  /** For a parser, which masking would upset. Nobody may see it. */
  public String unmaskedText(long row) {
    return text.read(addressOf(row)).text();
  }

  private synchronized Entry.Address addressOf(long row) {
    long from = addresses.get(0).get(row);
    return new Entry.Address(from, from + addresses.get(1).get(row), addresses.get(2).getInt(row));
  }

  LogSummary summary() {
    return summary;
  }

  @Override
  public DamageSearch damageSearch() {
    return DamageSearch.of(Damage.Type.BROKEN_TEXT, Damage.Type.BEYOND_LIMIT);
  }

  @Override
  public void close() {
    index.close();
  }
}
