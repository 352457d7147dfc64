package dev.batchscope.zeebe.sample.process;

import dev.batchscope.zeebe.sample.broker.Step;

/** Something that a synthetic process does between its start and its end. */
public interface Activity {
  String id();

  /** Its {@code bpmnElementType}. */
  String type();

  /** Adds what follows {@code ELEMENT_ACTIVATING}, and sees to it that the element completes. */
  void activate(Element element, Step step);

  /** Adds what comes between {@code ELEMENT_COMPLETING} and {@code ELEMENT_COMPLETED}. */
  default void complete(Element element, Step step) {}
}
