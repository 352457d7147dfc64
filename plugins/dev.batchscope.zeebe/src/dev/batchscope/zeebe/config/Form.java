package dev.batchscope.zeebe.config;

/** How a setting is given. An earlier form beats a later one, as it does in Spring Boot. */
public enum Form {
  /** The node itself reports it. */
  EFFECTIVE("reported by the node"),
  ARGUMENT("argument"),
  JSON("SPRING_APPLICATION_JSON"),
  SYSTEM_PROPERTY("-D option"),
  ENVIRONMENT("environment variable"),
  FILE("file"),
  CHART("Helm value"),
  /** Where no program looks for it. */
  STRAY("stray key");

  private final String label;

  Form(String label) {
    this.label = label;
  }

  public String label() {
    return label;
  }
}
