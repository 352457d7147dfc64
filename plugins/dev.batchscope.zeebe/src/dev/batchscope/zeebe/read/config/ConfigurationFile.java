package dev.batchscope.zeebe.read.config;

import static java.util.stream.Collectors.toSet;

import dev.batchscope.core.InputException;
import dev.batchscope.zeebe.config.Form;
import dev.batchscope.zeebe.config.PodState;
import dev.batchscope.zeebe.config.SettingKey;
import dev.batchscope.zeebe.read.text.Wrappers;
import dev.batchscope.zeebe.release.Program;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.mutable.MutableObject;
import org.jspecify.annotations.Nullable;

/** Tells what kind of configuration a text is, and collects its sections. */
final class ConfigurationFile {
  private static final Pattern FENCE = Pattern.compile("(?ms)^```\\w*+\\h*+$(.*?)^```\\h*+$");
  private static final Pattern PROMPT = Pattern.compile("\\A\\s*+(?:\\$|PS [^>\\n]{0,200}>) .*");
  private static final Pattern YAML_KEY =
      Pattern.compile(
          "(?m)^\\h*+(?:- +name: |[\"']?[\\w.-]{1,200}[\"']?:(?:\\h*+$|\\h++[\\[{|&#]))|^(?:zeebe|camunda|ZEEBE|CAMUNDA)[\\w.-]{0,200}: ");
  private static final Pattern JSON_START =
      Pattern.compile("(?m)^\\h*+(?=\\{\\s*+\"|\\[\\s*+\\{\\s*+\")");
  private static final Pattern HISTORY =
      Pattern.compile("(?m)\\bdeployed\\s++camunda-platform-(\\d{1,3}\\.\\d{1,3}\\.\\d{1,3})");

  private static final Pattern LIMIT =
      Pattern.compile("(?im)^[^#!\\n]{0,200}?max[-_]?message[-_]?size\\h*+[=:]\\h*+[\"']?\\d");
  private static final Pattern OF_OTHERS =
      Pattern.compile("(?im)client|^\\h*+(?:kind|services):|^(?:rem |::|//)");

  private static final int MAX_BLOCKS = 100;

  final Trees trees = new Trees();
  final List<PodState> pods = new ArrayList<>();
  private final List<Section> sections = new ArrayList<>();
  private final String fileName;
  private final String node;
  private String chart = "";

  /** {@code node} is what the file's name suggests, for a dump that does not say. */
  ConfigurationFile(String fileName, String node) {
    this.fileName = fileName.toLowerCase(Locale.ROOT);
    this.node = node;
  }

  Section section(Program program, String ofNode) {
    var section = new Section(trees, program, ofNode);
    sections.add(section);
    return section;
  }

  /** Throws {@link InputException} for a text that is broken or too large. */
  Extract read(String saved) {
    String text = unpasted(saved);
    Matcher json = JSON_START.matcher(text);
    if (text.stripLeading().startsWith("REVISION")) {
      chart =
          HISTORY
              .matcher(text)
              .results()
              .map(row -> row.group(1))
              .reduce((earlier, later) -> later)
              .orElse("");
    } else if (DescribedPods.isIn(text) && text.contains("\nData\n====\n")) {
      new Manifests(this).readDescribedMap(text);
    } else if (DescribedPods.isIn(text)) {
      new DescribedPods(this).read(text);
    } else if (fileName.endsWith(".properties")) {
      AssignmentLists.readProperties(text, 0, section(Program.UNKNOWN, ""));
    } else if (json.find()
        && (text.substring(0, json.start()).isBlank() || text.startsWith("HTTP/"))) {
      document(
          trees.json(
              text.substring(json.end()),
              StringUtils.countMatches(text.substring(0, json.end()), '\n')),
          null);
    } else if (fileName.matches(".*\\.ya?ml(\\.txt)?")
        || (!fileName.matches(".*\\.(env|sh|ps1|bat|cmd|service)")
            && YAML_KEY.matcher(text).find())) {
      Section plain = section(Program.UNKNOWN, "");
      trees.yaml(text, 0).forEach(document -> document(document, plain));
    } else {
      AssignmentLists.readScript(text, section(Program.UNKNOWN, ""));
    }
    Extract extract = extract();
    refuseUnreadLimit(text, extract);
    return extract;
  }

  /**
   * A slip such as a missing space turns a setting into plain text. Manifests and clients have
   * other limits of that name.
   */
  private static void refuseUnreadLimit(String text, Extract extract) {
    Matcher limit = LIMIT.matcher(text);
    if (extract.statements().stream().noneMatch(one -> one.setting().isSizeLimit())
        && limit.find()
        && !OF_OTHERS.matcher(text).find()) {
      throw new InputException(
          "Line "
              + (StringUtils.countMatches(text.substring(0, limit.end()), '\n') + 1)
              + " names a size limit, but not so that it sets one. YAML needs a colon and a space after each key. Ask for the file itself, not for a paste of it.");
    }
  }

