package dev.batchscope.ui.model;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Widget;

/** Tells widgets that something has changed. Use it on the UI thread only. */
public final class Signal {
  private final List<Runnable> listeners = new CopyOnWriteArrayList<>();

  /** Calls the listener now, and on every change while the widget lives. */
  public void watch(Widget owner, Runnable listener) {
    listeners.add(listener);
    owner.addListener(SWT.Dispose, event -> listeners.remove(listener));
    listener.run();
  }

  public void fire() {
    listeners.forEach(Runnable::run);
  }
}
