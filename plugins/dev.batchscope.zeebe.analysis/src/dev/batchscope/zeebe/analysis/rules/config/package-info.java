/** Rules on the configuration of brokers and gateways. */
@NullMarked
package dev.batchscope.zeebe.analysis.rules.config;

import org.jspecify.annotations.NullMarked;
