package dev.batchscope.core.compare;

import dev.batchscope.core.browse.Excerpt;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Span;
import dev.batchscope.core.result.Result;
import dev.batchscope.core.service.Options;
import java.util.Optional;

/**
 * One side of a comparison. Two are opened apart, since one case would take the older for a
 * replica.
 */
public record Capture(Case opened, Options options, Result analysis) {
  /** The time that its logs cover. */
  public Optional<Span> span() {
    return Excerpt.whole(opened).extent(opened);
  }
}
