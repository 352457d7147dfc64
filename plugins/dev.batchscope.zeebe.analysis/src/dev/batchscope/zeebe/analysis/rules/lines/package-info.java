/** Rules on what the application logs of brokers and gateways say. */
@NullMarked
package dev.batchscope.zeebe.analysis.rules.lines;

import org.jspecify.annotations.NullMarked;
