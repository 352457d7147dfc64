package dev.batchscope.zeebe.config;

import java.util.Locale;

/** What becomes of a statement. */
public enum Standing {
  IN_FORCE("in force"),
  /** Another statement of the same file beats it. */
  OVERRIDDEN("overridden"),
  /** A statement of another file beats it. */
  OUTRANKED("another file counts"),
  MISPLACED("unknown key"),
  RELEASE("not in this release"),
  OTHER_PROGRAM("for another program"),
  PROFILE("profile not active"),
  INVALID("invalid value"),
  UNRESOLVED("value not known");

  private final String label;

  Standing(String label) {
    this.label = label;
  }

  public String label() {
    return label;
  }

  /** The reason of a finding, such as {@code other-program}. */
  public String code() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
