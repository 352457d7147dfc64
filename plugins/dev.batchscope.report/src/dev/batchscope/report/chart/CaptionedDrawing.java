package dev.batchscope.report.chart;

import java.awt.Graphics2D;
import java.util.Optional;

/** A drawing with a line of text below it. */
record CaptionedDrawing(Drawing inner, String caption) implements Drawing {
  private static final int ROOM = 24;

  @Override
  public int height() {
    return inner.height() + ROOM;
  }

  @Override
  public Picture.Places paint(
      Graphics2D graphics, Palette palette, int width, int height, Optional<Picture.Span> zoom) {
    Picture.Places places = inner.paint(graphics, palette, width, height - ROOM, zoom);
    graphics.setFont(Fonts.SMALL);
    graphics.setPaint(palette.quietText());
    Labels.write(graphics, caption, Labels.MARGIN, height - 8.0, width - 2.0 * Labels.MARGIN);
    return places;
  }
}
