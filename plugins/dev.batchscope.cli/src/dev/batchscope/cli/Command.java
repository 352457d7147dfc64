package dev.batchscope.cli;

import java.io.IOException;

/** A command whose options have been filled in. */
interface Command {
  /** Returns the exit status. */
  int run() throws IOException;
}
