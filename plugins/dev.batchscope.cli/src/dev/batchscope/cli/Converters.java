package dev.batchscope.cli;

import dev.batchscope.core.Bytes;
import dev.batchscope.core.Times;
import dev.batchscope.core.browse.Range;
import dev.batchscope.core.service.Parameter;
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

  static final class Time implements ITypeConverter<Long> {
    @Override
    public Long convert(String text) {
      return Times.parse(text);
    }
  }
}
