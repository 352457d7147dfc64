package dev.batchscope.zeebe.engine.simulate;

import dev.batchscope.core.browse.Anatomies;
import dev.batchscope.zeebe.engine.rebuild.Rebuilt;
import dev.batchscope.zeebe.release.SizeRule;
import org.jspecify.annotations.Nullable;

/**
 * A record in a replay.
 *
 * @param position its place in the observed log, or that of the record which it stands for
 * @param length its metadata and value
 * @param command what is to be processed, when it is a command
 * @param rebuilt what it is, when no log holds it
 */
record Item(long position, long length, @Nullable Command command, Rebuilt.@Nullable Part rebuilt) {
  Item(long position, long length, @Nullable Command command) {
    this(position, length, command, null);
  }

  /** Whether it starts a child, given that it is in the step of a multi-instance. */
  boolean isChild() {
    return rebuilt != null ? rebuilt.count() > 1 : command != null && !command.fansOut;
  }

  Anatomies.Part toPart(SizeRule rule) {
    long bytes = rule.recordCharge(length);
    return rebuilt == null
        ? Anatomies.Part.logged(position, bytes)
        : new Anatomies.Part(position, bytes, rebuilt.kind().label(), rebuilt.pieces(1));
  }
}
