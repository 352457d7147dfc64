package dev.batchscope.core.result;

/**
 * Settings to paste, in two forms that mean the same.
 *
 * @param place whose settings they are, such as {@code every broker}
 */
public record Configuration(String place, String yaml, String environment) {
  public String text() {
    return "# In the application.yaml of "
        + place
        + "\n"
        + yaml
        + "\n# Or as environment variables\n"
        + environment;
  }
}
