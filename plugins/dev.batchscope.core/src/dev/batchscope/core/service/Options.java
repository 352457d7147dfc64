package dev.batchscope.core.service;

import dev.batchscope.core.model.Limit;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.payload.Payloads;
import java.util.OptionalLong;

/**
 * What the user tells an analysis that the files cannot.
 *
 * @param limit the size limit in force; each system's default when empty
 * @param minPayload smaller payloads are not compared
 * @param includePayloads whether results may show the content of payloads
 */
public record Options(OptionalLong limit, int minPayload, boolean includePayloads) {
  public static final Options DEFAULTS =
      new Options(OptionalLong.empty(), Payloads.DEFAULT_FLOOR, false);

  public Limit limitOf(Log log) {
    return limitOr(log.defaultLimit());
  }

  public Limit limitOr(Limit byDefault) {
    return limit.isPresent() ? new Limit(byDefault.setting(), limit.getAsLong(), false) : byDefault;
  }

  public Options withLimit(OptionalLong bytes) {
    return new Options(bytes, minPayload, includePayloads);
  }
}
