package dev.batchscope.report.chart;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Line2D;
import java.awt.geom.Rectangle2D;
import org.jfree.chart.axis.ValueAxis;
import org.jfree.chart.plot.CrosshairState;
import org.jfree.chart.plot.PlotRenderingInfo;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.XYItemRendererState;
import org.jfree.chart.renderer.xy.XYLineAndShapeRenderer;
import org.jfree.data.xy.XYDataset;

/** Draws each point as a dot on a thin stem, which keeps a lone spike visible among thousands. */
final class StemRenderer extends XYLineAndShapeRenderer {
  private static final long serialVersionUID = 1L;

  private final Color stem;

  StemRenderer(Color color, int points) {
    super(false, true);
    double radius = points > 150 ? 1.8 : 3.2;
    stem = new Color(color.getRed(), color.getGreen(), color.getBlue(), points > 150 ? 60 : 130);
    setSeriesPaint(0, color);
    setSeriesShape(0, new Ellipse2D.Double(-radius, -radius, 2 * radius, 2 * radius));
    setDrawOutlines(false);
  }

  @Override
  public void drawItem(
      Graphics2D graphics,
      XYItemRendererState state,
      Rectangle2D area,
      PlotRenderingInfo info,
      XYPlot plot,
      ValueAxis across,
      ValueAxis down,
      XYDataset data,
      int series,
      int item,
      CrosshairState crosshair,
      int pass) {
    if (isLinePass(pass)) {
      double x = across.valueToJava2D(data.getXValue(series, item), area, plot.getDomainAxisEdge());
      graphics.setPaint(stem);
      graphics.setStroke(new BasicStroke(1.2f));
      graphics.draw(
          new Line2D.Double(
              x,
              area.getMaxY(),
              x,
              down.valueToJava2D(data.getYValue(series, item), area, plot.getRangeAxisEdge())));
    }
    super.drawItem(
        graphics, state, area, info, plot, across, down, data, series, item, crosshair, pass);
  }
}
