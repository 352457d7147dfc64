package dev.batchscope.ui.view;

/** What the navigation and the commands ask of a view. */
public interface Destination {
  /** It passes over a kind of place that it does not know. */
  default void go(Place place) {}

  /** Where Back would return to. */
  default Place place() {
    return Place.ANY;
  }

  /** Returns false when it has no filter. */
  default boolean focusFilter() {
    return false;
  }
}
