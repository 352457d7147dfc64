/** What a cluster's metadata and its brokers' configuration say of the topics. */
@NullMarked
package dev.batchscope.kafka.read.cluster;

import org.jspecify.annotations.NullMarked;
