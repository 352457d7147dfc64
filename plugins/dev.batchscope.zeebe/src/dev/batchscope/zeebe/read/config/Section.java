package dev.batchscope.zeebe.read.config;

import dev.batchscope.core.Words;
import dev.batchscope.zeebe.config.Form;
import dev.batchscope.zeebe.config.SettingKey;
import dev.batchscope.zeebe.config.Statement;
import dev.batchscope.zeebe.release.KnownSetting;
import dev.batchscope.zeebe.release.Program;
import dev.batchscope.zeebe.release.ValueForm;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * The settings of one program in one file, while they are collected. Whatever is not a known
 * setting ends here.
 */
final class Section {
  /** A wrong value is shown only if it is a slip of the pen, such as 12MiB. */
  private static final Pattern SLIP = Pattern.compile("-?[\\d.,_]{1,20} ?[A-Za-z]{0,5}");

  private static final Pattern OPTION =
      Pattern.compile("(?<![\\w-])(-D|--)([\\w.-]{1,200})=[\"']?([^\\s\"']{1,200})");
  private static final Pattern OF_A_BROKER =
      Pattern.compile("zeebebroker|camunda(?:cluster|processing|dataprimary)");
  private static final int MAX_STATEMENTS = 10_000;

  private record Given(SettingKey key, String text, Form form, String profile, long line) {}

  private final List<Given> given = new ArrayList<>();
  private final Map<String, String> variables = new HashMap<>();
  private final Set<Program> addressed = EnumSet.noneOf(Program.class);
  private final Trees trees;
  private final String node;
  private Program program;

  Section(Trees trees, Program program, String node) {
    this.trees = trees;
    this.program = program;
    this.node = node;
  }

  Program program() {
    return program;
  }

  void put(String key, String text, Form form, long line) {
    put(key, text, form, "", line);
  }

  void put(String key, String text, Form form, String profile, long line) {
    String flat = SettingKey.flat(key);
    if (OF_A_BROKER.matcher(flat).lookingAt()) {
      addressed.add(Program.BROKER);
    }
    if (flat.startsWith("zeebegateway") && !flat.startsWith("zeebegatewayaddress")) {
      addressed.add(Program.GATEWAY);
    }
    String value = StringUtils.strip(text, " \t\r\n\"'");
    SettingKey.of(key)
        .filter(known -> !value.isEmpty() && !(form == Form.EFFECTIVE && known.isMiss()))
        .filter(
            known ->
                program != Program.OTHER || known.name().matches("zeebe\\.(broker|gateway)\\..*"))
        .ifPresent(
            known ->
                given.add(
                    new Given(known, safe(known.setting().form(), value), form, profile, line)));
    if (given.size() > MAX_STATEMENTS) {
      throw new TreeBuilder.TooLarge(
          "It gives more than "
              + Words.number(MAX_STATEMENTS)
              + " known settings, which is the limit.");
    }
  }

  static String safe(ValueForm form, String value) {
    boolean refers = value.length() < 200 && Placeholders.namesIn(value).findAny().isPresent();
    return form.accepts(value) || SLIP.matcher(value).matches() || refers
        ? value
        : Statement.HIDDEN;
  }

  /** A whole Spring document below a prefix. */
  void putAll(String prefix, Tree tree, Form form, String profile) {
    tree.flatten(prefix, (key, value) -> put(key, value.text(), form, profile, value.line()));
  }

  void variable(String name, String value, long line) {
    variables.put(SettingKey.flat(name), StringUtils.strip(value, " \t\r\n\"'"));
    switch (SettingKey.flat(name)) {
      case "springapplicationjson" -> {
        String json = StringUtils.strip(value, " '\t\r\n");
        // The document may lie elsewhere, in a secret or in another variable.
        if (!json.isEmpty() && !json.startsWith("$")) {
          putAll("", trees.json(StringUtils.strip(value, " '"), line - 1), Form.JSON, "");
        }
      }
      case "javaopts", "javatooloptions", "jdkjavaoptions", "javaoptions" -> options(value, line);
      case "zeebestandalonegateway" -> program = value.contains("true") ? Program.GATEWAY : program;
      case "image" -> {}
      default -> put(name, value, Form.ENVIRONMENT, line);
    }
  }

