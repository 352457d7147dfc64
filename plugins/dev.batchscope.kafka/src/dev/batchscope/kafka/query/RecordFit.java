package dev.batchscope.kafka.query;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.batchscope.core.Bisection;
import dev.batchscope.core.Bytes;
import dev.batchscope.core.InputException;
import dev.batchscope.core.Progress;
import dev.batchscope.core.Words;
import dev.batchscope.core.fit.Assumption;
import dev.batchscope.core.fit.LimitChain;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Limit;
import dev.batchscope.core.result.Result;
import dev.batchscope.core.result.Table;
import dev.batchscope.core.result.TableOf;
import dev.batchscope.core.service.Arguments;
import dev.batchscope.core.service.Options;
import dev.batchscope.core.service.Parameter;
import dev.batchscope.core.service.PastedText;
import dev.batchscope.core.service.Query;
import dev.batchscope.core.service.SizeError;
import dev.batchscope.kafka.model.KafkaCluster;
import dev.batchscope.kafka.model.KafkaLimits;
import dev.batchscope.kafka.model.KafkaTopic;
import dev.batchscope.kafka.model.ValueFile;
import dev.batchscope.kafka.read.cluster.ClusterSettings;
import dev.batchscope.kafka.read.internal.TopicSetting;
import dev.batchscope.kafka.read.log.KafkaLog;
import dev.batchscope.kafka.read.segment.BatchEncoder;
import dev.batchscope.kafka.read.segment.BatchHeader;
import dev.batchscope.kafka.read.segment.Codec;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Component;

/**
 * {@code fit} for a Kafka record. A refused record never reaches a log, so this is the only way to
 * measure it.
 */
@Component(service = Query.class)
public final class RecordFit implements Query.ForSystem {

  /** What librdkafka adds to a key and a value, for the same reason. */
  private static final int LIBRDKAFKA_OVERHEAD = 36;

