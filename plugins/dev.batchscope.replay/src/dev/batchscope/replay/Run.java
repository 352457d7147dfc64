package dev.batchscope.replay;

import dev.batchscope.core.Progress;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.service.Arguments;
import dev.batchscope.core.service.Options;
import dev.batchscope.core.service.Parameter;

/** One replay of a log: its settings have one value each. */
public record Run(Case opened, Log log, Arguments settings, Options options, Progress progress) {
  /** The limit that the replayed system enforces. */
  public long limitBytes() {
    return settings.get(CommonSettings.LIMIT).orElse(options.limitOf(log).bytes());
  }

  public boolean isOn(Parameter<Boolean> flag) {
    return settings.get(flag).orElse(false);
  }

  Run with(Arguments others) {
    return new Run(opened, log, others, options, progress);
  }
}
