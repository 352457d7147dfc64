package dev.batchscope.zeebe.export;

import dev.batchscope.core.InputException;
import dev.batchscope.core.Times;
import dev.batchscope.core.model.Kind;
import dev.batchscope.core.model.Value;
import dev.batchscope.zeebe.pack.PackEncoder;
import dev.batchscope.zeebe.record.BrokerVersion;
import dev.batchscope.zeebe.record.Keys;
import dev.batchscope.zeebe.record.Names;
import dev.batchscope.zeebe.record.RecordEncoder;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.math.NumberUtils;

/**
 * A record as an exporter or zdb wrote it.
 *
 * @param partition -1 when it does not say
 * @param entry the index of its raft entry, or 0 when that is not known; likewise {@code term}
 */
record ExportedRecord(
    int partition, long position, long source, Kind kind, long entry, long term, Value fields) {
  private static final List<String> MARKS =
      List.of("position", "sourceRecordPosition", "recordType", "valueType", "intent");
  private static final Pattern WORD = Pattern.compile("\\w{1,80}");

  /** The commands that a broker writes itself. Exports have no request id to tell them by. */
  private static final Pattern INTERNAL =
      Pattern.compile(
          "(TIMER|MESSAGE_BATCH|\\w*SUBSCRIPTION|\\w+_DISTRIBUTION|CHECKPOINT|IDENTITY_SETUP|USAGE_METRIC) .*|MESSAGE EXPIRE|JOB (TIME_OUT|RECUR_AFTER_BACKOFF|YIELD)|DEPLOYMENT (DISTRIBUTE|RECONSTRUCT)");

  /** Whether an object is meant to be a record, even if damage has taken a part of it. */
  static boolean isMeant(Value fields) {
    return MARKS.stream().filter(name -> !fields.get(name).isNil()).count() >= 3;
  }

  static Optional<ExportedRecord> of(Value fields, Value entry) {
    var kind =
        new Kind(
            fields.get("recordType").text(),
            fields.get("valueType").text(),
            fields.get("intent").text());
    long position = number(fields.get("position"));
    long partition = number(fields.get("partitionId"));
    long source = number(fields.get("sourceRecordPosition"));
    return position < 0
            || !Stream.of(kind.role(), kind.type(), kind.intent()).allMatch(WORD.asMatchPredicate())
        ? Optional.empty()
        : Optional.of(
            new ExportedRecord(
                partition < 0 || partition > Keys.MOST_PARTITIONS ? -1 : (int) partition,
                position,
                source < position ? Math.max(-1, source) : -1,
                kind,
                Math.max(0, number(entry.get("index"))),
                Math.max(0, number(entry.get("term"))),
                fields));
  }

  /** Tools that pass JSON on write large numbers as strings, or in floating point. */
  private static long number(Value value) {
    if (value instanceof Value.Decimal decimal) {
      return (long) decimal.value();
    }
    return value instanceof Value.Text ? NumberUtils.toLong(value.text(), -1) : value.number();
  }

  /** An element's event has a key of the partition that wrote it. */
  OptionalInt partitionByKey() {
    long key = number(fields.get("key"));
    return key > 0 && kind.role().equals(Names.EVENT) && kind.type().equals("PROCESS_INSTANCE")
        ? OptionalInt.of(Keys.partitionOf(key))
        : OptionalInt.empty();
  }

  /** The record as its broker would have stored it, as a write of its own. */
  byte[] encode(int kindCode) {
    BrokerVersion version =
        BrokerVersion.tryParse(fields.get("brokerVersion").text())
            .orElse(BrokerVersion.NEWEST_KNOWN);
    boolean client =
        kind.role().equals(Names.COMMAND)
            && source < 0
            && (fields.get("requestStreamId").isNil()
                ? !INTERNAL.matcher(kind.title()).matches()
                : number(fields.get("requestStreamId")) >= 0);
    var envelope =
        new RecordEncoder.Envelope(
            position,
            source,
            time(),
            client,
            false,
            fields.get("rejectionType").text(),
            fields.get("rejectionReason").text());
    Value value =
        fields.get("recordValue").isNil()
            ? StoredForm.ofExported(fields.get("value"), kind)
            : StoredForm.ofPrinted(fields.get("recordValue"));
    return new RecordEncoder(version, partition)
        .encode(
            kindCode, number(fields.get("key")), PackEncoder.encode(value), envelope, true, true);
  }

  private long time() {
    Value time = fields.get("timestamp");
    try {
      return number(time) < 0 && time instanceof Value.Text
          ? Times.parse(time.text().replaceFirst("([+-]\\d\\d)(\\d\\d)$", "$1:$2"))
          : number(time);
    } catch (InputException unknown) {
      return -1;
    }
  }
}
