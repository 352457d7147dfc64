package dev.batchscope.zeebe.analysis.rules.config;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.batchscope.core.result.Topic;
import dev.batchscope.core.rule.Figure;
import dev.batchscope.core.rule.RaisedFinding;
import dev.batchscope.core.rule.Rule;
import dev.batchscope.core.rule.RuleContext;
import dev.batchscope.core.rule.RuleInfo;
import dev.batchscope.zeebe.analysis.rules.lines.LineEvidence;
import dev.batchscope.zeebe.engine.limit.RequestLimits;
import dev.batchscope.zeebe.model.lines.BrokerLogs;
import dev.batchscope.zeebe.model.lines.Occurrence;
import dev.batchscope.zeebe.model.lines.Series;
import dev.batchscope.zeebe.release.BrokerMessage;
import dev.batchscope.zeebe.release.SizeSettings;
import java.util.TreeMap;
import org.osgi.service.component.annotations.Component;

/**
 * Finds the gRPC messages that a gateway or a client has refused for their size. No record log
 * shows them.
 */
@Component
public final class RefusedMessageRule implements Rule<BrokerLogs> {
  private static final String REQUEST = "request-refused";
  private static final String RESPONSE = "response-refused";

  @Override
  public RuleInfo<BrokerLogs> info() {
    return RuleInfo.of("limit-mismatch", BrokerLogs.IF_OPENED)
        .reason(REQUEST)
        .title("A gRPC message was refused for its size")
        .topic(Topic.SIZES)
        .mayGiveReason(RESPONSE, "A client refused the gateway's response.")
        .summary(
            "{{who}} refused at least {{count|message}} above its limit of {{limitBytes}}. The last had {{messageBytes}}.")
        .raisedWhen("It is an error when a log says that a gRPC message exceeds the maximum size.")
        .explanation(
            "The gateway refuses such a request before any broker sees it, and the client only sees its stream reset.")
        .remedy("Send less in one request. {{raise}}")
        .build();
  }

  @Override
  public void check(BrokerLogs logs, RuleContext context) {
    BrokerLogs.OF_A_SERVER.gap().apply(logs).ifPresent(context::notChecked);
    logs.gapIn(BrokerMessage.GRPC_TOO_LARGE).ifPresent(context::notChecked);
    logs.of(BrokerMessage.GRPC_TOO_LARGE).stream()
        .collect(groupingBy(one -> one.first().isResponse(), TreeMap::new, toList()))
        .forEach(
            (isResponse, refusals) -> {
              Occurrence last = Series.lastOf(refusals);
              RaisedFinding finding =
                  LineEvidence.addTo(context.error(last.subject()), refusals)
                      .figure(Figure.COUNT, Series.countOf(refusals))
                      .figure(Figure.bytes("limitBytes"), last.number(0))
                      .figure(Figure.bytes("messageBytes"), last.number(1))
                      .text("who", isResponse ? "A client" : "The gateway")
                      .text("raise", RequestLimits.raiseGateway(logs.release()));
              if (isResponse) {
                finding
                    .reason(RESPONSE)
                    .explanation(
                        "The response was within the broker's limit, and above the client's. Jobs in it stay activated until they time out.")
                    .remedy(
                        "Raise the client's "
                            + SizeSettings.CLIENT_MESSAGE_SIZE
                            + " to the broker's limit, or fetch fewer variables.");
              }
            });
  }
}
