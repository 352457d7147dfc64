package dev.batchscope.report.chart;

import dev.batchscope.core.Bisection;
import dev.batchscope.core.Words;
import java.awt.Graphics2D;
import java.util.ArrayList;
import java.util.List;

/** Writes text into the room that there is for it, so that no label runs into another. */
final class Labels {
  static final int MARGIN = 12;
  static final int LINE = 16;
  private static final int MAX_NOTE_LINES = 3;

  private Labels() {}

  static int widthOf(Graphics2D graphics, String text) {
    return graphics.getFontMetrics().stringWidth(Words.printable(text));
  }

  /** What does not fit is cut short. */
  static void write(Graphics2D graphics, String text, double x, double baseline, double room) {
    String whole = Words.printable(text);
    long fitting =
        widthOf(graphics, whole) <= room
            ? whole.length()
            : Bisection.largest(
                    whole.length(),
                    length ->
                        length < 2
                            || widthOf(graphics, Words.shortened(whole, (int) length)) <= room)
                .orElse(0);
    if (fitting >= Math.min(2, whole.length()) && fitting > 0) {
      graphics.drawString(Words.shortened(whole, (int) fitting), (float) x, (float) baseline);
    }
  }

  /** Writes a title with its note below it, and returns the height that they take. */
  static int heading(Graphics2D graphics, Palette palette, String title, String note, int width) {
    if (title.isEmpty()) {
      return 2;
    }
    int room = width - 2 * MARGIN;
    graphics.setFont(Fonts.TITLE);
    graphics.setPaint(palette.text());
    write(graphics, title, MARGIN, 22, room);
    graphics.setFont(Fonts.SMALL);
    graphics.setPaint(palette.quietText());
    List<String> lines = new ArrayList<>();
    for (String word : note.isEmpty() ? new String[0] : note.split(" ", -1)) {
      int last = lines.size() - 1;
      if (last >= 0
          && (lines.size() == MAX_NOTE_LINES
              || widthOf(graphics, lines.get(last) + " " + word) <= room)) {
        lines.set(last, lines.get(last) + " " + word);
      } else {
        lines.add(word);
      }
    }
    for (int number = 0; number < lines.size(); number++) {
      write(graphics, lines.get(number), MARGIN, 40.0 + number * LINE, room);
    }
    return 32 + lines.size() * LINE;
  }
}
