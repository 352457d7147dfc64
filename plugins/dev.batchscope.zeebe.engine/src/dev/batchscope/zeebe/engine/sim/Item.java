package dev.batchscope.zeebe.engine.sim;

import org.jspecify.annotations.Nullable;

/**
 * A record in a replay.
 *
 * @param position its place in the observed log, or that of the record which it stands for
 * @param length its metadata and value
 * @param command what is to be processed, when it is a command
 */
record Item(long position, long length, @Nullable Command command) {}
