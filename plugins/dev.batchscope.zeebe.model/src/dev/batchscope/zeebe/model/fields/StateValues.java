package dev.batchscope.zeebe.model.fields;

import dev.batchscope.core.model.Value;
import java.util.List;

/** The properties of state rows that several models read. Most wrap a record's value. */
public final class StateValues {
  public static final Field<Value> ELEMENT_RECORD =
      Field.value("ELEMENT_INSTANCE_KEY", "elementRecord");
  public static final Field<Value> PROCESS_INSTANCE_RECORD =
      Field.value("ELEMENT_INSTANCE_KEY", "processInstanceRecord");
  public static final Field<Long> JOB_KEY = Field.number("ELEMENT_INSTANCE_KEY", "jobKey");
  public static final Field<Value> JOB_RECORD = Field.value("JOBS", "jobRecord");
  public static final Field<String> JOB_STATE = Field.text("JOB_STATES", "jobState");
  public static final Field<Value> INCIDENT_RECORD = Field.value("INCIDENTS", "incidentRecord");
  public static final Field<Value> MESSAGE = Field.value("MESSAGE_KEY", "message");

  public static final Field<Value> VARIABLE_VALUE = Field.value("VARIABLES", "value");
  public static final Field<Long> VARIABLE_KEY = Field.number("VARIABLES", "key");

  public static final Field<Long> EXPORTER_POSITION = Field.number("EXPORTER", "exporterPosition");
  public static final Field<Long> DEFINITION_KEY = Field.number("PROCESS_CACHE", "key");
  public static final Field<Value> MESSAGE_SUBSCRIPTION =
      Field.value("MESSAGE_SUBSCRIPTION_BY_KEY", "record");
  public static final Field<Boolean> IS_CORRELATING =
      Field.flag("MESSAGE_SUBSCRIPTION_BY_KEY", "correlating");
  public static final Field<String> SUBSCRIPTION_STATE =
      Field.text("PROCESS_SUBSCRIPTION_BY_KEY", "state");
  public static final Field<Value> START_EVENT_SUBSCRIPTION =
      Field.value(
          "MESSAGE_START_EVENT_SUBSCRIPTION_BY_NAME_AND_KEY",
          "messageStartEventSubscriptionRecord");
  public static final Field<Value> SIGNAL_SUBSCRIPTION =
      Field.value("SIGNAL_SUBSCRIPTION_BY_NAME_AND_KEY", "signalSubscriptionRecord");
  public static final Field<String> TIMER_ELEMENT_ID = Field.text("TIMERS", "handlerNodeId");
  public static final Field<List<Value>> ROUTED_PARTITIONS = Field.list("ROUTING", "partitions");
  public static final Field<Long> CALLED_INSTANCE =
      Field.number("ELEMENT_INSTANCE_KEY", "calledChildInstanceKey");
  public static final Field<Long> USER_TASK_KEY =
      Field.number("ELEMENT_INSTANCE_KEY", "userTaskKey").since("8.4", -1L);
  public static final Field<Long> SUBSCRIPTION_KEY =
      Field.number("PROCESS_SUBSCRIPTION_BY_KEY", "key");
  public static final Field<Value> PROCESS_SUBSCRIPTION =
      Field.value("PROCESS_SUBSCRIPTION_BY_KEY", "record");
  public static final Field<Value> USER_TASK_RECORD = Field.value("USER_TASKS", "userTaskRecord");

  private StateValues() {}
}
