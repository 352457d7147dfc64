package dev.batchscope.zeebe.read.lines;

import dev.batchscope.core.Progress;
import dev.batchscope.core.Words;
import dev.batchscope.core.index.Column;
import dev.batchscope.core.index.IndexPart;
import dev.batchscope.core.index.IndexWriter;
import dev.batchscope.core.index.Layout;
import dev.batchscope.core.index.TableWriter;
import dev.batchscope.core.input.DamageList;
import dev.batchscope.core.input.DamageNotes;
import dev.batchscope.core.input.InputFile;
import dev.batchscope.core.model.Damage;
import dev.batchscope.core.model.Lines;
import dev.batchscope.zeebe.read.record.Keys;
import dev.batchscope.zeebe.read.text.Entry;
import dev.batchscope.zeebe.read.text.LogText;
import dev.batchscope.zeebe.release.BrokerMessage;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * Writes the index of an application log. It keeps no message's words, only names in a fixed form
 * and figures.
 */
final class LineIndexer implements LogText.Listener {
  static final Layout LAYOUT = Lines.LAYOUT.extended();
  static final Column OFFSET = LAYOUT.column("offset");
  static final Column LENGTH = LAYOUT.column("length");
  static final Column ORDINAL = LAYOUT.column("ordinal");
  static final Column STREAM = LAYOUT.column("stream");
  static final Column NODE = LAYOUT.column("node");
  static final Column ABOUT = LAYOUT.column("about");
  static final Column DETAIL = LAYOUT.column("detail");
  static final List<Column> NUMBERS =
      List.of(LAYOUT.column("first"), LAYOUT.column("second"), LAYOUT.column("third"));

  private static final int MAX_REMEMBERED = 10_000;
  private static final Pattern CLASS_NAME =
      Pattern.compile("[\\w$-]{1,80}(?:\\.[\\w$-]{1,80}){0,15}");
  private static final Pattern NAMED_IN_MESSAGE =
      Pattern.compile("Broker-\\d{1,4}[\\w-]{0,80}|RaftServer\\{[\\w-]{1,80}");

  private final TableWriter rows;
  private final TableWriter mentions;
  private final String name;
  private final DamageList damage = new DamageList();
  private final LogSummary.Builder summary = new LogSummary.Builder();
  private final Map<String, Speaker> speakers = new HashMap<>();
  private final Map<String, String> loggers = new HashMap<>();

  /** By the slot of a column. The index's own dictionary takes a lock. */
  private final List<Map<String, Integer>> ids =
      Stream.<Map<String, Integer>>generate(HashMap::new).limit(DETAIL.slot() + 1L).toList();

  private long firstKey;

  private LineIndexer(IndexPart part, String name) {
    this.name = name;
    rows = part.table(LAYOUT);
    mentions = part.table(Lines.MENTIONS);
  }

  static void build(IndexWriter index, InputFile file, LogText text, Progress progress) {
    try (IndexPart part = index.part(0)) {
      var indexer = new LineIndexer(part, file.name());
      text.scan(progress, indexer::add, indexer);
      indexer.summary.writeTo(index);
      DamageNotes.write(index, List.of(file), indexer.damage.all());
    }
  }

  @Override
  public void line(String text) {
    summary.line(text);
  }

  @Override
  public void lost(Damage.Type type, long offset, String detail) {
    damage.add(new Damage(type, name, offset, detail));
  }

  private void add(Entry entry) {
    KnownEntry known = KnownEntry.of(entry);
    Speaker speaker = speakerOf(entry);
    String node =
        known != null && known.message() == BrokerMessage.STARTED && !known.about().isEmpty()
            ? known.about()
            : speaker.node();
    String logger =
        remembered(loggers, entry.logger(), own -> CLASS_NAME.matcher(own).matches() ? own : "");
    int stream = textId(STREAM, Words.shortened(entry.stream(), 200));
    firstKey = 0;
    Traces.keys(entry.text(), this::mention);
    Entry.Address address = entry.address();
    rows.set(OFFSET, address.from());
    rows.set(LENGTH, address.to() - address.from());
    rows.set(ORDINAL, address.ordinal());
    rows.set(STREAM, stream);
    rows.set(NODE, textId(NODE, node));
    rows.set(Lines.TIME, entry.time());
    rows.set(Lines.LEVEL, Lines.codeOf(entry.level()));
    rows.set(Lines.LINE, entry.line());
    rows.set(Lines.LOGGER, textId(Lines.LOGGER, logger));
    rows.set(
        Lines.PARTITION,
        speaker.partition() > 0 || known == null ? speaker.partition() : partitionOf(known, entry));
    if (known != null) {
      write(known);
    }
    if (entry.level().isProblem()) {
      String cause = Traces.rootCause(entry.text());
      rows.set(Lines.ROOT_CAUSE, textId(Lines.ROOT_CAUSE, cause));
      rows.set(
          Lines.SHAPE,
          Objects.hash(logger, cause)
              + (known == null ? Traces.shape(entry.text()) : known.message().name().hashCode()));
    }
    rows.endRow();
    summary.add(entry, stream, node, known);
  }

  private void write(KnownEntry known) {
    rows.set(Lines.EVENT, textId(Lines.EVENT, known.message().meaning()));
    rows.set(ABOUT, textId(ABOUT, known.about()));
    rows.set(DETAIL, textId(DETAIL, known.detail()));
    for (int place = 0; place < KnownEntry.NUMBERS; place++) {
      rows.set(NUMBERS.get(place), known.numbers().get(place));
    }
  }

  private int textId(Column column, String text) {
    return text.isEmpty()
        ? 0
        : remembered(ids.get(column.slot()), text, own -> rows.textId(column, own));
  }

  private void mention(long key) {
    firstKey = firstKey == 0 ? key : firstKey;
    mentions.set(Lines.KEY, key);
    mentions.set(Lines.MENTIONED_IN, rows.row());
    mentions.endRow();
  }

  /** A viewer shows no thread or actor, but many messages start with them. */
  private Speaker speakerOf(Entry entry) {
    String context = entry.context();
    if (context.isBlank()) {
      Matcher named =
          NAMED_IN_MESSAGE.matcher(entry.text()).region(0, Math.min(entry.text().length(), 100));
      context = entry.logger().isEmpty() && named.find() ? named.group() : "";
    }
    return remembered(speakers, context, Speaker::in);
  }

  private int partitionOf(KnownEntry known, Entry entry) {
    return switch (known.message()) {
      case UNHEALTHY, DEAD, RECOVERED ->
          remembered(speakers, known.about(), Speaker::in).partition();
      case SNAPSHOT_CORRUPT, BACKPRESSURE ->
          Speaker.in(StringUtils.left(entry.text(), 300)).partition();
      // Other messages may name a definition first, whose key is of partition 1.
      case BANNED, EXPORT_FAILED, WRITE_FAILED, ENDLESS_LOOP -> Keys.partitionOf(firstKey);
      default -> 0;
    };
  }

  private static <T> T remembered(Map<String, T> known, String key, Function<String, T> work) {
    if (known.size() > MAX_REMEMBERED) {
      known.clear();
    }
    return known.computeIfAbsent(key, work);
  }
}
