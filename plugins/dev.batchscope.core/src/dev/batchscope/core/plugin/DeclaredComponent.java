package dev.batchscope.core.plugin;

import dev.batchscope.core.Words;
import dev.batchscope.core.input.Format;
import dev.batchscope.core.model.PluginFailure;
import dev.batchscope.core.rule.Rule;
import dev.batchscope.core.service.Analyzer;
import dev.batchscope.core.service.Extension;
import dev.batchscope.core.service.Query;
import dev.batchscope.core.service.SystemProfile;
import dev.batchscope.core.sql.TableProvider;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A component that a bundle declares. Its class is loaded, and its instance made, on first use. */
final class DeclaredComponent implements Extension {
  private static final List<String> ONLY_A_RULE = List.of(Rule.class.getName());

  private final ComponentDescriptor descriptor;
  private final PluginBundle.Classes classes;
  private final Supplier<String> build;
  private @Nullable Class<?> implementation;
  private @Nullable Object instance;
  private @Nullable PluginFailure failure;

  DeclaredComponent(
      ComponentDescriptor descriptor, PluginBundle.Classes classes, Supplier<String> build) {
    this.descriptor = descriptor;
    this.classes = classes;
    this.build = build;
  }

  @Override
  public String name() {
    return descriptor.className();
  }

  @Override
  public String build() {
    return build.get();
  }

  @Override
  public synchronized <T> Optional<T> as(Class<T> type) {
    return loadAs(type) ? Optional.ofNullable(instance).map(type::cast) : Optional.empty();
  }

  @Override
  public synchronized Optional<PluginFailure> failureAs(Class<?> type) {
    return loadAs(type) ? Optional.ofNullable(failure) : Optional.empty();
  }

  /** Returns whether it may be of the type. If so, there is then an instance or a failure. */
  private boolean loadAs(Class<?> type) {
    // Most components are rules, and most commands need none. So here the descriptor is believed.
    if (descriptor.interfaces().equals(ONLY_A_RULE) && !type.isAssignableFrom(Rule.class)) {
      return false;
    }
    try {
      if (implementation == null && failure == null) {
        implementation = classes.load(name());
      }
      if (implementation != null && !type.isAssignableFrom(implementation)) {
        return false;
      }
      if (implementation != null && instance == null && failure == null) {
        instance = described(implementation.getConstructor().newInstance());
      }
    } catch (ReflectiveOperationException
        | RuntimeException
        | LinkageError
        | StackOverflowError
        | AssertionError thrown) {
      failure = new PluginFailure(name(), explain(thrown));
    }
    return true;
  }

  /**
   * Components are sorted and listed by these answers, where one that threw would stop them all.
   */
  private static Object described(Object component) {
    List<Object> answers = new ArrayList<>();
    if (component instanceof Format format) {
      Collections.addAll(answers, format.lookedFor(), format.rank());
    }
    if (component instanceof Analyzer analyzer) {
      Collections.addAll(answers, analyzer.id(), analyzer.rank(), analyzer.topic());
    }
    if (component instanceof Rule<?> rule) {
      answers.add(rule.info());
    }
    if (component instanceof Query query) {
      Collections.addAll(answers, query.name(), query.description(), query.parameters());
    }
    if (component instanceof SystemProfile profile) {
      Collections.addAll(answers, profile.system(), profile.promisedLists());
    }
    if (component instanceof TableProvider provider) {
      Collections.addAll(
          answers,
          provider.tables(List.of()),
          provider.recordColumns(),
          provider.queries(Optional.empty()));
    }
    if (answers.contains(null)) {
      throw new IllegalStateException("It describes itself with null");
    }
    return component;
  }

  /** No input has been read by this code yet, so its messages cannot quote customer data. */
  private static String explain(Throwable thrown) {
    if (thrown instanceof InvocationTargetException
        || thrown instanceof ExceptionInInitializerError) {
      return explain(
          Objects.requireNonNullElse(thrown.getCause(), new LinkageError(thrown.getMessage())));
    }
    if (thrown instanceof NoSuchMethodException
        || thrown instanceof IllegalAccessException
        || thrown instanceof InstantiationException) {
      return "It must be a public class with a public constructor without parameters.";
    }
    return "Loading it stopped with " + Words.printable(thrown.toString()) + ".";
  }
}
