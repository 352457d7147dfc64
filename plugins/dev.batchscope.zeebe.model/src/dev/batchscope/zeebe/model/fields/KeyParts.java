package dev.batchscope.zeebe.model.fields;

/** The parts of the keys of state rows. */
public final class KeyParts {
  private static final String OWNER = "a state key";

  public static final Field<Long> CHILD_KEY = Field.number(OWNER, "childKey");
  public static final Field<Long> DEADLINE = Field.number(OWNER, "deadline");
  public static final Field<Long> DEPLOYMENT_KEY = Field.number(OWNER, "deploymentKey");
  public static final Field<Long> DISTRIBUTION_KEY = Field.number(OWNER, "distributionKey");
  public static final Field<Long> DUE_DATE = Field.number(OWNER, "dueDate");
  public static final Field<Long> ELEMENT_INSTANCE_KEY = Field.number(OWNER, "elementInstanceKey");
  public static final Field<String> EXPORTER_ID = Field.text(OWNER, "exporterId");
  public static final Field<String> GATEWAY_ID = Field.text(OWNER, "gatewayId");
  public static final Field<Long> INCIDENT_KEY = Field.number(OWNER, "incidentKey");
  public static final Field<Long> JOB_KEY = Field.number(OWNER, "jobKey");
  public static final Field<Long> MESSAGE_KEY = Field.number(OWNER, "messageKey");
  public static final Field<String> NAME = Field.text(OWNER, "name");
  public static final Field<Long> PARENT_KEY = Field.number(OWNER, "parentKey");
  public static final Field<Long> PARTITION_ID = Field.number(OWNER, "partitionId");
  public static final Field<Long> PROCESS_DEFINITION_KEY =
      Field.number(OWNER, "processDefinitionKey");
  public static final Field<Long> PROCESS_INSTANCE_KEY = Field.number(OWNER, "processInstanceKey");
  public static final Field<Long> RECURRING_TIME = Field.number(OWNER, "recurringTime");
  public static final Field<Long> SCOPE_KEY = Field.number(OWNER, "scopeKey");
  public static final Field<String> SIGNAL_NAME = Field.text(OWNER, "signalName");
  public static final Field<String> TENANT_ID = Field.text(OWNER, "tenantId");
  public static final Field<Long> TIMER_KEY = Field.number(OWNER, "timerKey");

  private KeyParts() {}
}
