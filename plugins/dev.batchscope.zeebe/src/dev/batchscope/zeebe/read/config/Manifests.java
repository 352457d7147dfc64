package dev.batchscope.zeebe.read.config;

import dev.batchscope.zeebe.release.Program;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * Reads Kubernetes objects: ConfigMaps, and whatever runs containers. A Secret is never looked
 * into.
 */
record Manifests(ConfigurationFile file) {
  private static final Pattern DESCRIBED_ENTRY =
      Pattern.compile("(?m)^([\\w.-]{1,253}):\\n----\\n|^BinaryData\\n====|^Events:|\\z");

  void read(Tree object) {
    String name = object.at("metadata", "name").text();
    String component = object.at("metadata", "labels", "app.kubernetes.io/component").text();
    object.at("items").items().forEach(this::read);
    switch (object.at("kind").text()) {
      case "ConfigMap" -> configMap(object, Program.named(component), name);
      case "Pod" -> containers(object.at("spec"), component, name, name);
      case "StatefulSet", "Deployment", "DaemonSet", "DeploymentConfig" ->
          containers(object.at("spec", "template", "spec"), component, name, "");
      case "HelmRelease" -> new HelmValues(file).read(object.at("spec", "values"));
      default -> {}
    }
  }

  /** {@code kubectl describe configmap} prints each entry below its underlined name. */
  void readDescribedMap(String text) {
    List<MatchResult> heads = DESCRIBED_ENTRY.matcher(text).results().toList();
    Section section = file.section(Program.UNKNOWN, "");
    long line = 0;
    for (int at = 0; at + 1 < heads.size(); at++) {
      MatchResult head = heads.get(at);
      line +=
          StringUtils.countMatches(
              text.substring(at == 0 ? 0 : heads.get(at - 1).end(), head.end()), '\n');
      if (head.group(1) != null) {
        entry(
            head.group(1),
            new Tree.Scalar(
                text.substring(head.end(), heads.get(at + 1).start()).stripTrailing(), line),
            section);
      }
    }
  }

  private void entry(String key, Tree content, Section section) {
    if (key.matches(".*\\.(ya?ml|properties)")) {
      file.embedded(key, content, section);
    } else if (!content.text().contains("\n")) {
      section.variable(key, content.text(), content.line());
    }
  }

  /** A ConfigMap that is only named after Zeebe may be mounted into brokers and gateways alike. */
  private void configMap(Tree map, Program labelled, String name) {
    Program named = Program.named(name);
    Section section =
        file.section(labelled != Program.UNKNOWN || named == Program.BROKER ? labelled : named, "");
    Tree version = map.at("metadata", "labels", "app.kubernetes.io/version");
    if (labelled == Program.BROKER || labelled == Program.GATEWAY) {
      section.image(version);
    }
    map.at("data").members().forEach((key, content) -> entry(key, content, section));
  }

  private void containers(Tree pod, String component, String name, String node) {
    for (Tree container : pod.at("containers").items()) {
      Section section =
          file.section(
              ConfigurationFile.programOf(
                  container.at("image").text(), component, container.at("name").text(), name),
              node);
      section.image(container.at("image"));
      section.variables(container.at("env"));
      section.options(container.at("command"));
      section.options(container.at("args"));
    }
  }
}
