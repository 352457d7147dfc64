package dev.batchscope.ui.widget;

import dev.batchscope.ui.support.WidgetHost;
import org.eclipse.swt.SWT;
import org.eclipse.swt.accessibility.ACC;
import org.eclipse.swt.accessibility.AccessibleListener;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.widgets.Canvas;

/** The rows of a widget that draws itself, as a screen reader or a test sees them. */
public interface DrawnRows {
  long count();

  /** Its cells between bars. It is empty while the row is being read. */
  String textOf(long place);

  /** The place of the selected row, or -1. */
  long selected();

  /** Scrolls to a row, and returns where it lies. */
  Rectangle bringIntoView(long place);

  /** Gives a canvas the behaviour of a list: focus, traversal, a theme and a voice. */
  static void attach(Canvas canvas, DrawnRows rows, WidgetHost host) {
    canvas.setData(rows);
    canvas.addListener(
        SWT.Traverse,
        event ->
            event.doit =
                event.detail == SWT.TRAVERSE_TAB_NEXT
                    || event.detail == SWT.TRAVERSE_TAB_PREVIOUS
                    || event.detail == SWT.TRAVERSE_PAGE_NEXT
                    || event.detail == SWT.TRAVERSE_PAGE_PREVIOUS);
    canvas.addListener(SWT.FocusIn, event -> canvas.redraw());
    canvas.addListener(SWT.FocusOut, event -> canvas.redraw());
    canvas
        .getAccessible()
        .addAccessibleListener(
            AccessibleListener.getNameAdapter(
                event ->
                    event.result =
                        rows.selected() < 0
                            ? ""
                            : rows.textOf(rows.selected()).replace("|", ", ")));
    Widgets.watch(canvas, host.themeChanged(), canvas::redraw);
  }

  /** Tells a screen reader that another row is selected. */
  static void announce(Canvas canvas) {
    canvas.getAccessible().sendEvent(ACC.EVENT_NAME_CHANGED, null);
  }
}
