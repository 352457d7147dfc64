package dev.batchscope.core.result;

import dev.batchscope.core.model.Value;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.stream.DoubleStream;
import org.apache.commons.lang3.StringUtils;

/**
 * The smallest change for a finding, and what it made of the customer's own logs.
 *
 * @param kind whether it is a setting, a change in the application, an upgrade or a proposal
 * @param design the change, and the log on which it was replayed
 * @param settings the same change by name, for scripts
 * @param before the metric in the baseline
 * @param advice the change in the customer's words
 * @param caveats what it would change in the real system, and does not in the replay
 */
public record Fix(
    String kind,
    Finding.WhatIf design,
    Value.Fields settings,
    Metric metric,
    double before,
    double after,
    boolean resolves,
    boolean isEstimate,
    String advice,
    Optional<Configuration> configuration,
    List<String> caveats)
    implements Proof {

  /** The one figure, before and after. */
  public String sentence() {
    return "In a replay of the logs, that lowers "
        + metric.label()
        + " from "
        + metric.write(before)
        + " to "
        + metric.write(after)
        + (isEstimate ? " (an estimate)" : "")
        + (resolves ? ", which resolves the finding." : ", which does not resolve the finding.");
  }

  public BarChart chart() {
    return new BarChart(
        "fix",
        "A replay of the logs" + (isEstimate ? " (estimate)" : ""),
        "",
        List.of(
            new BarChart.Row("As it is", "", OptionalInt.empty()),
            new BarChart.Row("With the change", kind, OptionalInt.of(0))),
        List.of(
            new BarChart.Column(
                StringUtils.capitalize(metric.label().replaceFirst("^the ", "")),
                DoubleStream.of(before, after)
                    .mapToObj(
                        value ->
                            new BarChart.Bar(
                                value,
                                value,
                                value,
                                metric.write(value),
                                "",
                                OptionalDouble.empty(),
                                false))
                    .toList())));
  }
}
