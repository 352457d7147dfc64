package dev.batchscope.kafka.model;

import dev.batchscope.core.model.Subject;
import dev.batchscope.kafka.read.log.KafkaLog;

/**
 * The kinds of subject that Kafka adds to those of {@link Subject}. Scripts rely on these names.
 */
public final class KafkaSubjects {
  public static final String TOPIC = KafkaLog.TOPIC;
  public static final String GROUP = "consumerGroup";
  public static final String PRODUCER = "producer";
  public static final String CLIENT = "client";
  public static final Subject KAFKA = Subject.ofSystem(KafkaLog.SYSTEM);

  private KafkaSubjects() {}
}
