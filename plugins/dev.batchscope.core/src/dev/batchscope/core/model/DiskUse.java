package dev.batchscope.core.model;

/** Some of the input's bytes, and what they are. The uses of a case add up to its files' sizes. */
public record DiskUse(Purpose purpose, long bytes) {
  /** What bytes on disk can be. */
  public enum Purpose {
    RECORDS("records"),
    FRAMING("headers around the records"),
    PREALLOCATION("preallocation and unused space"),
    UNREADABLE("damaged entries"),
    LIVE_STATE("live state"),
    DEAD_STATE("dead state"),
    OTHER("other files");

    private final String label;

    Purpose(String label) {
      this.label = label;
    }

    public String label() {
      return label;
    }
  }
}
