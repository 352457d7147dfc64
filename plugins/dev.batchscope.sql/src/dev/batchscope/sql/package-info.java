/** The only bundle that knows DuckDB. Nothing of that is loaded before the first query. */
@NullMarked
package dev.batchscope.sql;

import org.jspecify.annotations.NullMarked;
