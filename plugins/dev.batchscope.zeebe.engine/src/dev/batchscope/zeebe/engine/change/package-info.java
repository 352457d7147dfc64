/** The changes in an application that rules advise and replays try. */
@NullMarked
package dev.batchscope.zeebe.engine.change;

import org.jspecify.annotations.NullMarked;
