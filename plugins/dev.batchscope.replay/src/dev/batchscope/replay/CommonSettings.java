package dev.batchscope.replay;

import dev.batchscope.core.service.Parameter;

/** The settings that every system's simulator has. */
public final class CommonSettings {
  public static final Parameter<Long> LIMIT = Parameter.size("limit", "Another size limit.");
  public static final Parameter<Long> CHUNK_BYTES =
      Parameter.size("chunk-bytes", "Cut batches that are charged more than this into chunks.");
  public static final Parameter<Long> CHUNK_RECORDS =
      Parameter.number(
          "chunk-records",
          "Cut batches with more records than this into chunks.",
          1,
          Integer.MAX_VALUE);
  public static final Parameter<Boolean> REFERENCES =
      Parameter.flag("references", "Write a repeated payload once and refer to it.");

  private CommonSettings() {}
}
