package dev.batchscope.kafka.read.cluster;

import dev.batchscope.core.model.Configured;
import dev.batchscope.core.model.Configured.Setting;
import dev.batchscope.core.model.Limit;
import dev.batchscope.core.model.Subject;
import dev.batchscope.core.model.Value;
import dev.batchscope.kafka.read.internal.TopicSetting;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The brokers' own settings: those in their files, and those that were changed while they ran. */
record BrokerConfiguration(ClusterSettings cluster) implements Configured {
  @Override
  public String name() {
    return "configuration of " + cluster.name();
  }

  @Override
  public Subject subject() {
    return cluster.subject();
  }

  @Override
  public List<String> files() {
    return Stream.concat(
            cluster.properties().stream().map(ServerProperties::file), dynamic().map(Setting::file))
        .distinct()
        .toList();
  }

  @Override
  public Optional<Limit> limit() {
    return Optional.of(cluster.atBrokers(TopicSetting.MAX_MESSAGE_BYTES).asLimit())
        .filter(limit -> !limit.assumed());
  }

  @Override
  public List<Setting> settings() {
    return Stream.concat(
            dynamic(),
            cluster.properties().stream()
                .flatMap(
                    file ->
                        settingsIn(
                            file.values(),
                            file.node(),
                            file.file(),
                            file.lines(),
                            Limit.Origin.CONFIGURATION)))
        .toList();
  }

  private Stream<Setting> dynamic() {
    return new TreeMap<>(cluster.metadata().dynamic())
        .entrySet().stream()
            .flatMap(
                node ->
                    settingsIn(
                        node.getValue(),
                        node.getKey(),
                        cluster.metadata().file(),
                        Map.of(),
                        Limit.Origin.METADATA));
  }

  private Stream<Setting> settingsIn(
      Map<String, String> values,
      String node,
      String file,
      Map<String, Long> lines,
      Limit.Origin origin) {
    return values.entrySet().stream()
        .flatMap(
            given ->
                TopicSetting.atBroker(given.getKey()).stream()
                    .map(
                        setting -> {
                          String text = given.getValue();
                          boolean isValid = setting.read(given.getKey(), text).isPresent();
                          ClusterSettings.InForce winner = cluster.atBroker(setting, node);
                          boolean wins =
                              isValid
                                  && winner.name().equals(given.getKey())
                                  && winner.origin() == origin;
                          return new Setting(
                              given.getKey(),
                              !isValid
                                  ? Value.nil()
                                  : text.matches("-?\\d{1,18}")
                                      ? new Value.Whole(Long.parseLong(text))
                                      : new Value.Text(text),
                              text,
                              node,
                              file,
                              lines.getOrDefault(given.getKey(), 0L),
                              origin == Limit.Origin.METADATA ? "dynamic setting" : "properties",
                              wins,
                              wins ? "in force" : isValid ? "overridden" : "invalid");
                        }));
  }
}
