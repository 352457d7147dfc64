package dev.batchscope.kafka.rules;

import dev.batchscope.core.Words;
import dev.batchscope.core.rule.Figure;
import dev.batchscope.core.rule.RaisedFinding;
import dev.batchscope.core.rule.RuleContext;
import dev.batchscope.kafka.model.TopKey;

/** Names a topic's busiest key in a finding. */
final class KeyEvidence {
  private KeyEvidence() {}

  /**
   * It fills the placeholder {@code key}. A key is content, so it is not named unless payloads may
   * be shown.
   */
  static RaisedFinding add(TopKey key, RaisedFinding finding, RuleContext context) {
    return finding
        .figure(Figure.count("topKeyRecords"), key.records())
        .evidence("The first record with that key", key.first())
        .text(
            "key",
            " "
                + Words.number(key.records())
                + " of them have "
                + (context.options().includePayloads()
                    ? "the key '" + key.text() + "'."
                    : "one key."));
  }
}
