package dev.batchscope.core.plugin;

import dev.batchscope.core.model.PluginFailure;
import dev.batchscope.core.service.Extension;
import java.util.Optional;

/** Stands for whatever a damaged bundle, descriptor or jar would have declared. */
record UnreadableComponent(String name, String cause) implements Extension {
  @Override
  public String build() {
    return cause;
  }

  @Override
  public <T> Optional<T> as(Class<T> type) {
    return Optional.empty();
  }

  @Override
  public Optional<PluginFailure> failureAs(Class<?> type) {
    return Optional.of(new PluginFailure(name, cause));
  }
}
