/** Cuts the text of an application log into entries, whatever its layout and its collector. */
@NullMarked
package dev.batchscope.zeebe.read.text;

import org.jspecify.annotations.NullMarked;
