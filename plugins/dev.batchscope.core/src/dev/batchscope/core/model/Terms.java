package dev.batchscope.core.model;

/**
 * What a system's users call the columns that every log has.
 *
 * @param size the heading of a record's or a batch's own bytes
 * @param sharesEstimated whether a record's part of its batch's charged size is only pro rata
 */
public record Terms(
    String position, String key, String instance, String size, boolean sharesEstimated) {
  public static final Terms USUAL = new Terms("Position", "Key", "Instance", "Stored", false);
}
