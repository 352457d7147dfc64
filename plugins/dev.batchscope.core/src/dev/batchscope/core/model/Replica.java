package dev.batchscope.core.model;

/**
 * A further copy of a log. It can be browsed, but totals and findings cover only {@code counted}.
 */
public record Replica(Log log, Log counted) {}
