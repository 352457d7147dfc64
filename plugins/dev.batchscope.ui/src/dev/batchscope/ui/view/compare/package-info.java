/** The comparison of the open case with another capture. */
@NullMarked
package dev.batchscope.ui.view.compare;

import org.jspecify.annotations.NullMarked;
