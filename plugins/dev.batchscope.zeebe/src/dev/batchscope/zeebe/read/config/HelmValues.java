package dev.batchscope.zeebe.read.config;

import dev.batchscope.zeebe.config.Form;
import dev.batchscope.zeebe.release.KnownSetting;
import dev.batchscope.zeebe.release.Program;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Reads the values of Camunda's Helm chart, which may stand below the key of a parent chart. */
record HelmValues(ConfigurationFile file) {
  private static final Set<String> OWN_KEYS =
      Set.of(
          "env",
          "configuration",
          "extraConfiguration",
          "clusterSize",
          "partitionCount",
          "replicationFactor",
          "image",
          "pvcSize",
          "javaOpts",
          "resources");
  private static final Set<String> SERVERS =
      Set.of("zeebe", "orchestration", "core", "zeebeGateway", "zeebe-gateway");
  private static final int MAX_PARENTS = 2;

  /** The chart's own keys, with the settings that it makes of them. */
  private static final Map<String, KnownSetting> RENDERED =
      Map.of(
          "clusterSize",
          KnownSetting.CLUSTER_SIZE,
          "partitionCount",
          KnownSetting.PARTITIONS,
          "replicationFactor",
          KnownSetting.REPLICATION_FACTOR,
          "data.snapshotPeriod",
          KnownSetting.SNAPSHOT_PERIOD,
          "data.disk.freeSpace.processing",
          KnownSetting.FREE_FOR_PROCESSING,
          "data.disk.freeSpace.replication",
          KnownSetting.FREE_FOR_REPLICATION,
          "pvcSize",
          KnownSetting.VOLUME_SIZE,
          "logLevel",
          KnownSetting.LOG_LEVEL,
          "image.tag",
          KnownSetting.IMAGE);

  static boolean are(Tree root, String fileName) {
    return root.has("USER-SUPPLIED VALUES")
        || root.has("COMPUTED VALUES")
        || root.at("global", "config").has("requestBodySize")
        || charts(root, MAX_PARENTS)
            .anyMatch(
                chart ->
                    SERVERS.stream()
                        .map(chart::at)
                        .anyMatch(
                            server ->
                                !Collections.disjoint(server.members().keySet(), OWN_KEYS)
                                    || (fileName.contains("values")
                                        && !server.members().isEmpty()
                                        && chart.has("global"))));
  }

  private static Stream<Tree> charts(Tree tree, int parents) {
    return Stream.concat(
        Stream.of(tree),
        parents == 0
            ? Stream.empty()
            : tree.members().entrySet().stream()
                .filter(
                    member ->
                        !SERVERS.contains(member.getKey())
                            && Program.named(member.getKey()) != Program.OTHER)
                .flatMap(member -> charts(member.getValue(), parents - 1)));
  }

  void read(Tree root) {
    for (Tree chart : charts(root, MAX_PARENTS).toList()) {
      Tree upload = chart.at("global", "config", "requestBodySize");
      file.section(Program.UNKNOWN, "")
          .put(KnownSetting.UPLOAD_SIZE.oldestKey(), upload.text(), Form.CHART, upload.line());
      chart
          .members()
          .forEach(
              (name, values) -> {
                if (SERVERS.contains(name) && values instanceof Tree.Members) {
                  server(
                      name,
                      values,
                      file.section(
                          Program.named(name) == Program.GATEWAY ? Program.GATEWAY : Program.BROKER,
                          ""));
                } else if (Program.named(name) == Program.OTHER) {
                  file.section(Program.OTHER, "").variables(values.at("env"));
                }
              });
    }
  }

  private void server(String name, Tree values, Section section) {
    values
        .members()
        .forEach(
            (key, value) -> {
              switch (key) {
                case "env" -> section.variables(value);
                case "javaOpts", "command" -> section.options(value);
                case "configuration" -> file.embedded("application.yaml", value, section);
                // The benchmark's chart mounts this one into brokers and gateways.
                case "config" ->
                    file.embedded("application.yaml", value, file.section(Program.UNKNOWN, ""));
                case "extraConfiguration" -> {
                  value.members().forEach((own, content) -> file.embedded(own, content, section));
                  value
                      .items()
                      .forEach(
                          item ->
                              file.embedded(item.at("file").text(), item.at("content"), section));
                }
                default ->
                    value.flatten(
                        key,
                        (path, scalar) -> {
                          KnownSetting rendered = RENDERED.get(path);
                          section.put(
                              rendered == null ? name + "." + path : rendered.oldestKey(),
                              scalar.text(),
                              rendered == null ? Form.STRAY : Form.CHART,
                              scalar.line());
                        });
              }
            });
  }
}
