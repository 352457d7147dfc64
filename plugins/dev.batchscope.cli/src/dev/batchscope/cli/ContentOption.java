package dev.batchscope.cli;

import dev.batchscope.core.service.Options;
import picocli.CommandLine.Option;

/** Whether an answer may quote the customer's data. */
final class ContentOption {
  @Option(
      names = "--include-payloads",
      description =
          "Show error messages and correlation keys. This puts customer data in the answer.")
  private boolean isWanted;

  Options applyTo(Options options) {
    return options.withPayloads(options.minPayload(), isWanted);
  }
}
