package dev.batchscope.kafka.read.log;

import dev.batchscope.core.Words;
import dev.batchscope.core.browse.Dimension;
import dev.batchscope.core.browse.Listings;
import dev.batchscope.core.browse.Presentation;
import dev.batchscope.core.model.Batches;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.model.RawValues;
import dev.batchscope.core.model.Records;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.Severity;
import dev.batchscope.core.result.TableOf;
import dev.batchscope.core.result.Unit;
import dev.batchscope.kafka.read.segment.RecordCursor;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.function.ToIntFunction;
import org.osgi.service.component.annotations.Component;

/** How the window lists and groups Kafka's records. */
@Component
public final class KafkaPresentation implements Presentation {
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
        .column(
            "recordKey",
            "Key",
            Unit.CONTENT,
            row ->
                new Value.Text(
                    preview(
                        log.bytesOf(row),
                        RecordCursor::keyStart,
                        RecordCursor::keyLength,
                        "(none)")))
        .column(
            "summary",
            "Value",
            Unit.CONTENT,
            row ->
                new Value.Text(
                    preview(
                        log.bytesOf(row),
                        RecordCursor::valueStart,
                        RecordCursor::valueLength,
                        "(tombstone)")))
        .text("kind", "Record", row -> records.kind(row).title())
        .bytes("chargedBytes", "Charged (estimate)", records::charged)
        .summed()
        .position("batch", "Batch", row -> batches.ofRow(row) + 1)
        .position("producer", "Transaction of", records::instance);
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
        Dimension.of(
            "recordKey",
            "Key",
            log ->
                row ->
                    preview(
                        log.bytesOf(row),
                        RecordCursor::keyStart,
                        RecordCursor::keyLength,
                        "(none)")));
  }

  @Override
  public String usualDimension() {
    return KafkaLog.TOPIC;
  }
}
