package dev.batchscope.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.metadata.ConfigRecord;
import org.apache.kafka.common.metadata.NoOpRecord;
import org.apache.kafka.common.metadata.TopicRecord;
import org.apache.kafka.common.protocol.ApiMessage;
import org.apache.kafka.common.protocol.ByteBufferAccessor;
import org.apache.kafka.common.protocol.MessageUtil;
import org.apache.kafka.common.protocol.ObjectSerializationCache;
import org.apache.kafka.common.record.internal.ControlRecordType;
import org.apache.kafka.common.record.internal.EndTransactionMarker;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.SimpleRecord;
import org.apache.kafka.common.utils.Utils;
import org.apache.kafka.coordinator.group.generated.GroupMetadataKey;
import org.apache.kafka.coordinator.group.generated.GroupMetadataValue;
import org.apache.kafka.coordinator.group.generated.OffsetCommitKey;
import org.apache.kafka.coordinator.group.generated.OffsetCommitValue;
import org.apache.kafka.metadata.MetadataRecordSerde;
import org.apache.kafka.server.common.ApiMessageAndVersion;
import org.jspecify.annotations.Nullable;

/**
 * A synthetic log directory, in which Kafka's own classes have encoded every batch and internal
 * record.
 */
public final class KafkaBroker {
  public static final long NOW = 1_767_225_600_000L;
  public static final long MINUTE = 60_000;
  public static final long HOUR = 60 * MINUTE;
  public static final long DAY = 24 * HOUR;

  private final Map<String, byte[]> files = new LinkedHashMap<>();
  private final Map<String, Partition> partitions = new LinkedHashMap<>();

  /** A partition that is being written. */
  public final class Partition {
    private final String name;
    private long base;
    private long next;

    private Partition(String name) {
      this.name = name;
    }

    public Partition batch(SimpleRecord... records) {
      return append(MemoryRecords.withRecords(next, Compression.NONE, records), records.length);
    }

    /** One batch for each record. */
    public Partition each(int count, IntFunction<SimpleRecord> record) {
      IntStream.range(0, count).forEach(number -> batch(record.apply(number)));
      return this;
    }

    public Partition from(long producer, SimpleRecord... records) {
      return append(
          MemoryRecords.withIdempotentRecords(
              next, Compression.NONE, producer, (short) 0, 0, 0, records),
          records.length);
    }

    public Partition inTransaction(long producer, SimpleRecord... records) {
      return append(
          MemoryRecords.withTransactionalRecords(
              next, Compression.NONE, producer, (short) 0, 0, 0, records),
          records.length);
    }

    public Partition end(long producer, boolean commits, long time) {
      return append(
          MemoryRecords.withEndTransactionMarker(
              next,
              time,
              0,
              producer,
              (short) 0,
              new EndTransactionMarker(
                  commits ? ControlRecordType.COMMIT : ControlRecordType.ABORT, 0)),
          1);
    }

    public Partition roll() {
      return startAt(next);
    }

    public Partition startAt(long offset) {
      base = offset;
      next = offset;
      return this;
    }

    private Partition append(MemoryRecords batch, int count) {
      files.merge(
          name + "/" + KafkaSegments.name(base, "log"),
          Utils.toArray(batch.buffer()),
          ArrayUtils::addAll);
      files.put(name + "/" + KafkaSegments.name(base, "index"), new byte[0]);
      next += count;
      return this;
    }
  }

  public static SimpleRecord record(long age, @Nullable String key, String value) {
    return new SimpleRecord(
        NOW - age, key == null ? null : key.getBytes(UTF_8), value.getBytes(UTF_8));
  }

  public static Uuid idOf(String topic) {
    return new Uuid(7, topic.hashCode());
  }

  public static byte[] metadataValue(ApiMessage message, int version) {
    var framed = new ApiMessageAndVersion(message, (short) version);
    var cache = new ObjectSerializationCache();
    ByteBuffer bytes = ByteBuffer.allocate(MetadataRecordSerde.INSTANCE.recordSize(framed, cache));
    MetadataRecordSerde.INSTANCE.write(framed, cache, new ByteBufferAccessor(bytes));
    return bytes.array();
  }

  public static SimpleRecord coordinated(long age, ApiMessage key, @Nullable ApiMessage value) {
    return new SimpleRecord(
        NOW - age,
        MessageUtil.toCoordinatorTypePrefixedBytes(key),
        value == null
            ? null
            : MessageUtil.toVersionPrefixedBytes(value.highestSupportedVersion(), value));
  }

  public static SimpleRecord commit(String group, String topic, long offset) {
    return coordinated(
        0,
        new OffsetCommitKey().setGroup(group).setTopic(topic),
        new OffsetCommitValue().setOffset(offset).setCommitTimestamp(NOW));
  }

  /** A completed rebalance. Each member is {@code CLIENT/MEMBER}. */
  public static SimpleRecord generation(long age, String group, int generation, String... members) {
    return coordinated(
        age,
        new GroupMetadataKey().setGroup(group),
        new GroupMetadataValue()
            .setProtocolType("consumer")
            .setGeneration(generation)
            .setMembers(
                Stream.of(members)
                    .map(
                        member ->
                            new GroupMetadataValue.MemberMetadata()
                                .setMemberId(member)
                                .setClientId(member.split("/", 2)[0])
                                .setRebalanceTimeout(300_000))
                    .toList()));
  }

  public Partition partition(String name) {
    return partitions.computeIfAbsent(name, Partition::new);
  }

  public Partition offsets() {
    return partition("__consumer_offsets-0");
  }

  public KafkaBroker metadata(ApiMessage... messages) {
    Stream.of(messages)
        .forEach(
            message ->
                partition("__cluster_metadata-0")
                    .batch(
                        new SimpleRecord(
                            NOW, null, metadataValue(message, message.highestSupportedVersion()))));
    return this;
  }

  public KafkaBroker config(int resourceType, String resource, String setting) {
    String[] sides = setting.split("=", 2);
    return metadata(
        new ConfigRecord()
            .setResourceType((byte) resourceType)
            .setResourceName(resource)
            .setName(sides[0])
            .setValue(sides.length == 1 ? null : sides[1]));
  }

  /** Creates a topic with some overrides, and gives its first partition. */
  public Partition topic(String name, String... overrides) {
    metadata(new TopicRecord().setName(name).setTopicId(idOf(name)), new NoOpRecord());
    Stream.of(overrides).forEach(setting -> config(2, name, setting));
    return partition(name + "-0");
  }

  public KafkaBroker file(String name, String text) {
    files.put(name, text.getBytes(UTF_8));
    return this;
  }

  public KafkaBroker properties(String... lines) {
    return file("server.properties", "log.dirs=/data\n" + String.join("\n", lines) + "\n");
  }

  public Path write() throws IOException {
    return Packs.folder(files);
  }

  /** A broker with one topic and all its settings, which {@code fill} writes to. */
  public static Path with(Consumer<Partition> fill, String... overrides) throws IOException {
    var broker = new KafkaBroker().properties();
    fill.accept(broker.topic("t", overrides));
    return broker.write();
  }

  /** The same partition by itself. */
  public static Path alone(Consumer<Partition> fill) throws IOException {
    var broker = new KafkaBroker();
    fill.accept(broker.partition("t-0"));
    return broker.write();
  }

  /** A broker's configuration, and no partition. */
  public static Path withoutLogs() throws IOException {
    return new KafkaBroker().properties().write();
  }
}
