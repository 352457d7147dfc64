package dev.batchscope.core.result;

import java.util.List;

/** Bytes as areas. The tiles, and the parts of each, come with the largest first. */
public record Treemap(String id, String title, List<Tile> tiles) implements Graphic {
  /** The colour of what has none of its own. */
  public static final int GREY = -1;

  /**
   * One area.
   *
   * @param detail a further line for the pointer, or empty
   * @param colour numbers a series of the palette, or is {@link #GREY}
   * @param parts what it divides into, or none
   */
  public record Tile(
      String label, long bytes, String detail, int colour, Ref ref, List<Tile> parts) {}
}
