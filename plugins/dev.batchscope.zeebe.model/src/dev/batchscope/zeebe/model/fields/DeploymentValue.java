package dev.batchscope.zeebe.model.fields;

import dev.batchscope.core.model.Value;
import java.util.List;

/** The intents and properties of {@code DEPLOYMENT}. */
public final class DeploymentValue {
  public static final ValueType TYPE = new ValueType("DEPLOYMENT");

  public static final Intent CREATE = TYPE.intent("CREATE");
  public static final Intent CREATED = TYPE.intent("CREATED");
  public static final Intent DISTRIBUTED = TYPE.intent("DISTRIBUTED");
  public static final Intent FULLY_DISTRIBUTED = TYPE.intent("FULLY_DISTRIBUTED");

  public static final Field<List<Value>> RESOURCES = TYPE.list("resources");
  public static final Field<List<Value>> PROCESSES_METADATA = TYPE.list("processesMetadata");
  public static final Field<List<Value>> DECISION_REQUIREMENTS_METADATA =
      TYPE.list("decisionRequirementsMetadata").since("8.0", List.of());
  public static final Field<List<Value>> DECISIONS_METADATA =
      TYPE.list("decisionsMetadata").since("8.0", List.of());
  public static final Field<List<Value>> FORM_METADATA =
      TYPE.list("formMetadata").since("8.3", List.of());
  public static final Field<List<Value>> RESOURCE_METADATA =
      TYPE.list("resourceMetadata").since("8.7", List.of());
  public static final Field<String> TENANT_ID = TYPE.text("tenantId").since("8.3", Tenants.DEFAULT);
  public static final Field<Long> DEPLOYMENT_KEY = TYPE.number("deploymentKey").since("8.6", -1L);

  private DeploymentValue() {}
}
