package dev.batchscope.ui.model;

import dev.batchscope.core.model.Case;
import dev.batchscope.core.result.Result;
import dev.batchscope.core.service.Options;

/** A case with its analysis. */
public record Analyzed(Case opened, Options options, Result result, boolean synthetic) {
  public String title() {
    return synthetic ? "Demo (synthetic data)" : opened.title();
  }
}
