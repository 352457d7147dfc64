package dev.batchscope.ui.model;

/** Where the model leads the user, though it knows no view. */
public interface Guide {
  /** Shows the answer to a question. */
  void ask(Question question);

  /** Shows the whole of the problem that was last reported. */
  void showProblem();
}
