package dev.batchscope.core.service;

import dev.batchscope.core.model.PluginFailure;
import java.util.Optional;

/**
 * One plugged-in component, before it is loaded. Each way of installing plugins has its own kind.
 */
public interface Extension {
  /** The name of its class. */
  String name();

  /** Changes whenever its code does. It is known without loading that code. */
  String build();

  /** The name of its jar, if that lies in the user's plugin folder. */
  default Optional<String> plugin() {
    return Optional.empty();
  }

  /** The component, if it is of this type and can be loaded. It is made once, and only then. */
  <T> Optional<T> as(Class<T> type);

  /** Why it cannot be loaded, if it may be of this type. */
  Optional<PluginFailure> failureAs(Class<?> type);
}
