/** The SQL editor. */
@NullMarked
package dev.batchscope.ui.view.sql;

import org.jspecify.annotations.NullMarked;
