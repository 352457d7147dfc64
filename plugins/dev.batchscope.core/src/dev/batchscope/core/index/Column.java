package dev.batchscope.core.index;

/**
 * A column of whole numbers in an index.
 *
 * @param rowsOf the table whose row numbers the column holds, or empty. A part writes them counted
 *     from its own first row, and the index counts them from the first part's.
 */
public record Column(String table, String name, int slot, String rowsOf) {}
