package dev.batchscope.kafka.analysis;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.batchscope.core.Bisection;
import dev.batchscope.core.Bytes;
import dev.batchscope.core.Progress;
import dev.batchscope.core.SmallFiles;
import dev.batchscope.core.model.Limit;
import dev.batchscope.core.result.Result;
import dev.batchscope.core.result.Table;
import dev.batchscope.core.result.TableOf;
import dev.batchscope.core.service.Arguments;
import dev.batchscope.core.service.Options;
import dev.batchscope.core.service.Parameter;
import dev.batchscope.core.service.Query;
import dev.batchscope.kafka.log.KafkaLog;
import dev.batchscope.kafka.segment.BatchEncoder;
import dev.batchscope.kafka.segment.BatchHeader;
import dev.batchscope.kafka.segment.Codec;
import dev.batchscope.replay.Gates;
import java.util.List;
import java.util.OptionalLong;
import org.osgi.service.component.annotations.Component;

/**
 * {@code fit} for a Kafka record. A refused one never reaches a log, so this is the only way to
 * size it.
 */
@Component(service = Query.class)
public final class RecordFit implements Query.ForSystem {
  private static final long DEFAULT_REQUEST_BYTES = 1_048_576;
  private static final Limit BUFFER = new Limit("buffer.memory", 32 * Bytes.MIB, true);

  /** The producer does not encode before it checks, and takes the widest varints instead. */
  private static final int MOST_RECORD_OVERHEAD = 21;

  private static final byte[] NO_HEADERS = {0};
  private static final Parameter<Codec> CODEC =
      Codec.parameter("Kafka: the producer's compression.type. Default: none.");
  private static final Parameter<String> KEY =
      Parameter.of("key", "TEXT", "Kafka: the record's key. Default: none.", text -> text);
  private static final Parameter<Long> REQUEST =
      Parameter.size(
          "max-request-size", "Kafka: the producer's max.request.size. Default: 1048576.");

  @Override
  public String name() {
    return "fit";
  }

  @Override
  public String system() {
    return KafkaLog.SYSTEM;
  }

  @Override
  public int rank() {
    return 1;
  }

  @Override
  public List<String> description() {
    return List.of(
        "With --system kafka, the payload is one record's value, and --limit is max.message.bytes.");
  }

  @Override
  public List<Parameter<?>> parameters() {
    return List.of(Gates.PAYLOAD, CODEC, KEY, REQUEST);
  }

  @Override
  public Result run(Arguments arguments, Options options, Progress progress) {
    byte[] value = SmallFiles.read(Gates.payloadOf(arguments));
    byte[] key = arguments.get(KEY).map(text -> text.getBytes(UTF_8)).orElse(null);
    int keyBytes = key == null ? 1 : BatchEncoder.varintBytes(key.length) + key.length;
    Codec codec = arguments.get(CODEC).orElse(Codec.NONE);
    var encoder = new BatchEncoder();
    encoder.add(0, 0, key, value, NO_HEADERS);
    long stored = encoder.batchBytes(codec);

    Limit request =
        new Limit("max.request.size", DEFAULT_REQUEST_BYTES, true).or(arguments.get(REQUEST));
    Limit topic = options.limitOr(KafkaLog.DEFAULT_LIMIT);
    String before = "the record's upper size before compression";
    long estimate = producerEstimate(keyBytes, value.length);
    Gates.Gate broker =
        Gates.Gate.upTo(
            topic,
            "broker",
            "the stored batch",
            stored,
            "The producer gets a RecordTooLargeException.");
    var gates =
        new Gates(
            List.of(
                Gates.Gate.upTo(
                    request,
                    "producer",
                    before,
                    estimate,
                    "It throws a RecordTooLargeException, however well the value compresses."),
                Gates.Gate.upTo(
                    BUFFER, "producer", before, estimate, "It throws a RecordTooLargeException."),
                broker));

    double ratio = (double) (stored - BatchHeader.BYTES) / encoder.recordBytes();
    OptionalLong largest =
        Bisection.largest(
            Integer.MAX_VALUE,
            bytes ->
                producerEstimate(keyBytes, bytes) <= Math.min(request.bytes(), BUFFER.bytes())
                    && BatchHeader.BYTES + ratio * recordBytes(keyBytes, bytes) <= topic.bytes());
    Table records =
        new TableOf<BatchEncoder>("records", "The rebuilt batch")
            .text("record", "Record", unused -> "one record, " + codec.label())
            .bytes("payloadBytes", "Value", unused -> value.length)
            .bytes("bytes", "Encoded", BatchEncoder::recordBytes)
            .bytes("chargedBytes", "Stored with the batch's header", unused -> stored)
            .of(List.of(encoder));
    return gates
        .answer(broker, codec == Codec.NONE, value.length, largest, records)
        .say(
            "The record has no headers. If the topic's compression.type differs from the producer's, the broker re-encodes the batch and checks that too.")
        .build();
  }

  private static long producerEstimate(int keyBytes, long valueBytes) {
    return BatchHeader.BYTES + MOST_RECORD_OVERHEAD + fieldBytes(keyBytes, valueBytes);
  }

  private static long recordBytes(int keyBytes, long valueBytes) {
    // One byte each for the attributes and the two deltas.
    long body = 3 + fieldBytes(keyBytes, valueBytes);
    return BatchEncoder.varintBytes(body) + body;
  }

  private static long fieldBytes(int keyBytes, long valueBytes) {
    return valueBytes + keyBytes + BatchEncoder.varintBytes(valueBytes) + NO_HEADERS.length;
  }
}
