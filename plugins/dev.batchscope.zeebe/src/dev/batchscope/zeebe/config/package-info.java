/** The settings that Batchscope knows, and which of the given values a broker goes by. */
@NullMarked
package dev.batchscope.zeebe.config;

import org.jspecify.annotations.NullMarked;
