/** The records that Kafka writes for itself: offsets, groups, transactions and metadata. */
@NullMarked
package dev.batchscope.kafka.read.internal;

import org.jspecify.annotations.NullMarked;
