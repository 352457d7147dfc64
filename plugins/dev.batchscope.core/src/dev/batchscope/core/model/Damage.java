package dev.batchscope.core.model;

/**
 * A place where an input is not what its writer meant it to be.
 *
 * @param offset in the file, or -1 when the whole file is meant
 * @param detail what was found, and what it cost
 */
public record Damage(Type type, String file, long offset, String detail) {
  /** The kinds of damage that lead to different advice. */
  public enum Type {
    TORN_TAIL,
    CORRUPT_ENTRY,
    LOG_GAP,
    SNAPSHOT_CHECKSUM,
    /** Not wrong, but larger or deeper than Batchscope reads. */
    BEYOND_LIMIT
  }
}
