package dev.batchscope.zeebe.model.fields;

import dev.batchscope.core.model.Kind;
import dev.batchscope.core.model.Value;
import java.util.List;
import java.util.function.Predicate;

/** The intents and properties of {@code PROCESS_INSTANCE}. */
public final class ProcessInstanceValue {
  public static final ValueType TYPE = new ValueType("PROCESS_INSTANCE");

  public static final Intent CANCEL = TYPE.intent("CANCEL");
  public static final Intent SEQUENCE_FLOW_TAKEN = TYPE.intent("SEQUENCE_FLOW_TAKEN");
  public static final Intent ELEMENT_ACTIVATING = TYPE.intent("ELEMENT_ACTIVATING");
  public static final Intent ELEMENT_ACTIVATED = TYPE.intent("ELEMENT_ACTIVATED");
  public static final Intent ELEMENT_COMPLETING = TYPE.intent("ELEMENT_COMPLETING");
  public static final Intent ELEMENT_COMPLETED = TYPE.intent("ELEMENT_COMPLETED");
  public static final Intent ELEMENT_TERMINATING = TYPE.intent("ELEMENT_TERMINATING");
  public static final Intent ELEMENT_TERMINATED = TYPE.intent("ELEMENT_TERMINATED");
  public static final Predicate<Kind> ELEMENT_ENDED = ELEMENT_COMPLETED.or(ELEMENT_TERMINATED);
  public static final Intent ACTIVATE_ELEMENT = TYPE.intent("ACTIVATE_ELEMENT");
  public static final Intent COMPLETE_ELEMENT = TYPE.intent("COMPLETE_ELEMENT");
  public static final Intent TERMINATE_ELEMENT = TYPE.intent("TERMINATE_ELEMENT");
  public static final Intent ELEMENT_MIGRATED = TYPE.intent("ELEMENT_MIGRATED");
  public static final Intent SEQUENCE_FLOW_DELETED = TYPE.intent("SEQUENCE_FLOW_DELETED");
  public static final Intent SUSPENDED = TYPE.intent("SUSPENDED");
  public static final Intent RESUMED = TYPE.intent("RESUMED");

  public static final Field<String> BPMN_ELEMENT_TYPE = TYPE.text("bpmnElementType");
  public static final Field<String> ELEMENT_ID = TYPE.text("elementId");
  public static final Field<String> BPMN_PROCESS_ID = TYPE.text("bpmnProcessId");
  public static final Field<Long> VERSION = TYPE.number("version");
  public static final Field<Long> PROCESS_DEFINITION_KEY = TYPE.number("processDefinitionKey");
  public static final Field<Long> PROCESS_INSTANCE_KEY = TYPE.number("processInstanceKey");
  public static final Field<Long> FLOW_SCOPE_KEY = TYPE.number("flowScopeKey");
  public static final Field<Long> PARENT_PROCESS_INSTANCE_KEY =
      TYPE.number("parentProcessInstanceKey");
  public static final Field<Long> PARENT_ELEMENT_INSTANCE_KEY =
      TYPE.number("parentElementInstanceKey");
  public static final Field<String> TENANT_ID = TYPE.text("tenantId").since("8.3", Tenants.DEFAULT);
  public static final Field<List<Value>> TAGS = TYPE.list("tags").since("8.8", List.of());

  private ProcessInstanceValue() {}
}
