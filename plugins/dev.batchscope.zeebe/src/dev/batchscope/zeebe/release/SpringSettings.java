package dev.batchscope.zeebe.release;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.batchscope.core.result.Configuration;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Writes settings in the two forms that a Spring Boot application reads. A part of a key in
 * brackets is a name from a log, and stays text.
 */
public final class SpringSettings {
  private static final Pattern PLAIN = Pattern.compile("[\\w.-]+");

  private final Map<List<String>, String> values = new LinkedHashMap<>();

  public SpringSettings put(String key, String value) {
    values.put(List.of(key.split("\\.", -1)), value);
    return this;
  }

  /** A setting below a map whose key is a name. */
  public SpringSettings put(String prefix, String name, String key, String value) {
    values.put(
        Stream.concat(Stream.of(prefix.split("\\.", -1)), Stream.of("[" + name + "]", key))
            .toList(),
        value);
    return this;
  }

  public Configuration of(String place) {
    return new Configuration(place, yaml(values.keySet(), 0), environment());
  }

  private String yaml(Collection<List<String>> keys, int depth) {
    return keys.stream()
        .collect(groupingBy(key -> key.get(depth), LinkedHashMap::new, Collectors.toList()))
        .entrySet()
        .stream()
        .map(
            branch ->
                "  ".repeat(depth)
                    + (PLAIN.matcher(branch.getKey()).matches()
                        ? branch.getKey()
                        : quoted(branch.getKey()))
                    + ":"
                    + (branch.getValue().get(0).size() == depth + 1
                        ? " " + values.get(branch.getValue().get(0)) + "\n"
                        : "\n" + yaml(branch.getValue(), depth + 1)))
        .collect(joining());
  }

  /**
   * The name of a variable cannot hold any text, so such keys go into the one variable that holds
   * JSON.
   */
  private String environment() {
    if (values.keySet().stream()
        .flatMap(List::stream)
        .allMatch(part -> PLAIN.matcher(part).matches())) {
      return values.entrySet().stream()
          .map(
              one ->
                  String.join("_", one.getKey()).replace("-", "").toUpperCase(Locale.ROOT)
                      + "="
                      + one.getValue()
                      + "\n")
          .collect(joining());
    }
    return values.entrySet().stream()
        .map(
            one ->
                quoted(
                        one.getKey().stream()
                            .map(part -> part.startsWith("[") ? part : "." + part)
                            .collect(joining())
                            .substring(1))
                    + ":"
                    + quoted(one.getValue()))
        .collect(joining(",", "SPRING_APPLICATION_JSON='{", "}'\n"));
  }

  /**
   * JSON and YAML both read these escapes, and what is left means nothing to a shell, to Compose or
   * to Helm.
   */
  private static String quoted(String text) {
    return text.chars()
        .mapToObj(
            sign ->
                sign < 0x80 && (Character.isLetterOrDigit(sign) || " _.:/@[]-".indexOf(sign) >= 0)
                    ? Character.toString(sign)
                    : String.format(Locale.ROOT, "\\u%04x", sign))
        .collect(joining("", "\"", "\""));
  }
}
