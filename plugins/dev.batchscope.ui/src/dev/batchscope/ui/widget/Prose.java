package dev.batchscope.ui.widget;

import static java.util.stream.Collectors.joining;

import dev.batchscope.core.Words;
import dev.batchscope.report.text.Paragraph;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.swt.graphics.ImageData;

/** Styled text with links, which is put together before a {@link ProseView} shows it. */
public final class Prose {
  /** How a run of text looks. */
  public enum Look {
    PLAIN,
    BOLD,
    QUIET,
    CODE,
    HEADING,
    TITLE
  }

  /** A stretch of the text. {@code picture} takes the place of its one character. */
  record Run(
      int start, int length, Look look, Optional<Runnable> link, Optional<ImageData> picture) {}

  private final StringBuilder text = new StringBuilder();
  private final List<Run> runs = new ArrayList<>();
  private final Map<String, Integer> anchors = new HashMap<>();

  /** Line breaks stay, and other control characters are spelled out. */
  public Prose add(String words, Look look) {
    return add(words, look, Optional.empty(), Optional.empty());
  }

  public Prose add(String words) {
    return add(words, Look.PLAIN);
  }

  public Prose link(String words, Runnable action) {
    return add(words, Look.PLAIN, Optional.of(action), Optional.empty());
  }

  public Prose picture(ImageData pixels) {
    return add("\uFFFC", Look.PLAIN, Optional.empty(), Optional.of(pixels));
  }

  private Prose add(String words, Look look, Optional<Runnable> link, Optional<ImageData> picture) {
    String shown =
        Stream.of(words.replace("\t", "  ").split("\r?\n", -1))
            .map(Words::printable)
            .collect(joining("\n"));
    if (!shown.isEmpty()) {
      runs.add(new Run(text.length(), shown.length(), look, link, picture));
      text.append(shown);
    }
    return this;
  }

  /** Starts a new line, unless one has just been started. */
  public Prose line() {
    return text.isEmpty() || text.charAt(text.length() - 1) == '\n' ? this : add("\n");
  }

  /** Leaves one empty line. */
  public Prose gap() {
    return line().text.length() < 2 || text.charAt(text.length() - 2) == '\n' ? this : add("\n");
  }

  public Prose paragraphs(List<Paragraph> paragraphs) {
    for (Paragraph paragraph : paragraphs) {
      (paragraph.label().isEmpty() ? line() : gap().add(paragraph.label() + ". ", Look.BOLD))
          .add(paragraph.text());
    }
    return this;
  }

  /** Names this place, so that a view can scroll to it. */
  public Prose anchor(String name) {
    anchors.putIfAbsent(name, text.length());
    return this;
  }

  String text() {
    return text.toString();
  }

  List<Run> runs() {
    return runs;
  }

  int placeOf(String anchor) {
    return anchors.getOrDefault(anchor, 0);
  }
}
