package dev.batchscope.zeebe.read.config;

import static java.util.stream.Collectors.toSet;

import dev.batchscope.zeebe.config.Form;
import dev.batchscope.zeebe.release.Program;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Reads the settings that a node reports itself: through its actuator, or in its log when it
 * starts.
 */
record ReportedSettings(ConfigurationFile file, String node) {
  private static final String BROKER = "zeebe.broker";
  private static final String GATEWAY = "zeebe.gateway";
  private static final String IN_BYTES = "InBytes";

  /** Returns false for another document. */
  boolean read(Tree root) {
    if (root.has("contexts")) {
      configProps(root);
    } else if (!root.items().isEmpty()
        && root.items().stream().allMatch(item -> item.has("exporterId") && item.has("status"))) {
      Section section = file.section(Program.UNKNOWN, "");
      root.items()
          .forEach(
              item ->
                  section.put(
                      "actuator.exporters." + item.at("exporterId").text() + ".status",
                      item.at("status").text(),
                      Form.EFFECTIVE,
                      item.at("status").line()));
    } else if (root.members().values().stream()
        .anyMatch(
            partition -> partition.has("requestLimiter") || partition.has("writeRateLimit"))) {
      Section section = file.section(Program.BROKER, node);
      root.members().values().stream()
          .limit(1)
          .forEach(
              partition ->
                  section.putAll(
                      BROKER + ".flowControl.write",
                      partition.at("writeRateLimit"),
                      Form.EFFECTIVE,
                      ""));
    } else if (root.at("network").has("maxMessageSize" + IN_BYTES)) {
      startUp(root, true);
    } else {
      return false;
    }
    return true;
  }

  private void configProps(Tree root) {
    List<Tree> beans =
        root.at("contexts").members().values().stream()
            .flatMap(context -> context.at("beans").members().values().stream())
            .toList();
    Set<String> prefixes = beans.stream().map(bean -> bean.at("prefix").text()).collect(toSet());
    String own = prefixes.contains(BROKER) ? BROKER : GATEWAY;
    // Operate and the other programs have this endpoint too.
    if (Program.named(node) != Program.OTHER
        && (prefixes.contains(own) || prefixes.contains("camunda"))) {
      Section section =
          file.section(
              prefixes.contains(BROKER)
                  ? Program.BROKER
                  : prefixes.contains(GATEWAY) ? Program.GATEWAY : Program.UNKNOWN,
              node);
      beans.stream()
          .filter(
              bean ->
                  Set.of(own, "camunda", "spring.servlet.multipart")
                      .contains(bean.at("prefix").text()))
          .forEach(bean -> put(bean.at("prefix").text(), bean.at("properties"), section));
    }
  }

  void startUp(Tree dump, boolean isBroker) {
    put(
        isBroker ? BROKER : GATEWAY,
        dump,
        file.section(isBroker ? Program.BROKER : Program.GATEWAY, node));
  }

  /** A size is also printed rounded down, and a masked value tells nothing. */
  private static void put(String prefix, Tree tree, Section section) {
    Map<String, Tree.Scalar> values = new LinkedHashMap<>();
    tree.flatten(prefix, values::put);
    values.forEach(
        (key, value) -> {
          Tree.Scalar exact = values.getOrDefault(key + IN_BYTES, value);
          String name = key.replaceFirst("(?:InBytes|\\.bytes)$", "");
          if (!exact.text().startsWith("**") && (name.equals(key) || !values.containsKey(name))) {
            section.put(name, exact.text(), Form.EFFECTIVE, exact.line());
          }
        });
  }
}
