package dev.batchscope.zeebe.read.text;

import dev.batchscope.core.model.Level;
import dev.batchscope.core.model.Lines;
import dev.batchscope.core.model.TextLog;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One entry of an application log: a message with the lines that follow it. */
public final class Entry {
  private static final Pattern SPRING_BOOT =
      Pattern.compile("\\d{1,10} --- (?:\\[[^\\]\\n]{0,200}] ){1,3}([\\w.$]{1,200}) *+: ");
  private static final int MAX_LOGGER_CHARS = 200;

  private final String stream;
  private final Stamp stamp;
  private final Level level;
  private final String context;
  private String logger;
  private String text;
  private @Nullable StringBuilder joined;

  // The assembler fills these in.
  long from;
  long to;
  long line;
  int ordinal;
  int frames;
  boolean isOpen = true;

  Entry(String stream, Stamp stamp, Level level, String context, String logger, String text) {
    this.stream = stream;
    this.stamp = stamp;
    this.level = level;
    this.context = context;
    this.logger = logger;
    this.text = text;
  }

  void add(String more) {
    if (joined == null && text.isBlank()) {
      text = more;
    } else {
      joined = (joined == null ? new StringBuilder(text) : joined).append('\n').append(more);
    }
  }

  int length() {
    return joined == null ? text.length() : joined.length();
  }

  /** A text layout may put the logger on the second line, so it is taken off only now. */
  void finish() {
    text = (joined == null ? text : joined.toString()).strip();
    joined = null;
    if (!logger.isEmpty()) {
      return;
    }
    int space = text.indexOf(' ');
    if (space > 0
        && space <= MAX_LOGGER_CHARS
        && text.startsWith(" - ", space)
        && text.lastIndexOf('{', space) < 0) {
      logger = text.substring(0, space);
      text = text.substring(space + 3);
    } else if (space > 0 && text.startsWith(" --- ", space)) {
      Matcher spring = SPRING_BOOT.matcher(text);
      if (spring.lookingAt()) {
        logger = spring.group(1);
        text = text.substring(spring.end());
      }
    }
  }

  /** The pod or container that a collector names, or nothing. */
  public String stream() {
    return stream;
  }

  public long time() {
    return stamp.clock() == TextLog.Clock.UNDATED ? Lines.NO_TIME : stamp.millis();
  }

  public TextLog.Clock clock() {
    return stamp.clock();
  }

  public Level level() {
    return level;
  }

  /** The thread, the actor and the like. */
  public String context() {
    return context;
  }

  public String logger() {
    return logger;
  }

  /** The message and its stack trace. */
  public String text() {
    return text;
  }

  public long line() {
    return line;
  }

  public Address address() {
    return new Address(from, to, ordinal);
  }

  /** The bytes that hold an entry, and its place among the entries that start there too. */
  public record Address(long from, long to, int ordinal) {}
}
