package dev.batchscope.kafka.segment;

import dev.batchscope.core.input.InputFile;
import java.util.Locale;
import java.util.regex.Pattern;

/** The broker names a segment for the offset at which it was begun. */
public final class SegmentNames {
  private static final Pattern NAME = Pattern.compile("\\d{20}\\.log");

  private SegmentNames() {}

  public static boolean isOne(InputFile file) {
    return NAME.matcher(file.fileName()).matches();
  }

  public static String of(long offset) {
    return String.format(Locale.ROOT, "%020d.log", offset);
  }
}