  /** In any of the three ways in which Kubernetes, Compose and Docker list them. */
  void variables(Tree environment) {
    environment.members().forEach((name, value) -> variable(name, value.text(), value.line()));
    for (Tree item : environment.items()) {
      Tree name = item.at("name");
      if (item.has("name")) {
        variable(
            name.text(),
            item.has("valueFrom") ? "${valueFrom}" : item.at("value").text(),
            name.line());
      } else if (item.text().contains("=")) {
        variable(
            StringUtils.substringBefore(item.text(), "=").strip(),
            StringUtils.substringAfter(item.text(), "="),
            item.line());
      } else {
        item.members().forEach((key, value) -> variable(key, value.text(), value.line()));
      }
    }
  }

  /** The {@code -D} options and the arguments of a command line. */
  void options(String text, long line) {
    OPTION
        .matcher(text)
        .results()
        .filter(option -> option.group(2).contains("."))
        .forEach(
            option ->
                put(
                    option.group(2),
                    option.group(3),
                    option.group(1).equals("-D") ? Form.SYSTEM_PROPERTY : Form.ARGUMENT,
                    line));
  }

  void options(Tree words) {
    Stream.concat(Stream.of(words), words.items().stream())
        .forEach(word -> options(word.text(), word.line()));
  }

  void image(Tree image) {
    put("image", image.text(), Form.FILE, image.line());
  }

  /** A profile settles what a name leaves open. */
  private Program settled() {
    List<String> profiles =
        given.stream()
            .filter(one -> one.key().setting() == KnownSetting.PROFILES)
            .flatMap(one -> Stream.of(StringUtils.split(one.text(), ", ")))
            .toList();
    return program == Program.OTHER
        ? program
        : profiles.contains("broker")
            ? Program.BROKER
            : profiles.contains("gateway") ? Program.GATEWAY : program;
  }

  /**
   * A file that names no program is for those to which its keys speak. One with keys for both
   * describes no standalone gateway.
   */
  Set<Program> programs() {
    return switch (settled()) {
      case OTHER -> Set.of();
      case UNKNOWN -> addressed.contains(Program.BROKER) ? Set.of(Program.BROKER) : addressed;
      case BROKER, GATEWAY -> Set.of(settled());
    };
  }

  Map<String, String> variables() {
    return variables;
  }

  /**
   * Any Spring application has an image, a profile and a size of uploads, which count only where it
   * is Zeebe.
   */
  Stream<Statement> statements() {
    Program own = settled();
    boolean isZeebe =
        !programs().isEmpty()
            || given.stream()
                .anyMatch(
                    one ->
                        one.key()
                            .name()
                            .matches("(?i)(zeebe|camunda|global|actuator|maxMessageSize).*"));
    String id =
        node.isEmpty()
            ? ""
            : given.stream()
                .filter(
                    one ->
                        one.key().setting() == KnownSetting.NODE_ID
                            && StringUtils.isNumeric(one.text())
                            && own != Program.GATEWAY)
                .map(Given::text)
                .findFirst()
                .orElse(node);
    return given.stream()
        .filter(one -> isZeebe)
        .map(
            one ->
                new Statement(
                    one.key(), resolved(one), one.form(), own, id, one.profile(), "", one.line()));
  }

  /** A default must wait, since another file may hold the variable. */
  private String resolved(Given one) {
    return Placeholders.namesIn(one.text()).allMatch(variables::containsKey)
        ? safe(
            one.key().setting().form(),
            Placeholders.resolve(one.text(), name -> Optional.ofNullable(variables.get(name))))
        : one.text();
  }
}
