package dev.batchscope.kafka.read.internal;

import static dev.batchscope.support.Reports.assertMentions;
import static dev.batchscope.support.Reports.items;
import static dev.batchscope.support.Reports.onlyFinding;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.fasterxml.jackson.databind.JsonNode;
import dev.batchscope.core.model.Value;
import dev.batchscope.kafka.read.segment.BatchHeader;
import dev.batchscope.kafka.read.segment.RecordCursor;
import dev.batchscope.support.KafkaBroker;
import dev.batchscope.support.Product;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.metadata.ConfigRecord;
import org.apache.kafka.common.metadata.PartitionChangeRecord;
import org.apache.kafka.common.metadata.PartitionRecord;
import org.apache.kafka.common.metadata.TopicRecord;
import org.apache.kafka.common.protocol.ApiMessage;
import org.apache.kafka.common.protocol.MessageUtil;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.SimpleRecord;
import org.apache.kafka.common.utils.Utils;
import org.apache.kafka.coordinator.group.generated.ConsumerGroupMemberMetadataKey;
import org.apache.kafka.coordinator.group.generated.ConsumerGroupMemberMetadataValue;
import org.apache.kafka.coordinator.group.generated.ConsumerGroupMetadataKey;
import org.apache.kafka.coordinator.group.generated.ConsumerGroupMetadataValue;
import org.apache.kafka.coordinator.group.generated.GroupMetadataKey;
import org.apache.kafka.coordinator.group.generated.GroupMetadataValue;
import org.apache.kafka.coordinator.group.generated.OffsetCommitKey;
import org.apache.kafka.coordinator.group.generated.OffsetCommitValue;
import org.apache.kafka.coordinator.transaction.generated.TransactionLogKey;
import org.apache.kafka.coordinator.transaction.generated.TransactionLogValue;

/** Our decoders against what Kafka's own classes encode, in every version. */
class InternalRecordsTest {
  /** A record, and one of its fields with the value that it was given. */
  record Sample(InternalTopic topic, byte[] key, byte[] value, String field, Value expected) {
    InternalRecord decoded(byte[] otherValue) {
      ByteBuffer batch =
          MemoryRecords.withRecords(Compression.NONE, new SimpleRecord(0, key, otherValue))
              .buffer();
      return topic.decode(
          RecordCursor.on(Arrays.copyOfRange(batch.array(), BatchHeader.BYTES, batch.limit())));
    }
  }

  private static Sample sample(
      InternalTopic topic,
      ApiMessage key,
      ApiMessage value,
      int version,
      String field,
      Value expected) {
    return new Sample(
        topic,
        MessageUtil.toCoordinatorTypePrefixedBytes(key),
        MessageUtil.toVersionPrefixedBytes(
            (short) (version % (value.highestSupportedVersion() + 1)), value),
        field,
        expected);
  }

  private static Sample metadata(ApiMessage value, int version, String field, Value expected) {
    return new Sample(
        InternalTopic.METADATA,
        null,
        KafkaBroker.metadataValue(value, version % (value.highestSupportedVersion() + 1)),
        field,
        expected);
  }

  /** The field is the last that is read, so that any wrong step before it shows. */
  private static List<Sample> samples(String text, int number, int version) {
    var whole = new Value.Whole(number);
    var member =
        new GroupMetadataValue.MemberMetadata()
            .setMemberId(text)
            .setClientId(text)
            .setSessionTimeout(number)
            .setSubscription(new byte[3]);

    return List.of(
        sample(
            InternalTopic.OFFSETS,
            new OffsetCommitKey().setGroup(text),
            new OffsetCommitValue()
                .setMetadata(text)
                .setTopicId(Uuid.ONE_UUID)
                .setCommitTimestamp(number),
            version,
            "commitTimestamp",
            whole),
        sample(
            InternalTopic.OFFSETS,
            new GroupMetadataKey().setGroup(text),
            new GroupMetadataValue().setLeader(text).setMembers(List.of(member)),
            version,
            "sessionTimeoutMs",
            whole),
        sample(
            InternalTopic.OFFSETS,
            new ConsumerGroupMetadataKey().setGroupId(text),
            new ConsumerGroupMetadataValue().setEpoch(number).setMetadataHash(7),
            version,
            "epoch",
            whole),
        sample(
            InternalTopic.OFFSETS,
            new ConsumerGroupMemberMetadataKey().setGroupId(text),
            new ConsumerGroupMemberMetadataValue()
                .setSubscribedTopicNames(List.of(text, "b"))
                .setServerAssignor(text),
            version,
            "assignor",
            new Value.Text(text)),
        sample(
            InternalTopic.TRANSACTIONS,
            new TransactionLogKey().setTransactionalId(text),
            new TransactionLogValue()
                .setTransactionPartitions(
                    List.of(
                        new TransactionLogValue.PartitionsSchema()
                            .setTopic(text)
                            .setPartitionIds(List.of(1, 2))))
                .setTransactionStartTimestampMs(number),
            version,
            "startTimestamp",
            whole));
  }

