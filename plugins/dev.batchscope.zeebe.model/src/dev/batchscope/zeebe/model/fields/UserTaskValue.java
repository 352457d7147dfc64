package dev.batchscope.zeebe.model.fields;

/** The intents and properties of {@code USER_TASK}. */
public final class UserTaskValue {
  public static final ValueType TYPE = new ValueType("USER_TASK");

  public static final Intent CREATING = TYPE.intent("CREATING");
  public static final Intent COMPLETED = TYPE.intent("COMPLETED");
  public static final Intent CANCELED = TYPE.intent("CANCELED");

  private UserTaskValue() {}
}
