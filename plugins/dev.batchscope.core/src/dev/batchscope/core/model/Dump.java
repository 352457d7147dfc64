package dev.batchscope.core.model;

/** A small document that a running system gave out about itself. */
public interface Dump {
  /** The file that it came from. */
  String name();

  /** The node that gave it out. Dumps do not say, so it comes from the file's name or the user. */
  String node();

  Dump onNode(String other);
}
