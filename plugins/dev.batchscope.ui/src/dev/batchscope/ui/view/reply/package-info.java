/** The reply to the customer. */
@NullMarked
package dev.batchscope.ui.view.reply;

import org.jspecify.annotations.NullMarked;
