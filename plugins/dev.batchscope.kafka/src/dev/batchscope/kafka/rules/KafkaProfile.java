package dev.batchscope.kafka.rules;

import dev.batchscope.core.Bytes;
import dev.batchscope.core.model.Limit;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.result.TableOf;
import dev.batchscope.core.service.HeadroomAdvice;
import dev.batchscope.core.service.SystemProfile;
import dev.batchscope.kafka.model.KafkaPartition;
import dev.batchscope.kafka.model.StoredBatches;
import java.util.List;
import java.util.Optional;
import org.osgi.service.component.annotations.Component;

/** Kafka's advice and columns, for the rules and listings that serve every system. */
@Component
public final class KafkaProfile implements SystemProfile {
  @Override
  public String system() {
    return KafkaPartition.SYSTEM;
  }

  @Override
  public List<String> promisedLists() {
    return List.of("topics", "consumerGroups");
  }

  @Override
  public String remedyForResending(String noun) {
    return "Keep the "
        + noun
        + " outside Kafka and produce a reference to it, or produce it only when it has changed."
        + " If the application sends a record again after an error, leave that to the producer's own retries, and switch enable.idempotence on.";
  }

  @Override
  public Optional<HeadroomAdvice> headroomAdvice(Log log, long batch, Limit limit) {
    StoredBatches stored = StoredBatches.of(log);
    if (stored.areClusterMetadata()) {
      return Optional.of(
          new HeadroomAdvice(
              "The controller writes this log, and no topic setting changes its limit. Create or change fewer partitions in one request.",
              List.of()));
    }
    boolean divisible = log.batches().records(batch) > 1;
    return Optional.of(
        new HeadroomAdvice(
            (divisible
                    ? "The Java producer splits a refused batch of several records and sends it again, which costs time. Lower the producer's batch.size"
                    : "The largest batch is a single record, which no producer can split. Make its value smaller")
                + (stored.isCompressed(batch) ? "" : ", set compression.type")
                + ", or raise max.message.bytes together with the producer's max.request.size.",
            divisible
                ? List.of("chunk-bytes=" + Bytes.setting(Math.max(1, limit.bytes() / 2)))
                : List.of("codec=lz4,zstd")));
  }

  @Override
  public void describeBatches(Log log, TableOf<Long> columns, Limit limit) {
    StoredBatches stored = StoredBatches.of(log);
    columns
        .text("codec", "Codec", stored::codecName)
        .bytes("uncompressedBytes", "Uncompressed", stored::uncompressedBytes)
        .share("compressedShare", "Compressed to", stored::compressedShare)
        .position("producerId", "Producer", stored::producerId);
  }
}
