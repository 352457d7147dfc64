/** What the inputs say of each setting, and which of the given values a broker goes by. */
@NullMarked
package dev.batchscope.zeebe.config;

import org.jspecify.annotations.NullMarked;
