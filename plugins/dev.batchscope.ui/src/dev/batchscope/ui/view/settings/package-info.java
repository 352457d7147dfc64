/** The known settings of the configuration. */
@NullMarked
package dev.batchscope.ui.view.settings;

import org.jspecify.annotations.NullMarked;
