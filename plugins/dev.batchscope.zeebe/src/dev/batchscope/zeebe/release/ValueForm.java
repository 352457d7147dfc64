package dev.batchscope.zeebe.release;

import dev.batchscope.core.model.Value;
import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.BooleanUtils;

/** How the value of a setting is written. */
public enum ValueForm {
  /** Spring reads these units as binary ones, and knows no others. */
  SIZE("(\\d{1,15}) ?(B|KB|MB|GB|TB)?", "a whole number with B, KB, MB or GB, such as 12MB"),
  COUNT("-?\\d{1,18}", "a whole number"),
  SHARE("[01]?\\.\\d{1,20}|[01]", "a share such as 0.97"),
  DURATION(
      "(?i)(\\d{1,12})(ns|us|ms|s|m|h|d)?|P[\\dDTHMS.]{2,30}",
      "a duration such as 500ms, 5m or PT5M"),
  FLAG("(?i)true|false|on|off|yes|no|1|0", "true or false"),
  WORDS("[\\w$./:@+-]{1,200}(?:, ?[\\w.-]{1,40}){0,50}", "a name");

  private final Pattern pattern;
  private final String description;

  ValueForm(String pattern, String description) {
    this.pattern = Pattern.compile(pattern);
    this.description = description;
  }

  public boolean accepts(String text) {
    return pattern.matcher(text).matches() && (this != SIZE || number(text).isPresent());
  }

  public String description() {
    return description;
  }

  /**
   * Bytes, a count, milliseconds, or 1 and 0 for a flag. It is empty for other forms, and for a
   * text that is not of this one.
   */
  public OptionalLong number(String text) {
    Matcher match = pattern.matcher(text);
    try {
      return !match.matches()
          ? OptionalLong.empty()
          : switch (this) {
            case SIZE ->
                OptionalLong.of(
                    Math.multiplyExact(
                        Long.parseLong(match.group(1)),
                        1L
                            << (10
                                * List.of("B", "KB", "MB", "GB", "TB")
                                    .indexOf(Objects.requireNonNullElse(match.group(2), "B")))));
            case COUNT -> OptionalLong.of(Long.parseLong(text));
            case DURATION ->
                OptionalLong.of(
                    (match.group(1) == null
                            ? Duration.parse(text)
                            : Duration.of(
                                Long.parseLong(match.group(1)),
                                unitOf(Objects.requireNonNullElse(match.group(2), "ms"))))
                        .toMillis());
            case FLAG -> OptionalLong.of(BooleanUtils.toBoolean(text) ? 1 : 0);
            case SHARE, WORDS -> OptionalLong.empty();
          };
    } catch (ArithmeticException | DateTimeParseException beyondAnyUse) {
      return OptionalLong.empty();
    }
  }

  private static ChronoUnit unitOf(String suffix) {
    return switch (suffix.toLowerCase(Locale.ROOT)) {
      case "ns" -> ChronoUnit.NANOS;
      case "us" -> ChronoUnit.MICROS;
      case "s" -> ChronoUnit.SECONDS;
      case "m" -> ChronoUnit.MINUTES;
      case "h" -> ChronoUnit.HOURS;
      case "d" -> ChronoUnit.DAYS;
      default -> ChronoUnit.MILLIS;
    };
  }

  /** The value as a report gives it. */
  public Value read(String text) {
    if (!accepts(text)) {
      return Value.nil();
    }
    return switch (this) {
      case SIZE, COUNT -> new Value.Whole(number(text).orElseThrow());
      case SHARE -> new Value.Decimal(Double.parseDouble(text));
      case FLAG -> new Value.Flag(BooleanUtils.toBoolean(text));
      case DURATION, WORDS -> new Value.Text(text);
    };
  }
}
