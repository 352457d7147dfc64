package dev.batchscope.kafka.read.log;

import dev.batchscope.core.Bytes;
import dev.batchscope.core.Words;
import dev.batchscope.core.index.Index;
import dev.batchscope.core.input.InputFile;
import dev.batchscope.core.model.Damage;
import dev.batchscope.core.model.DamageSearch;
import dev.batchscope.core.model.Fact;
import dev.batchscope.core.model.Limit;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.model.Origin;
import dev.batchscope.core.model.Subject;
import dev.batchscope.core.model.Terms;
import dev.batchscope.core.model.Value;
import dev.batchscope.kafka.read.internal.InternalTopic;
import dev.batchscope.kafka.read.internal.TopicSetting;
import dev.batchscope.kafka.read.segment.BatchHeader;
import dev.batchscope.kafka.read.segment.RecordCursor;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The log of one Kafka partition. */
public final class KafkaLog implements Log {
  public static final String SYSTEM = "kafka";

  /** The kind of subject that names a topic. */
  public static final String TOPIC = "topic";

  public static final Limit DEFAULT_LIMIT =
      new Limit(
          TopicSetting.MAX_MESSAGE_BYTES.key(),
          Long.parseLong(TopicSetting.MAX_MESSAGE_BYTES.byDefault()),
          Limit.Origin.DEFAULT,
          new Limit.Phrases(
              "takes",
              "The broker tests each batch as it is stored, after compression. The Java producer splits a refused batch of several records and sends the parts, so only a single record above the limit is sure to fail."));
  static final String VALUE = "value";

  private static final Limit METADATA_LIMIT = new Limit("KRaft's batch size", 8 * Bytes.MIB, true);

  /** Kafka and Kafka Streams write these topics themselves. */
  private static final Pattern INTERNAL = Pattern.compile("__.*|.*-(changelog|repartition)");

  /** What the copies of a partition have in common. */
  public record Identity(String topic, String lineage, Subject subject, Home home) {
    Optional<InternalTopic> internal() {
      return InternalTopic.named(topic);
    }

    Origin origin() {
      return INTERNAL.matcher(topic).matches() ? Origin.DERIVED : Origin.SENT;
    }
  }

  /**
   * Where a copy of a partition lies. An id that the files do not give is empty.
   *
   * @param isWhole whether it is the broker's own folder, so that what it lacks is really gone
   */
  public record Home(
      String clusterId, String node, String topicId, PartitionFiles.Place place, boolean isWhole) {
    static final Home UNKNOWN = new Home("", "", "", PartitionFiles.Place.ABANDONED, false);
  }

  /** A batch as it lies in a segment, with its records decompressed. */
  record StoredBatch(InputFile file, long fileOffset, BatchHeader header, ByteBuffer records) {}

  private final String name;
  private final Identity identity;
  private final Index index;
  private final List<InputFile> segments;
  private final Offsets offsets;

  private Limit limit = DEFAULT_LIMIT;

  /**
   * Records are mostly read in order, so a reader is used again. Nothing holds on to it, since a
   * broker has thousands of partitions.
   */
  private WeakReference<@Nullable BatchReader> latest = new WeakReference<>(null);

  KafkaLog(String name, Identity identity, Index index, List<InputFile> segments, Offsets offsets) {
    this.name = name;
    this.identity = identity;
    this.offsets = offsets;
    this.index = index;
    this.segments = segments;
  }

  /** The name under which the unread part of a segment is reported. */
  static String oldMessagesIn(String segment) {
    return segment + " (its old messages)";
  }

  Identity identity() {
    return identity;
  }

  public List<InputFile> segments() {
    return segments;
  }

  public Offsets offsets() {
    return offsets;
  }

