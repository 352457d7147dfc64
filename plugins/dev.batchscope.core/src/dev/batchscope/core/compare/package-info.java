/** What has changed between two captures of one system. */
@NullMarked
package dev.batchscope.core.compare;

import org.jspecify.annotations.NullMarked;
