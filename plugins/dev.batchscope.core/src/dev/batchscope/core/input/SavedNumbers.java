package dev.batchscope.core.input;

import dev.batchscope.core.InputException;
import dev.batchscope.core.Times;
import java.math.BigDecimal;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Whole numbers and times, however the tools between a system and its user have written them. */
public final class SavedNumbers {
  private static final Pattern NUMBER =
      Pattern.compile("-?\\d{1,20}(\\.\\d{1,20})?([eE][+-]?\\d{1,2})?");
  private static final Pattern DOT_NET_DATE = Pattern.compile("/Date\\((\\d{1,15})\\)/");

  /** Epoch seconds from 2001 on. A time of these years tells its unit by its size. */
  private static final double FIRST_SECOND = 1e9;

  private static final int MAX_PLAIN_DIGITS = 18;

  private SavedNumbers() {}

  /** A whole number such as {@code 12}, {@code 12.0} or {@code 1.2E1}. */
  public static OptionalLong whole(String text) {
    if (isPlain(text)) {
      return OptionalLong.of(Long.parseLong(text));
    }
    try {
      return decimal(text)
          .map(number -> OptionalLong.of(number.longValueExact()))
          .orElse(OptionalLong.empty());
    } catch (ArithmeticException notWhole) {
      return OptionalLong.empty();
    }
  }

  /** Epoch milliseconds of an ISO time, or of epoch seconds down to nanoseconds. Otherwise -1. */
  public static long epochMillis(String text) {
    Optional<BigDecimal> number = decimal(text);
    if (number.isPresent()) {
      return Math.max(
          -1, number.get().movePointRight(shift(number.get().doubleValue())).longValue());
    }
    Matcher dotNet = DOT_NET_DATE.matcher(text);
    try {
      return Times.parse(
          dotNet.matches() ? dotNet.group(1) : text.replaceFirst("([+-]\\d\\d)(\\d\\d)$", "$1:$2"));
    } catch (InputException noTime) {
      return -1;
    }
  }

  public static long epochMillis(long number) {
    return shift((double) number) == 0 ? Math.max(-1, number) : epochMillis(Long.toString(number));
  }

  private static int shift(double time) {
    if (time >= FIRST_SECOND && time < 10 * FIRST_SECOND) {
      return 3;
    }
    return time >= 1e9 * FIRST_SECOND ? -6 : time >= 1e6 * FIRST_SECOND ? -3 : 0;
  }

  private static Optional<BigDecimal> decimal(String text) {
    if (isPlain(text)) {
      return Optional.of(BigDecimal.valueOf(Long.parseLong(text)));
    }
    return NUMBER.matcher(text).matches() ? Optional.of(new BigDecimal(text)) : Optional.empty();
  }

  /**
   * Nearly every number is a few digits, and the pattern would take longer than the rest of its
   * message.
   */
  private static boolean isPlain(String text) {
    int at = 0;
    while (at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9') {
      at++;
    }
    return at == text.length() && at > 0 && at <= MAX_PLAIN_DIGITS;
  }
}
