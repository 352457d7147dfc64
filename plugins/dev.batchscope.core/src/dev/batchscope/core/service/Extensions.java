package dev.batchscope.core.service;

import static java.util.stream.Collectors.joining;

import dev.batchscope.core.Lazy;
import dev.batchscope.core.cache.Builds;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.model.PluginFailure;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * The plugged-in components, which are the same for the window and the command line. A component is
 * loaded when its type is first asked for. One that fails to load is left out, and {@link
 * #failures} names it.
 */
public final class Extensions {
  private final Supplier<List<Extension>> installed;

  /** Of components that exist already. */
  public Extensions(List<?> components) {
    this(() -> components.stream().<Extension>map(Instance::new).toList());
  }

  /** {@code finder} runs once, when the first component is asked for. */
  public Extensions(Supplier<List<Extension>> finder) {
    installed = new Lazy<>(finder);
  }

  /** The components of a type, under whichever interface they were declared. */
  public <T> List<T> all(Class<T> type) {
    return installed.get().stream().flatMap(one -> one.as(type).stream()).toList();
  }

  /** The components that may be of a type, and are missing from {@link #all}. */
  public List<PluginFailure> failures(Class<?> type) {
    return installed.get().stream().flatMap(one -> one.failureAs(type).stream()).toList();
  }

  /** The components from the user's plugin folder, whether or not they can be loaded. */
  public List<Extension> plugins() {
    return installed.get().stream().filter(one -> one.plugin().isPresent()).toList();
  }

  /** Changes whenever a component is added, removed or rebuilt. It loads none of them. */
  public String identity() {
    return installed.get().stream()
        .map(one -> one.name() + " " + one.build())
        .collect(joining("\0"));
  }

  public SystemProfile profileOf(Log log) {
    return all(SystemProfile.class).stream()
        .filter(profile -> profile.system().equals(log.system()))
        .findFirst()
        .orElse(SystemProfile.NEUTRAL);
  }

  private record Instance(Object component) implements Extension {
    @Override
    public String name() {
      return component.getClass().getName();
    }

    @Override
    public String build() {
      return Builds.of(component.getClass());
    }

    @Override
    public <T> Optional<T> as(Class<T> type) {
      return Optional.of(component).filter(type::isInstance).map(type::cast);
    }

    @Override
    public Optional<PluginFailure> failureAs(Class<?> type) {
      return Optional.empty();
    }
  }
}
