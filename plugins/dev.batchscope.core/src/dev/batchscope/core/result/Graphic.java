package dev.batchscope.core.result;

/** Something to be drawn, as plain values. */
public sealed interface Graphic permits Anatomy, BarChart, Chart, FlowChart, PanelChart, Treemap {
  /** That of the table which it illustrates, if there is one. */
  String id();

  String title();
}
