package dev.batchscope.zeebe.read.text;

import dev.batchscope.core.model.TextLog;
import java.time.DateTimeException;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/**
 * A time at some place in a line. It is parsed by hand, because a formatter would take most of the
 * time of reading a log.
 *
 * @param millis since the epoch, as if in UTC where no zone is named, or since midnight without a
 *     date
 * @param end where the text goes on
 */
record Stamp(long millis, TextLog.Clock clock, int end) {
  private static final long MINUTE = 60_000;
  private static final long DAY = 24 * 60 * MINUTE;
  private static final long ZONE_STEP = 15 * MINUTE;

  static @Nullable Stamp at(String text, int from) {
    boolean isDated = fits(text, from, "dddd-dd-dd");
    int at = isDated ? from + 11 : from;
    if (!fits(text, at, "dd:dd:dd") || (isDated && " T".indexOf(text.charAt(at - 1)) < 0)) {
      return null;
    }
    long millis =
        (60 * number(text, at, 2) + number(text, at + 3, 2)) * MINUTE
            + 1000L * number(text, at + 6, 2);
    at += 8;
    if (fits(text, at, ".d") || fits(text, at, ",d")) {
      for (int unit = 100; fits(text, ++at, "d"); unit /= 10) {
        millis += (long) unit * number(text, at, 1);
      }
    }
    if (!isDated) {
      return new Stamp(millis, TextLog.Clock.UNDATED, at);
    }
    try {
      long day =
          LocalDate.of(number(text, from, 4), number(text, from + 5, 2), number(text, from + 8, 2))
              .toEpochDay();
      return zoned(day * DAY + millis, text, at);
    } catch (DateTimeException noDate) {
      return null;
    }
  }

  private static Stamp zoned(long local, String text, int from) {
    if (fits(text, from, "Z")) {
      return new Stamp(local, TextLog.Clock.STATED, from + 1);
    }
    if (fits(text, from, " UTC")) {
      return new Stamp(local, TextLog.Clock.STATED, from + 4);
    }
    int at = fits(text, from, " ") ? from + 1 : from;
    int minutes = fits(text, at + 3, ":") ? at + 4 : at + 3;
    if (!(fits(text, at, "+dd") || fits(text, at, "-dd")) || !fits(text, minutes, "dd")) {
      return new Stamp(local, TextLog.Clock.ASSUMED, from);
    }
    long ahead = (60L * number(text, at + 1, 2) + number(text, minutes, 2)) * MINUTE;
    return new Stamp(
        text.charAt(at) == '+' ? local - ahead : local + ahead, TextLog.Clock.STATED, minutes + 2);
  }

  /** In the pattern, {@code d} is any digit. */
  private static boolean fits(String text, int from, String pattern) {
    if (from + pattern.length() > text.length()) {
      return false;
    }
    for (int at = 0; at < pattern.length(); at++) {
      char found = text.charAt(from + at);
      if (pattern.charAt(at) == 'd' ? found < '0' || found > '9' : found != pattern.charAt(at)) {
        return false;
      }
    }
    return true;
  }

  private static int number(String text, int from, int digits) {
    int value = 0;
    for (int at = from; at < from + digits; at++) {
      value = 10 * value + text.charAt(at) - '0';
    }
    return value;
  }

  static Stamp utc(long millis) {
    return new Stamp(millis, TextLog.Clock.STATED, 0);
  }

  /** A collector stamps a line within moments, so its time tells the zone of the program's own. */
  Stamp seenAt(@Nullable Stamp collected) {
    if (collected == null || clock == TextLog.Clock.STATED) {
      return this;
    }
    return clock == TextLog.Clock.UNDATED
        ? collected
        : new Stamp(
            millis - Math.round((double) (millis - collected.millis) / ZONE_STEP) * ZONE_STEP,
            TextLog.Clock.STATED,
            end);
  }
}
