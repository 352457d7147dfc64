package dev.batchscope.zeebe.read.text;

import dev.batchscope.core.model.Level;
import org.jspecify.annotations.Nullable;

/**
 * A line as its program wrote it, with what a collector has put before it.
 *
 * @param stream the pod or container, where the lines of several are mixed
 * @param collected the collector's time
 * @param letter the level that a viewer shows
 * @param isPartial whether the line goes on in the stream's next one
 */
record Wrapped(
    String stream,
    @Nullable Stamp collected,
    @Nullable Level letter,
    String text,
    boolean isPartial) {
  static Wrapped plain(String text) {
    return new Wrapped("", null, null, text, false);
  }

  Wrapped with(String other) {
    return new Wrapped(stream, collected, letter, other, false);
  }
}
