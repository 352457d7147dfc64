package dev.batchscope.zeebe.model.fields;

/** The values of {@code bpmnElementType}. */
public final class ElementTypes {
  public static final String PROCESS = "PROCESS";
  public static final String START_EVENT = "START_EVENT";
  public static final String END_EVENT = "END_EVENT";
  public static final String INTERMEDIATE_CATCH_EVENT = "INTERMEDIATE_CATCH_EVENT";
  public static final String INTERMEDIATE_THROW_EVENT = "INTERMEDIATE_THROW_EVENT";
  public static final String SERVICE_TASK = "SERVICE_TASK";
  public static final String RECEIVE_TASK = "RECEIVE_TASK";
  public static final String SEND_TASK = "SEND_TASK";
  public static final String SCRIPT_TASK = "SCRIPT_TASK";
  public static final String BUSINESS_RULE_TASK = "BUSINESS_RULE_TASK";
  public static final String USER_TASK = "USER_TASK";
  public static final String EVENT_BASED_GATEWAY = "EVENT_BASED_GATEWAY";
  public static final String PARALLEL_GATEWAY = "PARALLEL_GATEWAY";
  public static final String INCLUSIVE_GATEWAY = "INCLUSIVE_GATEWAY";
  public static final String SEQUENCE_FLOW = "SEQUENCE_FLOW";
  public static final String MULTI_INSTANCE_BODY = "MULTI_INSTANCE_BODY";
  public static final String CALL_ACTIVITY = "CALL_ACTIVITY";

  private ElementTypes() {}
}
