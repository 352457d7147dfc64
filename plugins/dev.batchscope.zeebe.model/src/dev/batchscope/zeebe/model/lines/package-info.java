/** What the application logs of brokers and gateways tell. */
@NullMarked
package dev.batchscope.zeebe.model.lines;

import org.jspecify.annotations.NullMarked;
