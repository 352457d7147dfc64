package dev.batchscope.core.model;

/**
 * How a store's files divide into live rows and versions that were overwritten or deleted. It is an
 * estimate, made from the rows' sizes before compression.
 *
 * @param deadTableBytes the dead bytes that lie in sorted tables rather than in a write-ahead file
 */
public record Footprint(long liveBytes, long deadBytes, long deadTableBytes) {}
