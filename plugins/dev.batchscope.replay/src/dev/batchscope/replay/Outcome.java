package dev.batchscope.replay;

import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.Chart;
import java.util.List;

/**
 * What a log holds, or what a replay of it wrote.
 *
 * @param settings the values that were changed, by name
 * @param label the same as the user would type them
 * @param overLimit how many batches the limit would refuse
 * @param extras further figures for the JSON document
 * @param batchSizes the charged size of the largest batch in each stretch of the log
 * @param notes what the reader must know about this run
 */
public record Outcome(
    Value.Fields settings,
    String label,
    long batches,
    long bytes,
    long largestChargedBytes,
    long limitBytes,
    long overLimit,
    Value.Fields extras,
    List<Chart.Point> batchSizes,
    List<String> notes) {

  Value toValue() {
    return Value.fields()
        .put("settings", settings)
        .put("batches", batches)
        .put("bytes", bytes)
        .put("largestChargedBytes", largestChargedBytes)
        .put("limitBytes", limitBytes)
        .put("overLimit", overLimit)
        .put("waitMillis", Value.nil())
        .put("processingMillis", Value.nil())
        .putAll(extras)
        .build();
  }
}
