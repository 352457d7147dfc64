package dev.batchscope.zeebe.engine.step;

/** A deployed version of a process. */
public record Definition(String id, long version, long key) {}
