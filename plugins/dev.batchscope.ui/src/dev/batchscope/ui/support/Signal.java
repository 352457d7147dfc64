package dev.batchscope.ui.support;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Tells its listeners that something has changed. Use it on the UI thread only. */
public final class Signal {
  private final List<Runnable> listeners = new CopyOnWriteArrayList<>();

  public void add(Runnable listener) {
    listeners.add(listener);
  }

  public void remove(Runnable listener) {
    listeners.remove(listener);
  }

  public void fire() {
    // One listener may close the view of a later one.
    for (Runnable listener : listeners) {
      if (listeners.contains(listener)) {
        listener.run();
      }
    }
  }
}
