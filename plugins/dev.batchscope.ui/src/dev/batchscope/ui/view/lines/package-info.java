/** The entries of the application logs. */
@NullMarked
package dev.batchscope.ui.view.lines;

import org.jspecify.annotations.NullMarked;
