package dev.batchscope.cli;

import dev.batchscope.core.InputException;
import dev.batchscope.core.app.SavedCase;
import dev.batchscope.core.service.GivenLimits;
import dev.batchscope.core.service.Options;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The size limits in force. */
final class LimitOption {
  @Option(
      names = "--limit",
      paramLabel = "[SYSTEM=]SIZE",
      description =
          "The size limit in force, which no log stores: 4194304, 4MiB or 4MB (the last two mean the same). With SYSTEM= it holds for that system alone, and may repeat. Default: the system's own.")
  private List<String> terms = new ArrayList<>();

  /** A given limit replaces those of a saved case. */
  Options options(Context context, SavedCase setup) {
    try {
      return (terms.isEmpty()
              ? setup.limits()
              : GivenLimits.parse(terms, context.services()::systems))
          .options();
    } catch (InputException wrong) {
      throw new InputException("--limit: " + wrong.getMessage());
    }
  }
}