  private static final String LIBRDKAFKA = "librdkafka";
  private static final String PRODUCER_MEASURE =
      "the record's largest possible size before compression";
  private static final byte[] NO_HEADERS = {0};
  private static final Parameter<Codec> CODEC =
      Codec.parameter("Kafka: the producer's compression.type. Default: none.");
  private static final Parameter<String> KEY =
      Parameter.of("key", "TEXT", "Kafka: the record's key. Default: none.", text -> text);
  private static final Parameter<String> TOPIC =
      Parameter.of(
          "topic",
          "NAME",
          "Kafka: take the limits of this topic from the broker's data.",
          String::strip);
  private static final Parameter<Long> REQUEST =
      Parameter.size(
          "max-request-size",
          "Kafka: the Java producer's max.request.size (default: 1048576), or librdkafka's message.max.bytes (default: 1000000).");
  private static final Parameter<String> PRODUCER =
      Parameter.choice(
          "producer", "Kafka: the client library. Default: java.", List.of("java", LIBRDKAFKA));
  private static final Parameter<Long> SEGMENT =
      Parameter.size("segment-bytes", "Kafka: the topic's segment.bytes. Default: 1GiB.");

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
    return List.of(
        PastedText.ERROR, LimitChain.PAYLOAD, CODEC, KEY, TOPIC, PRODUCER, REQUEST, SEGMENT);
  }

  @Override
  public boolean takesCase() {
    return true;
  }

  @Override
  public Informed informedBy(Optional<Case> opened, Informed asked, Progress progress) {
    List<KafkaTopic> all =
        opened.stream()
            .flatMap(one -> KafkaCluster.all(one, progress).stream())
            .flatMap(cluster -> cluster.topics().stream())
            .filter(topic -> !topic.isInternal())
            .toList();
    Optional<String> name = asked.arguments().get(TOPIC);
    if (name.isEmpty()) {
      return asked;
    }
    KafkaTopic topic =
        all.stream()
            .filter(one -> one.name().equals(name.get()))
            .findFirst()
            .orElseThrow(
                () ->
                    new InputException(
                        all.isEmpty()
                            ? "A topic's limits come from its broker's log directory. Open that, or give it with --input."
                            : "There is no topic '"
                                + name.get()
                                + "'. The input has "
                                + Words.listed(all.stream().map(KafkaTopic::name).toList(), 20)
                                + "."));
    Limit limit = topic.limit(asked.options());
    ClusterSettings.InForce segment = topic.setting(TopicSetting.SEGMENT_BYTES);
    return new Informed(
        asked.arguments().has(SEGMENT) || segment.origin() == Limit.Origin.DEFAULT
            ? asked.arguments()
            : asked.arguments().with(SEGMENT.name(), segment.text()),
        limit.assumed()
            ? asked.options()
            : asked.options().withSystemLimits(Map.of(system(), limit.bytes())));
  }

  @Override
  public List<SizeError> errorsIn(PastedText pasted, Arguments arguments, Options options) {
    return new KafkaErrors(pasted.text(), options).all();
  }

  @Override
  public boolean takesDesign() {
    return true;
  }

  @Override
  public Result run(Arguments arguments, Options options, Progress progress) {
    ValueFile file = ValueFile.read(LimitChain.payloadOf(arguments));
    byte[] value = file.bytes().array();
    byte[] key = arguments.get(KEY).map(text -> text.getBytes(UTF_8)).orElse(null);
    int keyLength = key == null ? 0 : key.length;
    int keyBytes = BatchEncoder.varintBytes(keyLength) + keyLength;
    Codec codec = arguments.get(CODEC).orElse(Codec.NONE);
    var encoder = new BatchEncoder();
    encoder.add(0, 0, key, value, NO_HEADERS);
    long stored = encoder.batchBytes(codec);

    Limit topic = options.limitOr(KafkaLimits.TOPIC);
    Limit segment = KafkaLimits.SEGMENT.or(arguments.get(SEGMENT));
    LongFunction<List<LimitChain.Gate>> producer =
        bytes ->
            arguments.get(PRODUCER).equals(Optional.of(LIBRDKAFKA))
                ? List.of(librdkafka(arguments.get(REQUEST), keyLength + bytes))
                : javaProducer(arguments.get(REQUEST), fieldBytes(keyBytes, bytes));
    LimitChain.Gate broker =
        LimitChain.Gate.upTo(
            topic,
            "broker",
            "the stored batch",
            stored,
            "The producer gets a RecordTooLargeException.");
    var chain =
        new LimitChain(
            Stream.concat(
                    producer.apply(value.length).stream(),
                    Stream.of(
                        broker,
                        LimitChain.Gate.upTo(
                            segment,
                            "broker's log",
                            "the stored batch",
                            stored,
                            "The producer gets a RecordBatchTooLargeException.")))
                .toList());

    double ratio = (double) (stored - BatchHeader.BYTES) / encoder.recordBytes();
    OptionalLong largest =
        Bisection.largest(
            Integer.MAX_VALUE,
            bytes ->
                new LimitChain(producer.apply(bytes)).fits()
                    && BatchHeader.BYTES + ratio * recordBytes(keyBytes, bytes)
                        <= Math.min(topic.bytes(), segment.bytes()));
    Table records = records(encoder, codec, value.length, stored);
    List<Assumption> assumptions =
        chain.fits() ? assumptions(arguments, topic, keyLength + value.length, stored) : List.of();
    Result.Builder answer =
        Assumption.qualify(
            chain.answer(broker, codec == Codec.NONE, value.length, largest, records).build(),
            assumptions,
            "With "
                + (arguments.get(PRODUCER).equals(Optional.of(LIBRDKAFKA))
                    ? LIBRDKAFKA
                    : "the Java client")
                + (topic.assumed() ? " and a broker of release 2.5 or later" : "")
                + " it fits.");
    if (!file.note().isEmpty()) {
      answer.say(file.note());
    }
    return answer
        .say(
            "The record was measured without headers. If the topic's compression.type differs from the producer's, the broker compresses the batch again and checks that size too.")
        .build();
  }

  private static Table records(BatchEncoder encoder, Codec codec, int valueBytes, long stored) {
    return new TableOf<BatchEncoder>("records", "The rebuilt batch")
        .text("record", "Record", unused -> "one record, " + codec.label())
        .bytes("payloadBytes", "Value", unused -> valueBytes)
        .bytes("bytes", "Encoded", BatchEncoder::recordBytes)
        .bytes("chargedBytes", "Stored with the batch's header", unused -> stored)
        .of(List.of(encoder));
  }

  private static List<Assumption> assumptions(
      Arguments arguments, Limit topic, long keyAndValue, long stored) {
    List<Assumption> assumptions = new ArrayList<>();
    LimitChain.Gate other = librdkafka(Optional.empty(), keyAndValue);
    if (arguments.get(PRODUCER).isEmpty() && arguments.get(REQUEST).isEmpty() && !other.passes()) {
      assumptions.add(
          new Assumption(
              "producer",
              "the client library",
              "librdkafka, on which most other clients build, refuses it: its own "
                  + other.limit().setting()
                  + " is "
                  + Words.number(other.limit().bytes())
                  + " by default, and it measures the record as "
                  + Bytes.exact(other.charged())
                  + "."));
    }
    if (topic.assumed() && stored > KafkaLimits.OLD_TOPIC_BYTES) {
      assumptions.add(
          new Assumption(
              "limit",
              "the broker's release",
              "A broker of a release up to 2.4 refuses it: its default limit is "
                  + Words.number(KafkaLimits.OLD_TOPIC_BYTES)
                  + ", and the batch takes "
                  + Bytes.exact(stored)
                  + "."));
    }
    return assumptions;
  }

  private static List<LimitChain.Gate> javaProducer(Optional<Long> request, long fieldBytes) {
    long estimate = KafkaLimits.producerEstimate(fieldBytes);
    return List.of(
        LimitChain.Gate.upTo(
            KafkaLimits.REQUEST.or(request),
            "producer",
            PRODUCER_MEASURE,
            estimate,
            "The producer throws a RecordTooLargeException, however well the value compresses."),
        LimitChain.Gate.upTo(
            KafkaLimits.BUFFER,
            "producer",
            PRODUCER_MEASURE,
            estimate,
            "The producer throws a RecordTooLargeException."));
  }

  private static LimitChain.Gate librdkafka(Optional<Long> limit, long keyAndValue) {
    return LimitChain.Gate.upTo(
        KafkaLimits.LIBRDKAFKA.or(limit),
        "producer",
        PRODUCER_MEASURE,
        keyAndValue + LIBRDKAFKA_OVERHEAD,
        "librdkafka answers \"Broker: Message size too large\", although no broker was asked.");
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
