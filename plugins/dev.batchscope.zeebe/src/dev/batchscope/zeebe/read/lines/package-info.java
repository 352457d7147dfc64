/** Reads the application logs of brokers and gateways, and knows their messages. */
@NullMarked
package dev.batchscope.zeebe.read.lines;

import org.jspecify.annotations.NullMarked;
