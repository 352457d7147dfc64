package dev.batchscope.zeebe.read.config;

import dev.batchscope.core.InputException;
import dev.batchscope.zeebe.config.Form;
import java.io.IOException;
import java.io.StringReader;
import java.util.List;
import java.util.Properties;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.ObjectUtils;

/**
 * Reads lines of {@code NAME=VALUE}: properties, files of variables, the output of {@code env}, and
 * scripts that set variables.
 */
final class AssignmentLists {
  private static final String VALUE = "(?:\"((?:[^\"\\\\]++|\\\\.)*+)\"|'([^']*+)'|";

  /** A whole line, as shells, PowerShell, cmd, a Dockerfile and systemd write it. */
  private static final Pattern LINE =
      Pattern.compile(
          "(?i)\\h*+(?:(?:export|set|env|declare -x|-) ++|\\$env:|Environment=)?\"?([A-Za-z_][\\w.-]{0,200})\\h*+=\\h*+"
              + VALUE
              + "(.*+))");

  /** One of several on a command line. */
  private static final Pattern WORD =
      Pattern.compile(
          "(?<![\\w.$-])((?:ZEEBE|CAMUNDA|SPRING|JAVA)_\\w{1,200})=" + VALUE + "([^\\s\"';]*+))");

  /** A variable that is set for one command. A slip such as {@code 12 MB} is none. */
  private static final Pattern BEFORE_COMMAND =
      Pattern.compile(
          "\\h*+(?:env )?(?:ZEEBE|CAMUNDA)_\\w{1,200}=[^\\s\"',]++\\h++(?:[\\w.$~{}-]*+/|(?:java|docker|exec|sh|bash|broker|gateway|camunda)\\b)");

  private static final Pattern COMMENT = Pattern.compile("(?i)\\h*+(?:#|rem |::|//)");

  private AssignmentLists() {}

  static void readScript(String text, Section section) {
    long number = 0;
    for (String line : (Iterable<String>) text.lines()::iterator) {
      number++;
      if (!line.contains("=") || COMMENT.matcher(line).lookingAt()) {
        continue;
      }
      Matcher whole = LINE.matcher(line);
      if (whole.lookingAt()
          && WORD.matcher(line).results().count() < 2
          && !BEFORE_COMMAND.matcher(line).lookingAt()) {
        String value = valueOf(whole).replaceFirst("\\h#.*|\\h\\\\$|;$", "");
        if (whole.group(1).contains(".")) {
          section.put(whole.group(1), value, Form.FILE, number);
        } else {
          section.variable(whole.group(1), value, number);
        }
      } else {
        for (MatchResult word : WORD.matcher(line).results().toList()) {
          section.variable(word.group(1), valueOf(word), number);
        }
        section.options(line, number);
      }
    }
  }

  private static String valueOf(MatchResult assignment) {
    return ObjectUtils.firstNonNull(assignment.group(2), assignment.group(3), assignment.group(4))
        .replace("\\\"", "\"");
  }

  /** Each entry is loaded by itself, because the library tells neither its line nor its order. */
  static void readProperties(String text, long linesBefore, Section section) {
    List<String> lines = text.lines().toList();
    for (int first = 0, last; first < lines.size(); first = last + 1) {
      last = first;
      while (last + 1 < lines.size()
          && lines.get(last).endsWith("\\")
          && !lines.get(first).matches("\\h*[#!].*")) {
        last++;
      }
      var entry = new Properties();
      try {
        entry.load(new StringReader(String.join("\n", lines.subList(first, last + 1))));
      } catch (IOException | IllegalArgumentException broken) {
        throw new InputException(
            "The property in line " + (linesBefore + first + 1) + " has a broken escape.");
      }
      for (String key : entry.stringPropertyNames()) {
        section.put(key, entry.getProperty(key), Form.FILE, linesBefore + first + 1);
      }
    }
  }
}
