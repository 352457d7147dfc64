package dev.batchscope.kafka.simulate;

import static java.util.stream.Collectors.joining;

import dev.batchscope.core.Words;
import dev.batchscope.core.result.Configuration;
import dev.batchscope.core.service.Arguments;
import dev.batchscope.kafka.model.KafkaLimits;
import dev.batchscope.replay.CommonSettings;
import dev.batchscope.replay.Prescription;
import dev.batchscope.replay.Run;
import dev.batchscope.replay.Setting;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Words a run's change for a customer. */
final class Prescriptions {
  private Prescriptions() {}

  static Optional<Prescription> of(Run run) {
    Arguments settings = run.settings();
    Map<String, String> producer = new LinkedHashMap<>();
    settings.get(Merging.LINGER).ifPresent(millis -> producer.put("linger.ms", millis.toString()));
    settings
        .get(Merging.BATCH_SIZE)
        .or(() -> settings.get(CommonSettings.CHUNK_BYTES))
        .ifPresent(bytes -> producer.put("batch.size", bytes.toString()));
    settings
        .get(KafkaSimulator.CODEC)
        .ifPresent(codec -> producer.put("compression.type", codec.label()));
    Optional<Long> limit = settings.get(CommonSettings.LIMIT);
    limit
        .filter(bytes -> bytes > KafkaLimits.REQUEST.bytes())
        .ifPresent(bytes -> producer.put(KafkaLimits.REQUEST.setting(), bytes.toString()));
    if (settings.has(CommonSettings.REFERENCES)
        || settings.has(CommonSettings.CHUNK_RECORDS)
        || (producer.isEmpty() && limit.isEmpty())) {
      return Optional.empty();
    }
    String advice =
        Stream.of(
                limit.map(
                    bytes ->
                        "Set "
                            + KafkaLimits.TOPIC.setting()
                            + "="
                            + bytes
                            + " on the topic '"
                            + run.log().channel()
                            + "'."),
                Optional.of(producer)
                    .filter(all -> !all.isEmpty())
                    .map(
                        all ->
                            "Set "
                                + all.entrySet().stream()
                                    .map(String::valueOf)
                                    .collect(joining(" and "))
                                + " in the producer."),
                settings
                    .get(Merging.LINGER)
                    .map(
                        millis ->
                            "That delays each record by up to "
                                + Words.duration((double) millis)
                                + ". The application must not wait for each acknowledgement."))
            .flatMap(Optional::stream)
            .collect(joining(" "));
    return Optional.of(
        new Prescription(
            Setting.Standing.SETTING,
            advice,
            Optional.of(producer).filter(all -> !all.isEmpty()).map(Prescriptions::forSpring)));
  }

  private static Configuration forSpring(Map<String, String> producer) {
    return new Configuration(
        "the producer, if it uses Spring Boot",
        producer.entrySet().stream()
            .map(one -> "        " + one.getKey() + ": " + one.getValue() + "\n")
            .collect(joining("", "spring:\n  kafka:\n    producer:\n      properties:\n", "")),
        producer.entrySet().stream()
            .map(
                one ->
                    "SPRING_KAFKA_PRODUCER_PROPERTIES_"
                        + one.getKey().toUpperCase(Locale.ROOT).replace('.', '_')
                        + "="
                        + one.getValue()
                        + "\n")
            .collect(joining()));
  }
}
