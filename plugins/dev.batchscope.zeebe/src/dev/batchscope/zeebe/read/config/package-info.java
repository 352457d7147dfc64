/** Reads the configuration of brokers and gateways, in every form in which customers send it. */
@NullMarked
package dev.batchscope.zeebe.read.config;

import org.jspecify.annotations.NullMarked;
