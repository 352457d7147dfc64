package dev.batchscope.kafka.simulate;

import dev.batchscope.core.Bytes;
import dev.batchscope.core.InputException;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.service.Parameter;
import dev.batchscope.kafka.model.KafkaLimits;
import dev.batchscope.kafka.model.ValueFile;
import dev.batchscope.kafka.read.log.KafkaLog;
import dev.batchscope.kafka.read.segment.Codec;
import dev.batchscope.replay.Chunker;
import dev.batchscope.replay.CommonSettings;
import dev.batchscope.replay.Ladders;
import dev.batchscope.replay.Outcome;
import dev.batchscope.replay.Prescription;
import dev.batchscope.replay.Run;
import dev.batchscope.replay.Setting;
import dev.batchscope.replay.Simulator;
import dev.batchscope.replay.Tally;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Component;

/** Replays a Kafka partition with another limit, codec or batch size. */
@Component
public final class KafkaSimulator implements Simulator {
  static final Parameter<Codec> CODEC = Codec.parameter("Compress every batch with this codec.");

  @Override
  public boolean supports(Log log) {
    return log instanceof KafkaLog;
  }

  @Override
  public List<Setting> settings(Log log) {
    return List.of(
        new Setting(
            CommonSettings.LIMIT,
            Setting.Standing.SETTING,
            "This is the topic's max.message.bytes. The producer's max.request.size is taken to be raised with it.",
            true),
        new Setting(
            CODEC,
            Setting.Standing.SETTING,
            "This is the producer's compression.type. The codec runs at its default level.",
            true),
        new Setting(
            CommonSettings.CHUNK_BYTES,
            Setting.Standing.SETTING,
            "This is the producer's batch.size, which a real producer keeps only roughly. A record is never split.",
            true),
        new Setting(
                Merging.LINGER,
                Setting.Standing.SETTING,
                "This is the producer's linger.ms. It delays each record by up to that time.",
                true)
            .idleBecause("The batches of a producer lie further apart than that, or are full."),
        new Setting(
            Merging.BATCH_SIZE,
            Setting.Standing.SETTING,
            "This is the producer's batch.size, as the Java producer applies it while it fills a batch.",
            true),
        new Setting(
            CommonSettings.CHUNK_RECORDS,
            Setting.Standing.PROPOSAL,
            "No producer setting limits the number of records in a batch. The application would have to flush more often.",
            true),
        new Setting(
                CommonSettings.REFERENCES,
                Setting.Standing.PROPOSAL,
                "The application would keep a repeated value elsewhere, and send an 18-byte reference to it.",
                log.payloads().count() > 0)
            .idleBecause("No value is repeated."),
        CommonSettings.load(),
        CommonSettings.payloadScale("Every value grows, and compresses as well as before.", true));
  }

  @Override
  public void check(Run run) {
    if (Merging.isAskedFor(run.settings())
        && Chunker.of(run.settings()).maxBytes() < Long.MAX_VALUE) {
      throw new InputException(
          "chunk-bytes does not go with linger-ms or batch-size, since it stands for batch.size too. Use batch-size.");
    }
  }

  @Override
  public Optional<Prescription> prescribe(Run run) {
    return Prescriptions.of(run);
  }

  @Override
  public List<Simulator.Question> questions(Case opened, List<Log> logs) {
    return logs.isEmpty()
        ? List.of()
        : List.of(
            new Simulator.Question(
                "What would waiting and compressing in the producer save?",
                List.of(
                    "Linger 20 ms: linger-ms=20",
                    "Linger 100 ms: linger-ms=100",
                    "With zstd: linger-ms=100 codec=zstd")));
  }

  @Override
  public Simulator.Model model(Run unchanged) {
    Optional<byte[]> refused =
        unchanged.refusedPayload().map(file -> ValueFile.read(file).bytes().array());
    KafkaGauges.Largest accepted = KafkaGauges.Largest.in(unchanged.log(), unchanged.progress());
    return new Simulator.Model() {
      @Override
      public void observe(Tally tally) {
        replay(unchanged.asObserved(), tally);
      }

      @Override
      public void replay(Run run, Tally tally) {
        new Rebatching(run, new KafkaGauges(run, accepted, tally), tally)
            .run(refused.filter(unused -> run.refusedPayload().isPresent()));
      }

      @Override
      public boolean isThreadSafe() {
        return true;
      }

      @Override
      public List<List<String>> candidates(Outcome outcome) {
        return Stream.of(
                Ladders.halvedSizes(
                    CommonSettings.CHUNK_BYTES.name(), outcome.limitBytes(), 16 * Bytes.KIB),
                "codec=lz4,zstd",
                Ladders.megabytesAbove(
                    CommonSettings.LIMIT.name(), outcome.limitBytes(), KafkaLimits.BUFFER.bytes()),
                "references=true")
            .map(List::of)
            .toList();
      }
    };
  }

  @Override
  public boolean takesRefusedPayload() {
    return true;
  }
}
