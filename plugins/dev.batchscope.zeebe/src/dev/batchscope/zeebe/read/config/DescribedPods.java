package dev.batchscope.zeebe.read.config;

import dev.batchscope.zeebe.config.PodState;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;

/** Reads the output of {@code kubectl describe pod}, which looks like YAML and is not. */
final class DescribedPods {
  private static final Pattern START = Pattern.compile("\\A\\s*+Name:\\h++\\S++\\nNamespace:");
  private static final Pattern FIELD = Pattern.compile("( *+)([\\w. /-]{1,200}):\\h*+(.*+)");

  private final ConfigurationFile file;
  private final Map<String, Tree> facts = new HashMap<>();
  private final Map<String, Tree> environment = new LinkedHashMap<>();
  private String pod = "";
  private String chapter = "";
  private String container = "";
  private String heading = "";
  private String variable = "";

  DescribedPods(ConfigurationFile file) {
    this.file = file;
  }

  static boolean isIn(String text) {
    return START.matcher(text).lookingAt();
  }

  void read(String text) {
    long number = 0;
    for (String line : (Iterable<String>) text.lines()::iterator) {
      number++;
      Matcher field = FIELD.matcher(line);
      if (field.matches()) {
        take(
            field.group(1).length(),
            field.group(2),
            new Tree.Scalar(field.group(3).strip(), number));
      } else if (heading.equals("Environment") && line.length() < 10_000 && line.contains("-D")) {
        // A value of several lines goes on without its name.
        environment.computeIfPresent(
            variable,
            (name, start) ->
                new Tree.Scalar(
                    StringUtils.left(start.text(), 100_000) + " " + line.strip(), start.line()));
      }
    }
    endContainer();
  }

  private void take(int indent, String name, Tree.Scalar value) {
    if (indent <= 2) {
      endContainer();
    }
    if (indent == 0) {
      chapter = name;
      pod = name.equals("Name") && value.text().matches("[\\w.-]{1,253}") ? value.text() : pod;
    } else if (indent == 2) {
      container = chapter.equals("Containers") ? name : "";
    } else if (indent == 4) {
      heading = name;
      facts.put(name, value);
    } else if (heading.equals("Environment")) {
      variable = name;
      environment.put(
          name,
          value.text().matches("[<(].*") ? new Tree.Scalar("${valueFrom}", value.line()) : value);
    } else {
      facts.put(heading + " " + name, value);
    }
  }

  private void endContainer() {
    if (!container.isEmpty()) {
      Tree image = facts.getOrDefault("Image", Tree.missing());
      Section section =
          file.section(ConfigurationFile.programOf(image.text(), container, pod), pod);
      section.image(image);
      section.variables(new Tree.Members(environment));
      if (!section.programs().isEmpty()) {
        file.pods.add(
            new PodState(
                pod,
                NumberUtils.toLong(word("Restart Count")),
                word("State Reason"),
                word("Last State Reason"),
                ""));
      }
    }
    container = "";
    heading = "";
    facts.clear();
    environment.clear();
  }

  private String word(String fact) {
    String text = facts.getOrDefault(fact, Tree.missing()).text();
    return text.matches("\\w{1,40}") ? text : "";
  }
}
