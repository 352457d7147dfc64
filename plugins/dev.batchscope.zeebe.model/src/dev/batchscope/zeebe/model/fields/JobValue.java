package dev.batchscope.zeebe.model.fields;

import dev.batchscope.core.model.Value;

/** The intents and properties of {@code JOB}. */
public final class JobValue {
  public static final ValueType TYPE = new ValueType("JOB");

  public static final Intent CREATED = TYPE.intent("CREATED");
  public static final Intent COMPLETE = TYPE.intent("COMPLETE");
  public static final Intent COMPLETED = TYPE.intent("COMPLETED");
  public static final Intent TIME_OUT = TYPE.intent("TIME_OUT");
  public static final Intent TIMED_OUT = TYPE.intent("TIMED_OUT");
  public static final Intent FAIL = TYPE.intent("FAIL");
  public static final Intent FAILED = TYPE.intent("FAILED");
  public static final Intent CANCELED = TYPE.intent("CANCELED");
  public static final Intent ERROR_THROWN = TYPE.intent("ERROR_THROWN");
  public static final Intent RECUR_AFTER_BACKOFF = TYPE.intent("RECUR_AFTER_BACKOFF");
  public static final Intent RECURRED_AFTER_BACKOFF = TYPE.intent("RECURRED_AFTER_BACKOFF");
  public static final Intent YIELDED = TYPE.intent("YIELDED");
  public static final Intent MIGRATED = TYPE.intent("MIGRATED");

  public static final Field<Long> DEADLINE = TYPE.number("deadline");
  public static final Field<String> WORKER = TYPE.text("worker");
  public static final Field<Long> RETRIES = TYPE.number("retries");
  public static final Field<Long> RETRY_BACKOFF = TYPE.number("retryBackoff").since("1.3", 0L);
  public static final Field<Long> RECURRING_TIME = TYPE.number("recurringTime").since("1.3", -1L);
  public static final Field<String> JOB_TYPE = TYPE.text("type");
  public static final Field<Value> VARIABLES = TYPE.value("variables");
  public static final Field<String> BPMN_PROCESS_ID = TYPE.text("bpmnProcessId");
  public static final Field<Long> PROCESS_DEFINITION_VERSION =
      TYPE.number("processDefinitionVersion");
  public static final Field<Long> PROCESS_INSTANCE_KEY = TYPE.number("processInstanceKey");
  public static final Field<String> ELEMENT_ID = TYPE.text("elementId");
  public static final Field<Long> ELEMENT_INSTANCE_KEY = TYPE.number("elementInstanceKey");
  public static final Field<String> TENANT_ID = TYPE.text("tenantId").since("8.3", Tenants.DEFAULT);

  private JobValue() {}
}
