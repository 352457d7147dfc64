package dev.batchscope.zeebe.model.fields;

/** The column families that the models read. */
public final class Families {
  public static final Family BANNED_INSTANCE = new Family("BANNED_INSTANCE");
  public static final Family DMN_DECISIONS = new Family("DMN_DECISIONS");
  public static final Family DMN_DECISION_REQUIREMENTS = new Family("DMN_DECISION_REQUIREMENTS");
  public static final Family ELEMENT_INSTANCE_KEY = new Family("ELEMENT_INSTANCE_KEY");
  public static final Family ELEMENT_INSTANCE_PARENT_CHILD =
      new Family("ELEMENT_INSTANCE_PARENT_CHILD");
  public static final Family EXPORTER = new Family("EXPORTER");
  public static final Family FORMS = new Family("FORMS");
  public static final Family INCIDENTS = new Family("INCIDENTS");
  public static final Family INCIDENT_JOBS = new Family("INCIDENT_JOBS");
  public static final Family JOBS = new Family("JOBS");
  public static final Family JOB_BACKOFF = new Family("JOB_BACKOFF");
  public static final Family JOB_DEADLINES = new Family("JOB_DEADLINES");
  public static final Family JOB_STATES = new Family("JOB_STATES");
  public static final Family DEPRECATED_MESSAGES = new Family("DEPRECATED_MESSAGES");
  public static final Family MESSAGES = new Family("MESSAGES");
  public static final Family MESSAGE_CORRELATED = new Family("MESSAGE_CORRELATED");
  public static final Family MESSAGE_DEADLINES = new Family("MESSAGE_DEADLINES");
  public static final Family MESSAGE_IDS = new Family("MESSAGE_IDS");
  public static final Family MESSAGE_KEY = new Family("MESSAGE_KEY");
  public static final Family MESSAGE_START_EVENT_SUBSCRIPTION_BY_NAME_AND_KEY =
      new Family("MESSAGE_START_EVENT_SUBSCRIPTION_BY_NAME_AND_KEY");
  public static final Family MESSAGE_SUBSCRIPTION_BY_KEY =
      new Family("MESSAGE_SUBSCRIPTION_BY_KEY");
  public static final Family NUMBER_OF_TAKEN_SEQUENCE_FLOWS =
      new Family("NUMBER_OF_TAKEN_SEQUENCE_FLOWS");
  public static final Family PENDING_DEPLOYMENT = new Family("PENDING_DEPLOYMENT");
  public static final Family PENDING_DISTRIBUTION = new Family("PENDING_DISTRIBUTION");
  public static final Family PROCESS_CACHE = new Family("PROCESS_CACHE");
  public static final Family PROCESS_CACHE_BY_ID_AND_VERSION =
      new Family("PROCESS_CACHE_BY_ID_AND_VERSION");
  public static final Family PROCESS_SUBSCRIPTION_BY_KEY =
      new Family("PROCESS_SUBSCRIPTION_BY_KEY");
  public static final Family RESOURCES = new Family("RESOURCES");
  public static final Family ROUTING = new Family("ROUTING");
  public static final Family SIGNAL_SUBSCRIPTION_BY_KEY_AND_NAME =
      new Family("SIGNAL_SUBSCRIPTION_BY_KEY_AND_NAME");
  public static final Family SIGNAL_SUBSCRIPTION_BY_NAME_AND_KEY =
      new Family("SIGNAL_SUBSCRIPTION_BY_NAME_AND_KEY");
  public static final Family SUSPENDED_PROCESS_INSTANCES =
      new Family("SUSPENDED_PROCESS_INSTANCES");
  public static final Family TIMERS = new Family("TIMERS");
  public static final Family TIMER_DUE_DATES = new Family("TIMER_DUE_DATES");
  public static final Family USER_TASKS = new Family("USER_TASKS");
  public static final Family VARIABLES = new Family("VARIABLES");

  private Families() {}
}
