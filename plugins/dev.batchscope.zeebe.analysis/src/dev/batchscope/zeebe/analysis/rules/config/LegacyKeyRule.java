package dev.batchscope.zeebe.analysis.rules.config;

import dev.batchscope.core.Words;
import dev.batchscope.core.rule.Figure;
import dev.batchscope.core.rule.RaisedFinding;
import dev.batchscope.core.rule.Rule;
import dev.batchscope.core.rule.RuleContext;
import dev.batchscope.core.rule.RuleInfo;
import dev.batchscope.zeebe.analysis.rules.lines.LineEvidence;
import dev.batchscope.zeebe.analysis.tables.TableCut;
import dev.batchscope.zeebe.model.Subjects;
import dev.batchscope.zeebe.model.lines.BrokerLogs;
import dev.batchscope.zeebe.model.lines.Series;
import dev.batchscope.zeebe.release.BrokerMessage;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Lists the legacy keys of which a broker's log warns. */
@Component
public final class LegacyKeyRule implements Rule<BrokerLogs> {
  private static final int MAX_NAMED = 10;

  @Override
  public RuleInfo<BrokerLogs> info() {
    return RuleInfo.of("setting-ignored", BrokerLogs.IF_OPENED)
        .reason("legacy")
        .title("The application log warns of legacy keys")
        .requires(BrokerLogs.OF_A_SERVER)
        .summary("The log warns of {{count|legacy key}}: {{keys}}.")
        .raisedWhen("It is an info when a node's log says that a legacy key should be removed.")
        .explanation(
            "A legacy key is only the fallback for its new one, and some are no longer read at all.")
        .remedy("Move each value to its new key: {{moves}}.")
        .build();
  }

  @Override
  public void check(BrokerLogs logs, RuleContext context) {
    List<Series> warnings =
        logs.of(BrokerMessage.LEGACY_KEY).stream()
            .filter(one -> !one.first().detail().isEmpty())
            .toList();
    if (!warnings.isEmpty()) {
      List<String> keys = warnings.stream().map(one -> one.first().detail()).distinct().toList();
      RaisedFinding finding =
          LineEvidence.addTo(
                  context.info(Subjects.ZEEBE.with(Subjects.SETTING, keys.get(0))), warnings)
              .figure(Figure.COUNT, keys.size())
              .text("keys", Words.listed(keys, MAX_NAMED))
              .text(
                  "moves",
                  Words.listed(
                      warnings.stream()
                          .map(one -> one.first().detail() + " to " + one.first().about())
                          .distinct()
                          .toList(),
                      MAX_NAMED));
      keys.stream()
          .limit(TableCut.MAX_ROWS)
          .forEach(key -> finding.alsoAbout(Subjects.ZEEBE.with(Subjects.SETTING, key)));
    }
  }
}
