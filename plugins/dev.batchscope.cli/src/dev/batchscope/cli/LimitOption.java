package dev.batchscope.cli;

import dev.batchscope.core.service.Options;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The size limit in force. */
final class LimitOption {
  static final String DESCRIPTION =
      "The size limit in force, which no log stores: 4194304, 4MiB or 4MB (the last two mean the same). Default: the system's own.";

  @Option(
      names = "--limit",
      paramLabel = "SIZE",
      converter = Converters.Size.class,
      description = DESCRIPTION)
  private @Nullable Long bytes;

  Options options() {
    return Options.DEFAULTS.withLimit(
        bytes == null ? OptionalLong.empty() : OptionalLong.of(bytes));
  }
}
