package dev.batchscope.zeebe.model.fields;

import dev.batchscope.core.model.Value;

/** The intents and properties of {@code PROCESS}. */
public final class ProcessValue {
  public static final ValueType TYPE = new ValueType("PROCESS");

  public static final Intent CREATED = TYPE.intent("CREATED");
  public static final Intent DELETING = TYPE.intent("DELETING");
  public static final Intent DELETED = TYPE.intent("DELETED");
  public static final Intent DRAINING = TYPE.intent("DRAINING");

  public static final Field<String> BPMN_PROCESS_ID = TYPE.text("bpmnProcessId");
  public static final Field<Long> VERSION = TYPE.number("version");
  public static final Field<Long> PROCESS_DEFINITION_KEY = TYPE.number("processDefinitionKey");
  public static final Field<Value> CHECKSUM = TYPE.value("checksum");
  public static final Field<Value> RESOURCE = TYPE.value("resource");
  public static final Field<String> TENANT_ID = TYPE.text("tenantId").since("8.3", Tenants.DEFAULT);
  public static final Field<Long> DEPLOYMENT_KEY = TYPE.number("deploymentKey").since("8.6", -1L);
  public static final Field<String> VERSION_TAG = TYPE.text("versionTag").since("8.6", "");

  private ProcessValue() {}
}
