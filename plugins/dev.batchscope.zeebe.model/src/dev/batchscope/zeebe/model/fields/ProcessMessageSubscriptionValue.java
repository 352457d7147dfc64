package dev.batchscope.zeebe.model.fields;

/** The intents and properties of {@code PROCESS_MESSAGE_SUBSCRIPTION}. */
public final class ProcessMessageSubscriptionValue {
  public static final ValueType TYPE = new ValueType("PROCESS_MESSAGE_SUBSCRIPTION");

  public static final Intent CREATING = TYPE.intent("CREATING");
  public static final Intent CORRELATE = TYPE.intent("CORRELATE");
  public static final Intent CORRELATED = TYPE.intent("CORRELATED");
  public static final Intent DELETING = TYPE.intent("DELETING");
  public static final Intent DELETED = TYPE.intent("DELETED");

  public static final Field<Long> SUBSCRIPTION_PARTITION_ID =
      TYPE.number("subscriptionPartitionId");
  public static final Field<Long> ELEMENT_INSTANCE_KEY = TYPE.number("elementInstanceKey");
  public static final Field<String> MESSAGE_NAME = TYPE.text("messageName");
  public static final Field<Boolean> INTERRUPTING = TYPE.flag("interrupting");
  public static final Field<String> CORRELATION_KEY = TYPE.text("correlationKey");
  public static final Field<String> ELEMENT_ID = TYPE.text("elementId");

  private ProcessMessageSubscriptionValue() {}
}
