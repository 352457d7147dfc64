package dev.batchscope.core;

import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.util.Locale;

/** Times as people type them. */
public final class Times {
  private static final DateTimeFormatter ISO =
      new DateTimeFormatterBuilder()
          .append(DateTimeFormatter.ISO_LOCAL_DATE)
          .optionalStart()
          .appendLiteral('T')
          .append(DateTimeFormatter.ISO_LOCAL_TIME)
          .optionalStart()
          .appendOffsetId()
          .optionalEnd()
          .optionalEnd()
          .parseDefaulting(ChronoField.HOUR_OF_DAY, 0)
          .parseDefaulting(ChronoField.OFFSET_SECONDS, 0)
          .toFormatter(Locale.ROOT)
          .withResolverStyle(ResolverStyle.STRICT);

  private Times() {}

  /** Epoch milliseconds, or an ISO date with an optional time and offset. UTC is the default. */
  public static long parse(String text) {
    try {
      return text.matches("\\d{12,15}")
          ? Long.parseLong(text)
          : OffsetDateTime.parse(text.strip().replace(' ', 'T'), ISO).toInstant().toEpochMilli();
    } catch (DateTimeParseException wrong) {
      throw new InputException(
          "'"
              + text
              + "' is not a time. Write it as 2026-07-10, 2026-07-10T07:05:13 (UTC), with an offset, or in epoch milliseconds.");
    }
  }
}
