package dev.batchscope.zeebe.engine.simulate;

import dev.batchscope.core.model.Limit;
import dev.batchscope.replay.Gauge;
import dev.batchscope.replay.Tally;
import dev.batchscope.zeebe.config.ClusterConfiguration;
import dev.batchscope.zeebe.engine.limit.RequestLimits;
import dev.batchscope.zeebe.release.KnownSetting;
import dev.batchscope.zeebe.release.Release;
import dev.batchscope.zeebe.release.SizeChanges;
import dev.batchscope.zeebe.release.SizeSettings;

/** The limits that a partition's batches meet, in the order of their way. */
final class Gauges {
  private final Gauge gateway;
  private final Gauge commands;
  private final Gauge results;
  private final Gauge segment;

  Gauges(Plan plan, Tally tally) {
    Workload workload = plan.workload;
    Release release = Release.of(plan.shapes.version());
    Limit limit = plan.run.limit();
    // The gateway's limit goes up with the broker's, except where the configuration shows
    // otherwise.
    ClusterConfiguration configuration = plan.log.settings();
    boolean isConfigured =
        configuration.limit().isPresent()
            && limit.bytes() <= configuration.limitOr(release).bytes();
    long gatewayBytes =
        configuration
            .gatewayLimit()
            .map(one -> one.number().orElseThrow())
            .filter(
                stated -> limit.bytes() <= Math.max(stated, configuration.limitOr(release).bytes()))
            .orElse(
                Math.max(
                    SizeSettings.DEFAULT_BYTES,
                    release.lacks(SizeChanges.GATEWAY_LIMIT)
                            || (isConfigured && !configuration.lacksGateway())
                        ? 0
                        : limit.bytes()));
    long segmentBytes =
        configuration.number(KnownSetting.SEGMENT_SIZE).orElse(SizeSettings.DEFAULT_SEGMENT_BYTES);
    gateway =
        tally.limit(
            "Gateway",
            new Limit(RequestLimits.gatewaySetting(release), gatewayBytes, true),
            workload.largestRequest > gatewayBytes);
    commands = tally.limit("Broker, command", limit, isDisproved(limit, workload));
    results =
        tally.limit(
            "Broker, result batch", plan.resultLimit, isDisproved(plan.resultLimit, workload));
    segment =
        tally.limit(
            "Segment",
            new Limit(SizeSettings.keyIn(release, SizeSettings.SEGMENT_SIZE), segmentBytes, true),
            workload.proven.from() > segmentBytes);
    tally.drawsAgainst(plan.resultLimit.bytes());
  }

  /** A limit that the user gave is a what-if, which the log cannot contradict. */
  private static boolean isDisproved(Limit limit, Workload workload) {
    return limit.origin() != Limit.Origin.OPTION && workload.proven.isAbove(limit);
  }

  void measure(boolean isRequest, long storedBytes, long chargedBytes, long neededLimit) {
    if (isRequest) {
      gateway.measure(storedBytes, storedBytes);
    }
    (isRequest ? commands : results).measure(chargedBytes, neededLimit);
    segment.measure(storedBytes, storedBytes);
  }
}
