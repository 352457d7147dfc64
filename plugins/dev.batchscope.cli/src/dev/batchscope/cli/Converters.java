package dev.batchscope.cli;

import dev.batchscope.core.Bytes;
import dev.batchscope.core.InputException;
import dev.batchscope.core.browse.Range;
import dev.batchscope.core.service.Parameter;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.util.Locale;
import picocli.CommandLine.ITypeConverter;

/** Reads option values that are more than a number or a word. */
final class Converters {
  private Converters() {}

  static final class Size implements ITypeConverter<Long> {
    @Override
    public Long convert(String text) {
      return Bytes.parse(text);
    }
  }

  static final class Count implements ITypeConverter<Long> {
    @Override
    public Long convert(String text) {
      return Parameter.wholeNumber(text, 1, Long.MAX_VALUE);
    }
  }

  static final class Positions implements ITypeConverter<Range> {
    @Override
    public Range convert(String text) {
      return Range.parse(text, end -> Parameter.wholeNumber(end, 0, Long.MAX_VALUE));
    }
  }

  /** Epoch milliseconds, or an ISO date with an optional time and offset. UTC is the default. */
  static final class Time implements ITypeConverter<Long> {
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

    @Override
    public Long convert(String text) {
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
}
