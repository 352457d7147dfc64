package dev.batchscope.core.result;

import dev.batchscope.core.Bytes;
import dev.batchscope.core.Words;
import java.math.BigDecimal;
import java.math.MathContext;

/**
 * A figure of a replay by which a fix is judged. Lower is better.
 *
 * @param code its name among the figures of an outcome
 * @param restsOnCosts whether it is only as good as the model's fit of processing times
 */
public record Metric(String code, String label, Unit unit, boolean restsOnCosts) {
  public Metric(String code, String label, Unit unit) {
    this(code, label, unit, false);
  }

  public String write(double value) {
    return switch (unit) {
      case BYTES -> Bytes.rounded(Math.round(value));
      case MILLIS ->
          Words.duration(BigDecimal.valueOf(value).round(new MathContext(2)).doubleValue());
      case SHARE -> Words.percent(value);
      default -> Words.number(Math.round(value));
    };
  }
}
