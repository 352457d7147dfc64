package dev.batchscope.zeebe.read.text;

import dev.batchscope.core.model.Level;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The start of an entry in a text layout: a time, what stands in brackets, and a level.
 *
 * @param end where the logger and the message follow
 */
record Header(Stamp stamp, String context, Level level, int end) {
  /** A pattern may put a process id, a thread or a bar before the level. */
  private static final int MAX_BARE_WORDS = 4;

  private static final int MAX_CONTEXT_CHARS = 2_000;

  private static final Map<String, Level> LEVELS =
      Map.ofEntries(
          Map.entry("TRACE", Level.TRACE),
          Map.entry("DEBUG", Level.DEBUG),
          Map.entry("INFO", Level.INFO),
          Map.entry("NOTICE", Level.INFO),
          Map.entry("WARN", Level.WARN),
          Map.entry("WARNING", Level.WARN),
          Map.entry("ERROR", Level.ERROR),
          Map.entry("SEVERE", Level.ERROR),
          Map.entry("FATAL", Level.FATAL),
          Map.entry("CRITICAL", Level.FATAL),
          Map.entry("ALERT", Level.FATAL),
          Map.entry("EMERGENCY", Level.FATAL));

  private static final int LONGEST_LEVEL = 9;

  static @Nullable Level levelNamed(String word) {
    return LEVELS.get(word);
  }

  static @Nullable Stamp stampAt(String line, int from) {
    return Stamp.at(line, line.startsWith("[", from) ? from + 1 : from);
  }

  static @Nullable Header at(String line, int from) {
    Stamp stamp = stampAt(line, from);
    return stamp == null
        ? null
        : after(
            stamp,
            line,
            line.startsWith("]", stamp.end()) ? stamp.end() + 1 : stamp.end(),
            MAX_BARE_WORDS);
  }

  /** For a layout whose own time looks like a collector's, and was taken off as one. */
  static @Nullable Header after(Stamp stamp, String line) {
    return after(stamp, line, 0, 0);
  }

  private static @Nullable Header after(Stamp stamp, String line, int from, int mostWords) {
    int words = 0;
    int limit = Math.min(line.length(), from + MAX_CONTEXT_CHARS);
    for (int at = from; at < limit && words <= mostWords; ) {
      if (line.charAt(at) <= ' ') {
        at++;
        continue;
      }
      boolean inBrackets = line.charAt(at) == '[';
      int end = inBrackets ? bracketsEnd(line, at, limit) : wordEnd(line, at, limit);
      Level level =
          end - at > LONGEST_LEVEL + 2 || end - at < 4
              ? null
              : levelNamed(
                  inBrackets
                      ? line.substring(at + 1, end - 1).strip().toUpperCase(Locale.ROOT)
                      : line.substring(at, end));
      if (level != null) {
        return new Header(stamp, line.substring(from, at), level, end);
      }
      words += inBrackets ? 0 : 1;
      at = end;
    }
    return null;
  }

  private static int wordEnd(String line, int from, int limit) {
    int at = from + 1;
    while (at < limit && line.charAt(at) > ' ' && line.charAt(at) != ':') {
      at++;
    }
    return at;
  }

  private static int bracketsEnd(String line, int from, int limit) {
    int depth = 0;
    for (int at = from; at < limit; at++) {
      char next = line.charAt(at);
      if (next == '[') {
        depth++;
      } else if (next == ']' && --depth == 0) {
        return at + 1;
      }
    }
    return limit;
  }
}
