package dev.batchscope.zeebe.model.fields;

/** The intents and properties of {@code INCIDENT}. */
public final class IncidentValue {
  public static final ValueType TYPE = new ValueType("INCIDENT");

  public static final Intent CREATED = TYPE.intent("CREATED");
  public static final Intent RESOLVED = TYPE.intent("RESOLVED");
  public static final Intent MIGRATED = TYPE.intent("MIGRATED");

  public static final Field<String> ERROR_TYPE = TYPE.text("errorType");
  public static final Field<String> ERROR_MESSAGE = TYPE.text("errorMessage");
  public static final Field<String> BPMN_PROCESS_ID = TYPE.text("bpmnProcessId");
  public static final Field<Long> PROCESS_INSTANCE_KEY = TYPE.number("processInstanceKey");
  public static final Field<String> ELEMENT_ID = TYPE.text("elementId");
  public static final Field<Long> ELEMENT_INSTANCE_KEY = TYPE.number("elementInstanceKey");
  public static final Field<Long> JOB_KEY = TYPE.number("jobKey");
  public static final Field<Long> VARIABLE_SCOPE_KEY = TYPE.number("variableScopeKey");

  private IncidentValue() {}
}
