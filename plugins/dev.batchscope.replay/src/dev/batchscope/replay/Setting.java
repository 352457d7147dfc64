package dev.batchscope.replay;

import dev.batchscope.core.service.Parameter;
import java.util.Locale;

/**
 * Something that a what-if can change.
 *
 * @param basis the real name of a setting, or what an upgrade or a proposal amounts to
 * @param applies whether the log holds anything that it would change
 * @param valueInForce what the log ran with, or empty when it does not tell
 * @param whenIdle why a value may leave the replay as it is, or empty
 */
public record Setting(
    Parameter<?> parameter,
    Standing standing,
    String basis,
    boolean applies,
    String valueInForce,
    String whenIdle) {
  public Setting(Parameter<?> parameter, Standing standing, String basis, boolean applies) {
    this(parameter, standing, basis, applies, "", "");
  }

  /** Whether a user can act on a setting today. */
  public enum Standing {
    SETTING,
    /** A change in the customer's own code or models. */
    APPLICATION,
    UPGRADE,
    /** No release implements it. */
    PROPOSAL,
    /** Not a change to the system, but something the model has to be told. */
    ASSUMPTION;

    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public String name() {
    return parameter.name();
  }

  public Setting inForce(String value) {
    return new Setting(parameter, standing, basis, applies, value, whenIdle);
  }

  public Setting idleBecause(String reason) {
    return new Setting(parameter, standing, basis, applies, valueInForce, reason);
  }
}