  /** Each block of code in Markdown, behind as many line ends as come before it. */
  static Stream<String> blocksIn(String saved) {
    String text = saved.replace("\r\n", "\n");
    return FENCE
        .matcher(text)
        .results()
        .limit(MAX_BLOCKS)
        .map(
            block ->
                "\n".repeat(StringUtils.countMatches(text.substring(0, block.start(1)), '\n'))
                    + block.group(1));
  }

  /** Takes off what a mail, a terminal or a ticket has added. Each line keeps its number. */
  private static String unpasted(String saved) {
    String text =
        PROMPT
            .matcher(
                Wrappers.plain(saved)
                    .replace("\r\n", "\n")
                    .replace('\r', '\n')
                    .replace("\ufeff", "")
                    .replace("\u200b", "")
                    .replaceAll("[\u201c\u201d]", "\""))
            .replaceFirst("");
    if (text.startsWith(">")
        && text.lines().allMatch(line -> line.isBlank() || line.startsWith(">"))) {
      return text.replaceAll("(?m)^(?:> ?){1,9}", "");
    }
    var code = new StringBuilder();
    int at = 0;
    for (Matcher fence = FENCE.matcher(text);
        text.contains("```") && fence.find();
        at = fence.end(1)) {
      code.append("\n".repeat(StringUtils.countMatches(text.substring(at, fence.start(1)), '\n')))
          .append(fence.group(1));
    }
    // A manifest may quote Markdown, but only within an indented text.
    return code.isEmpty() ? text : code.toString();
  }

  private void document(Tree root, @Nullable Section plain) {
    if (root.has("kind") || root.has("apiVersion")) {
      new Manifests(this).read(root);
    } else if (root.at("services") instanceof Tree.Members) {
      root.at("services").members().forEach(this::service);
    } else if (root.items().stream().anyMatch(item -> item.has("Config"))) {
      root.items().forEach(this::inspected);
    } else if (new ReportedSettings(this, node).read(root)) {
      return;
    } else if (HelmValues.are(root, fileName)) {
      new HelmValues(this).read(root);
    } else {
      Section section = plain == null ? section(Program.UNKNOWN, "") : plain;
      Stream.of(
              root.at("env"),
              root.at("environment"),
              root instanceof Tree.Items ? root : Tree.missing())
          .forEach(section::variables);
      spring(root, section);
    }
  }

  private void service(String name, Tree service) {
    container(
        name,
        service.at("image"),
        service.at("environment"),
        service.at("command"),
        service.at("entrypoint"));
  }

  private void inspected(Tree container) {
    Tree config = container.at("Config");
    container(
        StringUtils.stripStart(container.at("Name").text(), "/"),
        config.at("Image"),
        config.at("Env"),
        config.at("Cmd"),
        config.at("Entrypoint"));
  }

  private void container(String name, Tree image, Tree environment, Tree... commands) {
    Section section = section(programOf(image.text(), name), name);
    section.image(image);
    section.variables(environment);
    Stream.of(commands).forEach(section::options);
  }

  /**
   * Brokers and gateways share one image, so their names tell them apart. A worker may be named
   * after Zeebe too.
   */
  static Program programOf(String image, String... names) {
    String repository =
        StringUtils.substringBefore(StringUtils.substringAfterLast("/" + image, "/"), ":");
    if (repository.matches("zeebe|camunda")) {
      return Program.named(names) == Program.GATEWAY ? Program.GATEWAY : Program.BROKER;
    }
    return Program.named(repository) == Program.OTHER || Program.named(names) == Program.OTHER
        ? Program.OTHER
        : Program.UNKNOWN;
  }

  private static void spring(Tree document, Section section) {
    var profile = new MutableObject<>("");
    document.flatten(
        "",
        (key, value) -> {
          if (SettingKey.flat(key).matches("springconfigactivateonprofile|springprofiles")) {
            profile.setValue(
                value.text().matches("[\\w.,!&|() -]{1,100}") ? value.text() : "unknown");
          }
        });
    section.putAll("", document, Form.FILE, profile.get());
  }

  /** A file that another holds as a text or as a tree. */
  void embedded(String name, Tree content, Section section) {
    if (!(content instanceof Tree.Scalar)) {
      spring(content, section);
    } else if (name.endsWith(".properties")) {
      AssignmentLists.readProperties(content.text(), content.line(), section);
    } else if (name.matches(".*\\.ya?ml")
        && (section.program() == Program.BROKER
            || section.program() == Program.GATEWAY
            || SettingKey.mayLeadToOne(content.text()))) {
      trees.yaml(content.text(), content.line()).forEach(document -> spring(document, section));
    }
  }

  Extract extract() {
    Map<String, String> variables = new HashMap<>();
    sections.stream()
        .filter(section -> section.program() != Program.OTHER)
        .forEach(section -> variables.putAll(section.variables()));
    return new Extract(
        sections.stream().flatMap(Section::statements).distinct().toList(),
        sections.stream().flatMap(section -> section.programs().stream()).collect(toSet()),
        variables,
        List.copyOf(pods),
        chart);
  }
}
