/** Zeebe's tables and queries for SQL. */
@NullMarked
package dev.batchscope.zeebe.analysis.query.sql;

import org.jspecify.annotations.NullMarked;
