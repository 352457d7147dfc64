package dev.batchscope.zeebe.read.text;

import dev.batchscope.core.model.Level;
import dev.batchscope.core.model.TextLog;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * Takes off what kubectl, Docker, container runtimes, syslog and log viewers put before each line.
 */
public final class Wrappers {
  static final int MAX_STREAMS = 1_000;

  private static final Pattern COLOUR = Pattern.compile("\\x1b\\[[\\d;?]{0,20}[A-Za-z]");
  private static final Pattern SYSLOG =
      Pattern.compile(
          "(?:[A-Z][a-z]{2} [ \\d]\\d [\\d:.]{8,15} )?(\\S{1,80}) [\\w./-]{1,80}\\[\\d{1,8}]: ?");
  private static final String LETTERS = "DIWEFC";
  private static final List<Level> LETTER_LEVELS =
      List.of(Level.DEBUG, Level.INFO, Level.WARN, Level.ERROR, Level.FATAL, Level.FATAL);
  private static final int MAX_NAME_CHARS = 200;

  /** A prefix of bare names is known only once a header has followed it. */
  private final Set<String> prefixes = new HashSet<>();

  Wrapped strip(String raw) {
    String line = plain(raw);
    String stream = "";
    int at = 0;
    while (at < line.length() && (line.charAt(at) == '\ufeff' || line.charAt(at) == 0)) {
      at++;
    }
    Level letter = null;
    if (line.startsWith("[pod/", at) && line.indexOf(']', at) > 0) {
      stream =
          StringUtils.substringBefore(
              line.substring(at + "[pod/".length(), line.indexOf(']', at)), "/");
      at = afterSpace(line, line.indexOf(']', at) + 1);
    } else if (isLetterAndTime(line, at)) {
      letter = LETTER_LEVELS.get(LETTERS.indexOf(line.charAt(at)));
      at += 2;
    } else {
      int end = prefixEnd(line, at);
      stream = end == at ? "" : streamIn(line.substring(at, end));
      at = end;
    }
    Stamp collected = Stamp.at(line, at);
    if (collected == null || collected.clock() != TextLog.Clock.STATED) {
      return new Wrapped(stream, null, null, line.substring(at), false);
    }
    at = afterSpace(line, collected.end());
    boolean isOfRuntime =
        (line.startsWith("stdout ", at) || line.startsWith("stderr ", at))
            && (line.startsWith("F", at + 7) || line.startsWith("P", at + 7));
    if (isOfRuntime) {
      return new Wrapped(
          stream,
          collected,
          null,
          line.substring(afterSpace(line, at + 8)),
          line.charAt(at + 7) == 'P');
    }
    int end = prefixEnd(line, at);
    return new Wrapped(
        end == at ? stream : streamIn(line.substring(at, end)),
        collected,
        letter,
        line.substring(end),
        false);
  }

  /**
   * Without a terminal's colours, and without the non-breaking spaces of a paste from a web page.
   */
  public static String plain(String line) {
    return (line.indexOf('\u001b') < 0 ? line : COLOUR.matcher(line).replaceAll(""))
        .replace('\u00a0', ' ');
  }

  private static boolean isLetterAndTime(String line, int at) {
    return line.startsWith(" ", at + 1)
        && LETTERS.indexOf(line.charAt(at)) >= 0
        && Stamp.at(line, at + 2) != null;
  }

  private static int afterSpace(String line, int at) {
    return line.startsWith(" ", at) || line.startsWith("\t", at) ? at + 1 : at;
  }

  private static String streamIn(String prefix) {
    Matcher syslog = SYSLOG.matcher(prefix);
    return prefix.contains("]:") && syslog.matches()
        ? syslog.group(1)
        : StringUtils.substringBefore(prefix, " ");
  }

  /**
   * Where the program's own text starts, behind the name of a service, or those of a pod and its
   * container.
   */
  private int prefixEnd(String line, int from) {
    if (from >= line.length() || !Character.isLetter(line.charAt(from))) {
      return from;
    }
    int first = nameEnd(line, from);
    int bar = first;
    while (line.startsWith(" ", bar)) {
      bar++;
    }
    if (bar > first && line.startsWith("|", bar)) {
      return afterSpace(line, bar + 1);
    }
    if (!line.startsWith(" ", first)) {
      return from;
    }
    if (line.contains("]:")) {
      Matcher syslog = SYSLOG.matcher(line).region(from, line.length());
      if (syslog.lookingAt()) {
        return syslog.end();
      }
    }
    for (int end : new int[] {first, nameEnd(line, first + 1)}) {
      if (line.startsWith(" ", end) && isPrefix(line, from, end + 1)) {
        return end + 1;
      }
    }
    return from;
  }

  private boolean isPrefix(String line, int from, int end) {
    if (!prefixes.isEmpty() && prefixes.contains(line.substring(from, end))) {
      return true;
    }
    Header header = Header.at(line, end);
    boolean leads =
        (header != null && header.stamp().clock() != TextLog.Clock.UNDATED)
            || line.startsWith("{\"severity\"", end);
    return leads && prefixes.size() < MAX_STREAMS && prefixes.add(line.substring(from, end));
  }

  private static int nameEnd(String line, int from) {
    int at = from;
    int limit = Math.min(line.length(), from + MAX_NAME_CHARS);
    while (at < limit
        && (Character.isLetterOrDigit(line.charAt(at)) || "-_./@".indexOf(line.charAt(at)) >= 0)) {
      at++;
    }
    return at;
  }
}
