package dev.batchscope.report.chart;

import static java.util.stream.Collectors.joining;

import dev.batchscope.core.Bytes;
import dev.batchscope.core.Words;
import dev.batchscope.core.result.Treemap;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.geom.Rectangle2D;
import java.awt.geom.RoundRectangle2D;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Draws bytes as areas. A tile with parts has its name above them. */
record TreemapDrawing(Treemap map) implements Drawing {
  private static final int HEADER = 18;
  private static final int PADDING = 5;

  @Override
  public int height() {
    return 480;
  }

  @Override
  public Picture.Places paint(
      Graphics2D graphics, Palette palette, int width, int height, Optional<Picture.Span> zoom) {
    int top = Labels.heading(graphics, palette, map.title(), "", width);
    List<Picture.Spot> spots = new ArrayList<>();
    new Painter(graphics, palette, spots, map.tiles().stream().mapToLong(Treemap.Tile::bytes).sum())
        .draw(
            map.tiles(),
            new Rectangle2D.Double(
                Labels.MARGIN, top, width - 2.0 * Labels.MARGIN, height - top - 6.0));
    return new Picture.Places(spots, List.of());
  }

  private record Painter(
      Graphics2D graphics, Palette palette, List<Picture.Spot> spots, long total) {
    void draw(List<Treemap.Tile> tiles, Rectangle2D whole) {
      List<Treemap.Tile> filled = tiles.stream().filter(tile -> tile.bytes() > 0).toList();
      List<Rectangle2D> areas =
          Squarified.divide(whole, filled.stream().mapToDouble(Treemap.Tile::bytes).toArray());
      for (int place = 0; place < filled.size(); place++) {
        Treemap.Tile tile = filled.get(place);
        Rectangle2D area = areas.get(place);
        if (tile.parts().isEmpty()
            || area.getHeight() < 2 * HEADER
            || area.getWidth() < 2 * HEADER) {
          drawLeaf(tile, area);
        } else {
          graphics.setFont(Fonts.SMALL_BOLD);
          graphics.setPaint(palette.text());
          Labels.write(
              graphics,
              tile.label() + ", " + Bytes.rounded(tile.bytes()),
              area.getX() + 1,
              area.getY() + 13,
              area.getWidth() - PADDING);
          draw(
              tile.parts(),
              new Rectangle2D.Double(
                  area.getX(),
                  area.getY() + HEADER,
                  area.getWidth() - 3,
                  area.getHeight() - HEADER));
        }
        spots.add(
            new Picture.Spot(
                area,
                Stream.of(
                        Words.printable(tile.label()),
                        Bytes.exact(tile.bytes())
                            + ", "
                            + Words.percent((double) tile.bytes() / total),
                        Words.printable(tile.detail()))
                    .filter(line -> !line.isEmpty())
                    .collect(joining("\n")),
                tile.ref()));
      }
    }

    private void drawLeaf(Treemap.Tile tile, Rectangle2D area) {
      Color colour =
          tile.colour() == Treemap.GREY ? palette.framing() : palette.colorOf(tile.colour());
      double gap = Math.min(area.getWidth(), area.getHeight()) > 4 ? 1.5 : 0.3;
      graphics.setPaint(colour);
      graphics.fill(
          new RoundRectangle2D.Double(
              area.getX(), area.getY(), area.getWidth() - gap, area.getHeight() - gap, 4, 4));
      double room = area.getWidth() - 2 * PADDING;
      if (room > 30 && area.getHeight() > HEADER) {
        graphics.setPaint(Palette.inkOn(colour));
        graphics.setFont(Fonts.SMALL_BOLD);
        List<String> lines =
            wrapped(tile.label(), room, (int) (area.getHeight() - 4) / Labels.LINE - 1);
        for (int line = 0; line < lines.size(); line++) {
          Labels.write(
              graphics,
              lines.get(line),
              area.getX() + PADDING,
              area.getY() + 14 + line * Labels.LINE,
              room);
        }
        graphics.setFont(Fonts.SMALL);
        String size = Bytes.rounded(tile.bytes());
        if (area.getHeight() > 2 * HEADER && Labels.widthOf(graphics, size) <= room) {
          Labels.write(
              graphics,
              size,
              area.getX() + PADDING,
              area.getY() + 14 + lines.size() * Labels.LINE,
              room);
        }
      }
    }

    /** Long names differ at their ends, so they are broken where their words meet. */
    private List<String> wrapped(String name, double room, int maxLines) {
      List<String> lines = new ArrayList<>();
      for (String word : Words.shortened(name, 200).split("(?<=[_ ./-])", -1)) {
        int last = lines.size() - 1;
        if (last >= 0
            && (lines.size() >= maxLines
                || Labels.widthOf(graphics, lines.get(last) + word) <= room)) {
          lines.set(last, lines.get(last) + word);
        } else {
          lines.add(word);
        }
      }
      return lines;
    }
  }
}
