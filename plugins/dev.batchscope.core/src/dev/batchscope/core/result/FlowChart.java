package dev.batchscope.core.result;

import java.util.List;

/**
 * Boxes in columns, with lines from each column to the next, in one or more panels side by side.
 *
 * @param note how to read it, or empty
 */
public record FlowChart(String id, String title, String note, List<Panel> panels)
    implements Graphic {
  /** One arrangement, such as that before a change. */
  public record Panel(String title, boolean isFaulty, List<List<Box>> columns, List<Link> links) {}

  public record Box(String name, String detail) {}

  /** So many lines from a box of a column to a box of the next, each by its place from 0. */
  public record Link(int column, int from, int to, long lines) {}
}