  @Override
  public List<String> files() {
    return segments.stream()
        .map(InputFile::name)
        .flatMap(file -> Stream.of(file, oldMessagesIn(file)))
        .toList();
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public Index index() {
    return index;
  }

  @Override
  public String system() {
    return SYSTEM;
  }

  @Override
  public Subject subject() {
    return identity.subject();
  }

  @Override
  public String lineage() {
    return identity.lineage();
  }

  @Override
  public String channel() {
    return identity.topic();
  }

  @Override
  public LongFunction<String> owners() {
    return row -> identity.topic();
  }

  @Override
  public Limit defaultLimit() {
    return isMetadata() ? METADATA_LIMIT : limit;
  }

  /**
   * Gives the log its topic's limit. It is called while the case is being opened, when the metadata
   * has been read.
   */
  public void limitTo(Limit ofTopic) {
    limit = ofTopic;
  }

  public Home home() {
    return identity.home();
  }

  @Override
  public String noun() {
    return "partition";
  }

  /** Whether it is the log in which KRaft's controller keeps the cluster's metadata. */
  public boolean isMetadata() {
    return identity.topic().equals(InternalTopic.METADATA.topic());
  }

  @Override
  public boolean sizesExact() {
    return true;
  }

  @Override
  public DamageSearch damageSearch() {
    return DamageSearch.of(
        Damage.Type.TORN_TAIL,
        Damage.Type.CORRUPT_ENTRY,
        Damage.Type.LOG_GAP,
        Damage.Type.BEYOND_LIMIT);
  }

  @Override
  public Terms terms() {
    return new Terms("Offset", "Key", "Producer", "Size", true);
  }

  @Override
  public List<Fact> facts() {
    List<Fact> facts =
        new ArrayList<>(List.of(new Fact("Segments", Words.number(segments.size()))));
    if (offsets.deletedRecords() > 0) {
      facts.add(
          new Fact(
              "Log start offset",
              offsets.start()
                  + ", with "
                  + Words.count(offsets.deletedRecords(), "deleted record")
                  + " before it still on disk"));
    }
    if (offsets.repeatedRecords() > 0) {
      facts.add(
          new Fact(
              "Overlapping segments",
              Words.count(offsets.repeatedRecords(), "repeated record") + ", counted once"));
    }
    return facts;
  }

  @Override
  public synchronized byte[] bytesOf(long row) {
    return reader().bytesOf(row);
  }

  /** Gives the bytes of rows to one thread, without disturbing the batch that another is at. */
  public LongFunction<byte[]> ownReader() {
    return new BatchReader(index, segments)::bytesOf;
  }

  synchronized StoredBatch read(long batch) {
    return reader().read(batch);
  }

  private BatchReader reader() {
    BatchReader reader = latest.get();
    if (reader == null) {
      reader = new BatchReader(index, segments);
      latest = new WeakReference<>(reader);
    }
    return reader;
  }

  @Override
  public Optional<byte[]> carried(long row) {
    byte[] record = bytesOf(row);
    RecordCursor cursor = RecordCursor.on(record);
    return Optional.of(Arrays.copyOfRange(record, cursor.valueStart(), cursor.valueEnd()));
  }

  @Override
  public Value.Fields decode(long row) {
    RecordCursor record = RecordCursor.on(bytesOf(row));
    return internalAt(row).map(topic -> topic.describe(record)).orElseGet(record::describe);
  }

  @Override
  public byte[] maskedBytesOf(long row) {
    byte[] bytes = bytesOf(row);
    RecordCursor record = RecordCursor.on(bytes);
    if (internalAt(row).filter(topic -> topic.maySecretLieIn(topic.decode(record))).isPresent()) {
      Arrays.fill(bytes, record.valueStart(), record.valueEnd(), (byte) '*');
    }
    return bytes;
  }

  /** The topic whose rules decode a row, unless it is a user's record or a control record. */
  synchronized Optional<InternalTopic> internalAt(long row) {
    return identity.internal().filter(unused -> !reader().isControl(row));
  }

  @Override
  public boolean isInternal() {
    return channel().startsWith("__");
  }
}
