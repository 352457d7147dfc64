/** The tables that SQL sees of a case, apart from the engine that runs it. */
@NullMarked
package dev.batchscope.core.sql;

import org.jspecify.annotations.NullMarked;
