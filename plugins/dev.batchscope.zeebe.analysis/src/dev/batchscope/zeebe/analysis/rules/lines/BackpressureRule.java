package dev.batchscope.zeebe.analysis.rules.lines;

import dev.batchscope.core.result.Severity;
import dev.batchscope.core.rule.Figure;
import dev.batchscope.core.rule.RaisedFinding;
import dev.batchscope.core.rule.Rule;
import dev.batchscope.core.rule.RuleContext;
import dev.batchscope.core.rule.RuleInfo;
import dev.batchscope.core.rule.Threshold;
import dev.batchscope.zeebe.config.ClusterConfiguration;
import dev.batchscope.zeebe.model.lines.BrokerLogs;
import dev.batchscope.zeebe.model.lines.Series;
import dev.batchscope.zeebe.release.BrokerMessage;
import dev.batchscope.zeebe.release.KnownSetting;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Finds requests that backpressure has refused. */
@Component
public final class BackpressureRule implements Rule<BrokerLogs> {
  private static final Threshold MIN_REFUSALS = Threshold.count("minRefusals", 3);

  @Override
  public RuleInfo<BrokerLogs> info() {
    return RuleInfo.of("backpressure", BrokerLogs.ALL)
        .title("Backpressure refuses requests")
        .thresholds(MIN_REFUSALS)
        .summary("Backpressure refused at least {{count|request}}{{where}}.")
        .raisedWhen(
            "It is a warning from {{minRefusals|refused request}} in the log of a broker, a gateway or a client, and below that an info.")
        .explanation(
            "A partition refuses new requests with RESOURCE_EXHAUSTED while it processes more slowly than they arrive. That protects it, and the cause is whatever slows it down.")
        .remedy(
            "Let clients retry with a backoff. Look among the other findings for what loads the partition, and add partitions only if the load is wanted.{{limit}}")
        .method(
            "Brokers and gateways log a refusal only at the level TRACE of certain loggers, so a quiet log proves nothing.")
        .build();
  }

  @Override
  public void check(BrokerLogs logs, RuleContext context) {
    List<Series> refusals = logs.of(BrokerMessage.BACKPRESSURE);
    if (refusals.isEmpty()) {
      context.notChecked(
          "Brokers log refused requests only at the level TRACE. A client's log shows them as RESOURCE_EXHAUSTED, and the metric zeebe_dropped_request_count_total counts them.");
      return;
    }
    long count = Series.countOf(refusals);
    RaisedFinding finding =
        context.raise(
            MIN_REFUSALS.isReachedBy(count) ? Severity.WARNING : Severity.INFO,
            Series.firstOf(refusals).partitionSubject());
    ClusterConfiguration configuration = ClusterConfiguration.of(context.opened());
    LineEvidence.addTo(finding, refusals)
        .figure(Figure.COUNT, count)
        .measured(MIN_REFUSALS, count)
        .text("where", LineEvidence.partitionsOf(finding, refusals))
        .text(
            "limit",
            configuration
                .inForce(KnownSetting.WRITE_LIMIT)
                .filter(unused -> configuration.number(KnownSetting.WRITE_LIMITING).orElse(0) == 1)
                .map(
                    one ->
                        " Each partition may write only "
                            + one.text()
                            + " records a second, because of "
                            + one.name()
                            + " in "
                            + one.fileName()
                            + ".")
                .orElse(""));
  }
}
