package dev.batchscope.fluid.wire;

import dev.batchscope.core.Bytes;
import dev.batchscope.core.service.Parameter;

/** The client's options, as what-if settings and as parameters of {@code fit}. */
public final class RuntimeOptions {
  public static final Parameter<Boolean> GROUP =
      Parameter.flag("group", "Fluid: send the ops of a batch as one message.");
  public static final Parameter<Long> COMPRESS_FROM =
      sizeOrOff(
          "compress-from", "Fluid: compress batches of at least this many characters, or 'off'.");
  public static final Parameter<Long> CHUNK_BYTES =
      sizeOrOff(
          "chunk-bytes",
          "Fluid: cut compressed batches into chunks of this many characters, or 'off'.");

  private RuntimeOptions() {}

  /** The client itself is switched off with Infinity. */
  private static Parameter<Long> sizeOrOff(String name, String description) {
    return Parameter.of(
        name,
        "SIZE",
        description,
        text ->
            text.strip().matches("(?i)off|infinity")
                ? Long.MAX_VALUE
                : text.strip().equals("0") ? 1 : Bytes.parse(text));
  }
}
