package dev.batchscope.zeebe.read.lines;

import dev.batchscope.zeebe.read.record.Keys;
import java.util.function.LongConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.CharUtils;
import org.apache.commons.lang3.math.NumberUtils;

/** What a message and its stack trace tell in any program's log. */
final class Traces {
  private static final String CAUSED_BY = "Caused by: ";
  private static final Pattern EXCEPTION =
      Pattern.compile("(?:[a-z]\\w{0,60}\\.){1,12}[A-Z][\\w$]{0,100}(?=:|\\s*+$|\\s*\\n)");
  private static final int SHAPE_CHARS = 160;
  private static final int KEYED_CHARS = 2_000;
  private static final int MAX_KEYS = 8;
  private static final int KEY_DIGITS = 16;

  private Traces() {}

  /** The class of the innermost exception, or nothing. */
  static String rootCause(String text) {
    int second = text.indexOf('\n');
    if (second < 0) {
      return "";
    }
    int cause = text.indexOf(CAUSED_BY, second);
    for (int next = cause; next >= 0; next = text.indexOf(CAUSED_BY, next + 1)) {
      cause = next;
    }
    int from = cause < 0 ? second : cause + CAUSED_BY.length();
    while (from < text.length() && text.charAt(from) <= ' ') {
      from++;
    }
    Matcher name = EXCEPTION.matcher(text).region(from, text.length());
    return name.lookingAt() ? name.group() : "";
  }

  /**
   * A hash of the words that a message starts with, up to what it quotes, and without those that
   * hold a digit.
   */
  static long shape(String text) {
    long shape = 0;
    long word = 0;
    boolean isFigure = false;
    for (int at = 0; at < Math.min(text.length(), SHAPE_CHARS); at++) {
      char next = text.charAt(at);
      if (next == '\n' || (shape != 0 && "'\"{[(:=".indexOf(next) >= 0)) {
        break;
      }
      if (next == ' ') {
        shape = isFigure ? shape : 1_000_003 * shape + word;
        word = 0;
        isFigure = false;
      } else {
        word = 31 * word + next;
        isFigure |= CharUtils.isAsciiNumeric(next);
      }
    }
    return isFigure ? shape : 1_000_003 * shape + word;
  }

  /** The numbers at the start of a message that have the form of a key. */
  static void keys(String text, LongConsumer each) {
    int end = Math.min(text.length(), KEYED_CHARS);
    // Any key covers one of these places, which spares a look at most characters.
    for (int at = KEY_DIGITS - 1, found = 0; at < end && found < MAX_KEYS; at += KEY_DIGITS) {
      if (CharUtils.isAsciiNumeric(text.charAt(at))) {
        int from = at;
        while (from > 0 && CharUtils.isAsciiNumeric(text.charAt(from - 1))) {
          from--;
        }
        while (at < text.length() && CharUtils.isAsciiNumeric(text.charAt(at))) {
          at++;
        }
        long key =
            at - from >= KEY_DIGITS && at - from <= 19
                ? NumberUtils.toLong(text.substring(from, at))
                : 0;
        if (Keys.partitionOf(key) > 0) {
          each.accept(key);
          found++;
        }
      }
    }
  }
}
