package dev.batchscope.zeebe.analysis.rules.job;

/** Why the jobs of a type wait for a worker. */
enum BacklogReason {
  NO_WORKER(
      "no-worker",
      "No worker asks for the type.",
      " No worker asks for them.",
      "The log holds no recent poll for this type and no push. The worker is down, cannot reach the gateway, or spells the type differently than the model.",
      "Start the worker. If it runs, compare its job type with the model's, letter for letter, and check its connection. More workers of other types do not help."),
  WRONG_TENANT(
      "wrong-tenant",
      "Workers poll, but for other tenants.",
      " Their workers poll only for other tenants.",
      "A worker gets only the jobs of the tenants that it names. The oldest job is of the tenant '{{jobTenant}}', and the workers name {{polledTenants}}.",
      "Add the tenant '{{jobTenant}}' to the worker's tenant ids, and give its client access to that tenant."),
  PASSED_BY_PUSHES(
      "passed-by-pushes",
      "New jobs are pushed, and nobody polls enough for the old ones.",
      " New jobs are pushed past them.",
      "A job is pushed only at the moment at which it becomes available. One that missed that moment is served only by polling, and pushed jobs use up the capacity with which the workers would poll.",
      "Run a worker for this type with streaming switched off until the backlog is gone, or pause the start of new instances. More streaming workers only take the new jobs."),
  TOO_FEW_WORKERS(
      "too-few-workers",
      "Every poll gets jobs, and the workers do not keep up.",
      " Their workers do not keep up.",
      "The workers take jobs whenever they have room. In these logs, {{created|job was|jobs were}} created and {{completed}} completed.",
      "Add workers, or let each handle more jobs at once, or start fewer instances."),
  UNKNOWN(
      "unknown",
      "The inputs do not tell.",
      "",
      "The inputs do not show why. Either they hold no polls, or workers poll and are not given these jobs, as happens when an instance is banned or a job is too large to hand out.",
      "Ask for the newest log segments, and check that a worker for this type runs. Follow the oldest job's instance in the records.");

  final String code;
  final String meaning;
  final String sentence;
  final String explanation;
  final String remedy;

  BacklogReason(String code, String meaning, String sentence, String explanation, String remedy) {
    this.code = code;
    this.meaning = meaning;
    this.sentence = sentence;
    this.explanation = explanation;
    this.remedy = remedy;
  }

  /** Why no replay proves its remedy, where more workers are not that. */
  String whyUnprovable() {
    return this == NO_WORKER || this == WRONG_TENANT
        ? "No worker asks for these jobs, so the logs show neither how long their work takes nor how many workers it needs."
        : "The replay has only workers that take the oldest job first, and these do not.";
  }
}
