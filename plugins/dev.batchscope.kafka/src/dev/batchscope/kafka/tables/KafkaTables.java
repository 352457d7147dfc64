package dev.batchscope.kafka.tables;

import static dev.batchscope.core.sql.ColumnSpec.key;
import static dev.batchscope.core.sql.ColumnSpec.number;
import static dev.batchscope.core.sql.ColumnSpec.place;
import static dev.batchscope.core.sql.ColumnSpec.text;
import static dev.batchscope.core.sql.ColumnSpec.time;

import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.model.Previews;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.TableOf;
import dev.batchscope.core.result.Unit;
import dev.batchscope.core.sql.SavedQuery;
import dev.batchscope.core.sql.TableProvider;
import dev.batchscope.core.sql.TableProvider.RecordColumn;
import dev.batchscope.core.sql.TableSpec;
import dev.batchscope.kafka.model.ConsumerGroup;
import dev.batchscope.kafka.model.KafkaCluster;
import dev.batchscope.kafka.model.KafkaPartition;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import org.osgi.service.component.annotations.Component;

/** Kafka's topics, keys and committed offsets, as SQL sees them. */
@Component
public final class KafkaTables implements TableProvider {
  private record Committed(ConsumerGroup group, ConsumerGroup.Position position) {}

  @Override
  public List<RecordColumn> recordColumns() {
    return List.of(
        new RecordColumn(KafkaPartition.SYSTEM, text("topic", "Kafka: its topic"), Log::owners),
        new RecordColumn(
            KafkaPartition.SYSTEM,
            text(
                    "record_key",
                    "Kafka: its key, in hex if that is no text. It is read from the input.")
                .lazy(),
            log ->
                row -> {
                  Value key = log.decode(row).get("recordKey");
                  return key instanceof Value.Binary bytes
                      ? "0x" + HexFormat.of().formatHex(bytes.toArray())
                      : key instanceof Value.Fields
                          ? Previews.of(key, Integer.MAX_VALUE)
                          : key.text();
                }));
  }

  @Override
  public List<TableSpec> tables(List<RecordColumn> recordColumns) {
    TableOf<Committed> cells =
        new TableOf<Committed>("", "")
            .text("consumer_group", "", one -> one.group().name())
            .text("topic", "", one -> one.position().topic())
            .position("partition", "", one -> one.position().partition())
            .position("committed", "", one -> one.position().committed())
            .time("time", "", one -> one.position().commitTime())
            .position(
                "high_watermark",
                "",
                one -> one.position().log().map(KafkaPartition::highWatermark).orElse(-1L))
            .wholeIfKnown("lag", "", Unit.COUNT, one -> one.position().lag())
            .wholeIfKnown("lost_records", "", Unit.COUNT, one -> one.position().lost())
            .count("members", "", one -> one.group().members());
    return List.of(
        new TableSpec.Scanned(
            "consumer_offsets",
            "The last commit of each Kafka group in each partition",
            List.of(
                text("consumer_group", "The group"),
                text("topic", "The topic"),
                place("partition", "The partition"),
                place("committed", "The offset that it reads next"),
                time("time", "When it committed"),
                place("high_watermark", "NULL where the partition is not among the inputs"),
                number("lag", "The high watermark minus the committed offset"),
                number("lost_records", "The offsets that were deleted before it read them"),
                number("members", "How many the group has")),
            scope ->
                TableSpec.Scan.of(
                    cells,
                    KafkaCluster.all(scope.opened(), scope.progress()).stream()
                        .flatMap(cluster -> cluster.groups().stream())
                        .flatMap(
                            group ->
                                group.positions().stream()
                                    .map(position -> new Committed(group, position)))
                        .toList())));
  }

  @Override
  public List<SavedQuery> queries(Optional<Case> opened) {
    return !opened.map(KafkaPartition::isIn).orElse(true)
        ? List.of()
        : List.of(
            new SavedQuery(
                "Which groups are behind, and where?",
                "SELECT consumer_group, topic, sum(lag) AS lag, sum(lost_records) AS lost, max(time) AS last_commit\nFROM consumer_offsets\nGROUP BY ALL\nORDER BY lag DESC"),
            new SavedQuery(
                "Which keys of a topic take the bytes?",
                "SELECT topic, record_key, count(*) AS records, sum(bytes) AS bytes\nFROM records\nWHERE NOT starts_with(topic, '__')\nGROUP BY ALL\nORDER BY bytes DESC\nLIMIT 50"));
  }
}
