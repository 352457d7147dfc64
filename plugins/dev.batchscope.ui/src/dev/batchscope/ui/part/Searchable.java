package dev.batchscope.ui.part;

/** A view with a filter, which the Find command leads to. */
interface Searchable {
  void focusFilter();
}
