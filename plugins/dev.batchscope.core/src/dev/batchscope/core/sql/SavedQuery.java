package dev.batchscope.core.sql;

/** A query with its name, which for a shipped one is the question that it answers. */
public record SavedQuery(String name, String sql) {}
