package dev.batchscope.zeebe.model.fields;

import dev.batchscope.core.model.Value;

/** The intents and properties of {@code MESSAGE}. */
public final class MessageValue {
  public static final ValueType TYPE = new ValueType("MESSAGE");

  public static final Intent PUBLISH = TYPE.intent("PUBLISH");
  public static final Intent PUBLISHED = TYPE.intent("PUBLISHED");
  public static final Intent EXPIRE = TYPE.intent("EXPIRE");
  public static final Intent EXPIRED = TYPE.intent("EXPIRED");

  public static final Field<String> NAME = TYPE.text("name");
  public static final Field<String> CORRELATION_KEY = TYPE.text("correlationKey");
  public static final Field<Long> TIME_TO_LIVE = TYPE.number("timeToLive");
  public static final Field<Value> VARIABLES = TYPE.value("variables");
  public static final Field<Long> DEADLINE = TYPE.number("deadline");
  public static final Field<String> TENANT_ID = TYPE.text("tenantId").since("8.3", Tenants.DEFAULT);

  private MessageValue() {}
}
