package dev.batchscope.core.model;

import java.util.Locale;

/**
 * What a record is, in its system's own words. Parts that a system lacks are empty.
 *
 * @param role such as command or event
 * @param type what it is about
 * @param intent what is to happen, or has happened
 */
public record Kind(String role, String type, String intent) {
  /** The form that the kind column's dictionary holds. */
  public String encoded() {
    return role + "\t" + type + "\t" + intent;
  }

  public static Kind decode(String text) {
    String[] parts = text.split("\t", 3);
    return parts.length == 3 ? new Kind(parts[0], parts[1], parts[2]) : new Kind("", text, "");
  }

  public boolean is(String type, String intent) {
    return this.type.equals(type) && this.intent.equals(intent);
  }

  /** {@code JOB CREATED (event)}. */
  public String label() {
    return role.isEmpty()
        ? title()
        : title() + " (" + role.toLowerCase(Locale.ROOT).replace('_', ' ') + ")";
  }

  /** The type and the intent. */
  public String title() {
    return (type + " " + intent).strip();
  }
}
