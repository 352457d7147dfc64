package dev.batchscope.kafka.read.log;

import dev.batchscope.core.Words;
import dev.batchscope.core.browse.Dimension;
import dev.batchscope.core.browse.Listings;
import dev.batchscope.core.browse.Presentation;
import dev.batchscope.core.model.Batches;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.model.Previews;
import dev.batchscope.core.model.RawValues;
import dev.batchscope.core.model.Records;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.Severity;
import dev.batchscope.core.result.TableOf;
import dev.batchscope.core.result.Unit;
import dev.batchscope.kafka.read.internal.InternalTopic;
import dev.batchscope.kafka.read.segment.RecordCursor;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToIntFunction;
import org.osgi.service.component.annotations.Component;

/** How the window lists and groups Kafka's records. */
@Component
public final class KafkaPresentation implements Presentation {
  /** The term that selects the records of a consumer group. */
  public static final String GROUP = "group";

  private static final int PREVIEW_CHARACTERS = 120;

  @Override
  public String system() {
    return KafkaLog.SYSTEM;
  }

  @Override
  public TableOf<Long> records(Log log) {
    Records records = log.records();
    Batches batches = log.batches();
    return Listings.recordsFrom(
            log,
            row ->
                Optional.of(Severity.WARNING)
                    .filter(unused -> records.kind(row).type().equals("ABORT")))
        .bytes("bytes", Listings.stored(log), records::bytes)
        .summed()
        .column("recordKey", "Key", Unit.CONTENT, row -> new Value.Text(keyOf(log, row)))
        .column(
            "summary",
            "Value",
            Unit.CONTENT,
            row ->
                new Value.Text(
                    decoded(log, row, "value")
                        .orElseGet(
                            () ->
                                preview(
                                    log.maskedBytesOf(row),
                                    RecordCursor::valueStart,
                                    RecordCursor::valueLength,
                                    "(tombstone)"))))
        .text("kind", "Record", row -> records.kind(row).title())
        .bytes("chargedBytes", "Charged (estimate)", records::charged)
        .summed()
        .position("batch", "Batch", row -> batches.ofRow(row) + 1)
        .position("producer", "Transaction of", records::instance);
  }

  /** A record's key on one line. */
  public static String keyOf(Log log, long row) {
    return decoded(log, row, "recordKey")
        .orElseGet(
            () ->
                preview(
                    log.bytesOf(row), RecordCursor::keyStart, RecordCursor::keyLength, "(none)"));
  }

  private static Optional<String> decoded(Log log, long row, String member) {
    return ((KafkaLog) log)
        .internalAt(row)
        .map(unused -> log.decode(row).get(member))
        .filter(Value.Fields.class::isInstance)
        .map(fields -> Previews.of(fields, PREVIEW_CHARACTERS));
  }

  @Override
  public Map<String, Unit> fieldUnits() {
    return Map.of(
        "commitTimestamp",
        Unit.TIME,
        "expireTimestamp",
        Unit.TIME,
        "currentStateTimestamp",
        Unit.TIME,
        "lastUpdateTimestamp",
        Unit.TIME,
        "startTimestamp",
        Unit.TIME,
        "timeoutMs",
        Unit.MILLIS,
        "rebalanceTimeoutMs",
        Unit.MILLIS,
        "sessionTimeoutMs",
        Unit.MILLIS);
  }

  /** Bytes that are no text are shown in hex. */
  private static String preview(
      byte[] record,
      ToIntFunction<RecordCursor> start,
      ToIntFunction<RecordCursor> length,
      String whenNull) {
    RecordCursor cursor = RecordCursor.on(record);
    int from = start.applyAsInt(cursor);
    int bytes = length.applyAsInt(cursor);
    if (bytes < 0) {
      return whenNull;
    }
    return Words.shortened(
        RawValues.flat(record, from, from + bytes) instanceof Value.Text text
            ? text.value()
            : "0x"
                + HexFormat.of()
                    .formatHex(record, from, from + Math.min(bytes, PREVIEW_CHARACTERS)),
        PREVIEW_CHARACTERS);
  }

  @Override
  public List<Dimension> dimensions() {
    return List.of(
        Dimension.of(KafkaLog.TOPIC, "Topic", Log::owners),
        Dimension.of("recordKey", "Key", log -> row -> keyOf(log, row)),
        Dimension.of(
            GROUP,
            "Consumer group",
            log ->
                row ->
                    log.channel().equals(InternalTopic.OFFSETS.topic())
                        ? log.decode(row).get("recordKey").get("group").text()
                        : ""));
  }

  @Override
  public Set<String> comparedDimensions() {
    return Set.of(KafkaLog.TOPIC);
  }

  @Override
  public String usualDimension() {
    return KafkaLog.TOPIC;
  }
}
