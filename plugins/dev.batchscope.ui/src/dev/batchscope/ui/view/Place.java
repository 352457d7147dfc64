package dev.batchscope.ui.view;

import dev.batchscope.core.result.Finding;
import dev.batchscope.core.result.Ref;
import dev.batchscope.ui.model.Question;

/** Where in a view the user is, or is to be led. A view may add kinds of its own. */
public interface Place {
  /** Wherever the view stands. */
  Place ANY = new At(Ref.NONE);

  record At(Ref ref) implements Place {}

  /** A text that was typed into the search box. */
  record Typed(String text) implements Place {}

  record Asked(Question question) implements Place {}

  record Suggested(Finding.WhatIf whatIf) implements Place {}

  /** A page of the manual, at a heading or at its start. */
  record Page(String name, String anchor) implements Place {}

  /** The description of the rules with an id. */
  record RulePage(String id) implements Place {}
}