  private static List<Sample> metadataSamples(String text, int number, int version) {
    var whole = new Value.Whole(number);
    return List.of(
        metadata(
            new TopicRecord().setName(text).setTopicId(KafkaBroker.idOf(text)),
            version,
            "topicId",
            new Value.Text(KafkaBroker.idOf(text).toString())),
        metadata(
            new PartitionRecord().setReplicas(List.of(1, 2, 3)).setPartitionEpoch(number),
            version,
            "partitionEpoch",
            whole),
        metadata(
            new PartitionChangeRecord().setIsr(List.of(4)).setLeader(number),
            version,
            "leader",
            whole),
        metadata(
            new ConfigRecord().setResourceName(text).setName("retention.ms").setValue(text),
            version,
            "value",
            new Value.Text(text)));
  }

  @Provide
  Arbitrary<Sample> records() {
    return Combinators.combine(
            Arbitraries.strings().withChars("aZ-é語 ").ofMaxLength(200),
            Arbitraries.integers().greaterOrEqual(0),
            Arbitraries.integers().between(0, 4))
        .as(
            (text, number, version) ->
                Stream.concat(
                        samples(text, number, version).stream(),
                        metadataSamples(text, number, version).stream())
                    .toList())
        .flatMap(Arbitraries::of);
  }

  @Property(seed = "20", tries = 400)
  void eachVersionGivesItsFields(@ForAll("records") Sample sample) {
    Value value = ((InternalRecord.Known) sample.decoded(sample.value())).value();
    assertEquals(
        sample.expected(),
        value.get("members").values().stream().findFirst().orElse(value).get(sample.field()));
  }

  @Property(seed = "20", tries = 400)
  void aRecordThatIsCutAnywhereIsNotTakenForWhole(
      @ForAll("records") Sample sample, @ForAll @IntRange(max = 999) int permille) {
    assertEquals(
        new InternalRecord.Cut(),
        sample.decoded(Arrays.copyOf(sample.value(), sample.value().length * permille / 1000)));
  }

  @Property(seed = "20", tries = 400)
  void aLaterVersionIsNamedAndNotRead(
      @ForAll("records") Sample sample, @ForAll @IntRange(min = 5, max = 127) int version) {
    byte[] later = sample.value().clone();
    later[sample.topic() == InternalTopic.METADATA ? 2 : 1] = (byte) version;
    assertMentions(
        ((InternalRecord.Unknown) sample.decoded(later)).what(), "version " + version + " of ");
  }

  @Property(seed = "20", tries = 2000)
  void noChangedByteCrashesADecoder(
      @ForAll("records") Sample sample,
      @ForAll @IntRange(max = 9999) int place,
      @ForAll byte other) {
    byte[] changed = sample.value().clone();
    changed[place % changed.length] = other;
    assertDoesNotThrow(() -> sample.decoded(changed));
  }

  @Property(seed = "20", tries = 15)
  void aBadRecordIsSaidAndCostsOnlyItself(@ForAll @IntRange(max = 7) int bad, @ForAll boolean isCut)
      throws IOException {
    var broker = new KafkaBroker();
    broker.topic("t").each(30, number -> KafkaBroker.record(0, "k", "v"));
    broker
        .offsets()
        .each(
            8,
            number -> {
              SimpleRecord sound = KafkaBroker.commit("g" + number % 4, "t", number);
              byte[] value = Utils.toArray(sound.value());
              value[1] = number == bad && !isCut ? 77 : value[1];
              return new SimpleRecord(
                  0,
                  Utils.toArray(sound.key()),
                  number == bad && isCut ? Arrays.copyOf(value, 9) : value);
            });
    JsonNode report = Product.json("analyze", broker.write());
    assertEquals(
        1,
        onlyFinding(report, isCut ? "corrupt-entry" : "unknown-version")
            .at("/figures/count")
            .asInt());
    assertEquals(
        IntStream.range(0, 4)
            .mapToObj(group -> 30 - (group + 4 == bad ? group : group + 4))
            .toList(),
        items(report.get("consumerGroups")).map(group -> group.get("lag").asInt()).toList());
  }
}
