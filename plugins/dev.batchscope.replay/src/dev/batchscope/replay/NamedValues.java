package dev.batchscope.replay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.batchscope.core.InputException;
import dev.batchscope.core.service.Arguments;
import dev.batchscope.core.service.Parameter;
import java.net.URLDecoder;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A setting's values for some things of a log, written as {@code NAME:VALUE+NAME:VALUE}. A
 * character that designs use themselves is written in a name as in an address, such as {@code %2C}.
 */
public record NamedValues<T>(Map<String, T> byName) {
  private static final Pattern SPECIAL = Pattern.compile("[^\\p{L}\\p{N}_.:/@-]");

  /**
   * {@code noun} says what is named, such as {@code TYPE}. The value's parameter gives the rest.
   */
  public static <T> Parameter<NamedValues<T>> parameter(String noun, Parameter<T> value) {
    String label = noun + ":" + value.label();
    return Parameter.of(
        value.name(),
        label,
        value.description(),
        text -> {
          Map<String, T> values = new LinkedHashMap<>();
          for (String one : text.strip().split("\\+", -1)) {
            int colon = one.lastIndexOf(':');
            if (colon < 1) {
              throw new InputException("'" + one + "' is not written as " + label + ".");
            }
            if (values.put(
                    decode(one.substring(0, colon)), value.parser().apply(one.substring(colon + 1)))
                != null) {
              throw new InputException("'" + one.substring(0, colon) + "' is named twice.");
            }
          }
          return new NamedValues<>(values);
        });
  }

  /** A setting that takes names alone. */
  public static Parameter<List<String>> names(String name, String description) {
    return Parameter.of(
        name,
        "NAME",
        description,
        text ->
            Stream.of(text.strip().split("\\+", -1)).map(NamedValues::decode).distinct().toList());
  }

  private static String decode(String name) {
    try {
      return URLDecoder.decode(name, UTF_8);
    } catch (IllegalArgumentException stray) {
      throw new InputException("Write the percent sign in '" + name + "' as %25.");
    }
  }

  public static String encode(String name) {
    return SPECIAL
        .matcher(name)
        .replaceAll(
            sign ->
                HexFormat.of()
                    .withPrefix("%")
                    .withUpperCase()
                    .formatHex(sign.group().getBytes(UTF_8)));
  }

  /** One value of a setting, as its parameter reads it back. */
  public static <T> String write(
      List<T> things, Function<T, String> name, Function<T, String> value) {
    return things.stream()
        .map(one -> encode(name.apply(one)) + ":" + value.apply(one))
        .collect(joining("+"));
  }

  /** The values that a run gives, which are none when it leaves the setting alone. */
  public static <T> Map<String, T> in(Arguments settings, Parameter<NamedValues<T>> parameter) {
    return settings.get(parameter).map(NamedValues::byName).orElse(Map.of());
  }

  /** The names in any of a setting's values. */
  public static <T> Stream<String> namesIn(
      Arguments settings, Parameter<NamedValues<T>> parameter) {
    return settings.all(parameter).stream()
        .flatMap(values -> values.byName().keySet().stream())
        .distinct();
  }
}
