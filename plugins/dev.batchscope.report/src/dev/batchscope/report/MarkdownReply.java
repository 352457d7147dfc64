package dev.batchscope.report;

import static java.util.stream.Collectors.joining;

import dev.batchscope.core.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A reply as Markdown for a ticket. Every text is escaped, so that a name from a log is never
 * markup or a link.
 */
final class MarkdownReply {
  /**
   * Signs that mean something anywhere, and those that do only beside some others or at the start.
   */
  private static final Pattern SIGN =
      Pattern.compile(
          "[\\\\`*\\[\\]~|#$@{}]|(?<![\\p{L}\\p{N}])_|_(?![\\p{L}\\p{N}])|:(?=//|[\\w+-]{1,40}:(?!\\d))|(?<=(?i:www))\\.|^[-+=]|(?<=^\\d{1,9})[.)](?= |$)");

  private MarkdownReply() {}

  static String of(Reply reply, boolean withPictures) {
    List<String> blocks =
        new ArrayList<>(
            List.of("# " + escaped(Words.printable(reply.title())), escaped(reply.glance())));
    reply.opening().forEach(line -> blocks.add(escaped(line)));
    for (Reply.Section section : reply.sections()) {
      blocks.add("## " + escaped(section.heading()));
      blocks.add(escaped(section.lead()));
      section.pictures().stream()
          .filter(unused -> withPictures)
          .map(Html::narrowPicture)
          .filter(picture -> !picture.png().isEmpty())
          .forEach(
              picture ->
                  blocks.add(
                      "!["
                          + escaped(picture.title())
                          + "](data:image/png;base64,"
                          + picture.png()
                          + ")"));
      section
          .paragraphs()
          .forEach(
              one ->
                  blocks.add(
                      (one.label().isEmpty() ? "" : "**" + one.label() + ".** ")
                          + escaped(one.text())));
      section
          .configuration()
          .ifPresent(
              settings ->
                  blocks.addAll(
                      List.of(
                          "In the application.yaml of " + escaped(settings.place()) + ":",
                          fenced("yaml", settings.yaml()),
                          "Or as environment variables:",
                          fenced("sh", settings.environment()))));
    }
    return blocks.stream().filter(block -> !block.isEmpty()).collect(joining("\n\n", "", "\n"));
  }

  private static String escaped(String text) {
    return SIGN.matcher(text.strip())
        .replaceAll("\\\\$0")
        .replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;");
  }

  private static String fenced(String language, String code) {
    String fence =
        Stream.iterate("```", ticks -> ticks + "`")
            .filter(ticks -> !code.contains(ticks))
            .findFirst()
            .orElseThrow();
    return fence + language + "\n" + code + fence;
  }
}
