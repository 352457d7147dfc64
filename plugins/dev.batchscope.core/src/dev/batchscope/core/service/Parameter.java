package dev.batchscope.core.service;

import dev.batchscope.core.Bytes;
import dev.batchscope.core.InputException;
import dev.batchscope.core.Words;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A typed input of a query or a simulator, from which front ends build options and form fields.
 *
 * @param label a short placeholder for its value, such as {@code SIZE}
 * @param choices all the values it takes, or none when it takes many
 */
public record Parameter<T>(
    String name,
    String label,
    String description,
    Arity arity,
    List<String> choices,
    Function<String, T> parser) {

  /** How a parameter is given. */
  public enum Arity {
    OPTIONAL,
    LIST,
    /** Required, and given without a name on the command line. */
    OPERAND
  }

  public static Parameter<Long> size(String name, String description) {
    return of(name, "SIZE", description, Bytes::parse);
  }

  public static Parameter<Long> number(String name, String description, long least, long most) {
    return of(name, "N", description, text -> wholeNumber(text, least, most));
  }

  /** A time such as {@code 250us}, {@code 10ms}, {@code 30s} or {@code 1m}, in milliseconds. */
  public static Parameter<Double> duration(String name, String description, double leastMillis) {
    Map<String, Double> units =
        Map.of("us", 0.001, "ms", 1.0, "s", 1e3, "m", 6e4, "min", 6e4, "h", 3.6e6, "d", 8.64e7);
    return of(
        name,
        "TIME",
        description,
        text -> {
          Matcher match = Pattern.compile("(\\d{1,9}(?:\\.\\d+)?) ?([a-z]+)").matcher(text.strip());
          double millis =
              match.matches()
                  ? Double.parseDouble(match.group(1))
                      * units.getOrDefault(match.group(2), Double.NaN)
                  : Double.NaN;
          if (Double.isNaN(millis) || millis < leastMillis) {
            throw new InputException(
                "'"
                    + text
                    + "' is not a time"
                    + (leastMillis > 0 ? " from " + Words.duration(leastMillis) + " up" : "")
                    + ". Give it a unit: 250us, 10ms, 30s or 1m.");
          }
          return millis;
        });
  }

  public static Parameter<Boolean> flag(String name, String description) {
    return choice(name, description, List.of("false", "true")).map(Boolean::valueOf);
  }

  public static Parameter<String> choice(String name, String description, List<String> choices) {
    return new Parameter<>(
        name,
        choices.size() > 3 ? "NAME" : String.join("|", choices),
        description,
        Arity.OPTIONAL,
        choices,
        text ->
            choices.stream()
                .filter(text.strip()::equalsIgnoreCase)
                .findFirst()
                .orElseThrow(
                    () ->
                        new InputException(
                            "'" + text + "' is none of " + String.join(", ", choices) + ".")));
  }

  public static Parameter<Path> path(String name, String label, String description) {
    return of(name, label, description, Path::of);
  }

  public static <T> Parameter<T> of(
      String name, String label, String description, Function<String, T> parser) {
    return new Parameter<>(name, label, description, Arity.OPTIONAL, List.of(), parser);
  }

  public Parameter<T> as(Arity other) {
    return new Parameter<>(name, label, description, other, choices, parser);
  }

  public T parse(String text) {
    try {
      return parser.apply(text);
    } catch (InputException failure) {
      throw new InputException(name + ": " + failure.getMessage());
    }
  }

  public static long wholeNumber(String text, long least, long most) {
    if (text.strip().matches("-?\\d{1,18}")) {
      long number = Long.parseLong(text.strip());
      if (number >= least && number <= most) {
        return number;
      }
    }
    throw new InputException(
        "'"
            + text
            + "' is not a whole number from "
            + least
            + (most == Long.MAX_VALUE ? " up." : " to " + most + "."));
  }

  public <R> Parameter<R> map(Function<T, R> meaning) {
    return new Parameter<>(name, label, description, arity, choices, parser.andThen(meaning));
  }

  /** A number such as {@code 2}, {@code 0.5} or {@code 1.5x}. */
  public static Parameter<Double> factor(String name, String description, double most) {
    return of(
        name,
        "FACTOR",
        description,
        text -> {
          double factor =
              text.strip().matches("\\d{1,9}(\\.\\d{1,9})?x?")
                  ? Double.parseDouble(text.strip().replace("x", ""))
                  : 0;
          if (factor <= 0 || factor > most) {
            throw new InputException(
                "'"
                    + text
                    + "' is not a factor above 0 and up to "
                    + Words.number((long) most)
                    + ", such as 2 or 0.5.");
          }
          return factor;
        });
  }

  /** The same parameter, which also takes the word {@code off} for this value. */
  public Parameter<T> orOff(T unbounded) {
    return new Parameter<>(
        name,
        label,
        description,
        arity,
        choices,
        text -> text.strip().equalsIgnoreCase("off") ? unbounded : parser.apply(text));
  }

  /** A parameter that takes the choices of both. One without choices stays as it is. */
  Parameter<?> orChoicesOf(Parameter<?> other) {
    return choices.isEmpty() || choices.containsAll(other.choices)
        ? this
        : choice(
            name,
            description,
            Stream.concat(choices.stream(), other.choices.stream()).distinct().toList());
  }
}
