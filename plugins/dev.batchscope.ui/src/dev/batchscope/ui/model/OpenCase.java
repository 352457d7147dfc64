package dev.batchscope.ui.model;

import dev.batchscope.core.Progress;
import dev.batchscope.core.input.Cache;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.service.Options;
import dev.batchscope.core.service.Services;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Widget;
import org.jspecify.annotations.Nullable;

/** The case that the window shows. Use it on the UI thread only. */
public final class OpenCase {
  private final Services services;
  private final Cache cache;
  private final Tasks tasks;
  private final List<Runnable> caseListeners = new CopyOnWriteArrayList<>();
  private final List<Runnable> problemListeners = new CopyOnWriteArrayList<>();
  private @Nullable Analyzed current;
  private String problem = "";

  public OpenCase(Services services, Cache cache, Tasks tasks) {
    this.services = services;
    this.cache = cache;
    this.tasks = tasks;
  }

  public Optional<Analyzed> current() {
    return Optional.ofNullable(current);
  }

  /** Why the last action failed, or empty. */
  public String problem() {
    return problem;
  }

  /** Calls the listener now, and whenever the case changes while the widget lives. */
  public void watchCase(Widget owner, Runnable listener) {
    watch(caseListeners, owner, listener);
  }

  public void watchProblem(Widget owner, Runnable listener) {
    watch(problemListeners, owner, listener);
  }

  private static void watch(List<Runnable> listeners, Widget owner, Runnable listener) {
    listeners.add(listener);
    owner.addListener(SWT.Dispose, event -> listeners.remove(listener));
    listener.run();
  }

  public void open(List<Path> inputs) {
    load(progress -> inputs, false);
  }

  public void openDemo() {
    load(progress -> List.of(services.demo(cache, progress)), true);
  }

  /** The open case stays until the new one is ready, so a failure loses nothing. */
  private void load(Function<Progress, List<Path>> inputs, boolean synthetic) {
    report("");
    tasks.run(
        this,
        progress -> {
          Case opened = services.open(inputs.apply(progress), cache, Options.DEFAULTS, progress);
          try {
            return new Analyzed(
                opened,
                Options.DEFAULTS,
                services.analyze(opened, Options.DEFAULTS, progress),
                synthetic);
          } catch (RuntimeException | Error failure) {
            opened.close();
            throw failure;
          }
        },
        analyzed -> {
          release();
          show(analyzed);
        },
        this::report,
        late -> late.opened().close());
  }

  /** Analyzes the case again with another limit, or with the default when there is none. */
  public void setLimit(OptionalLong bytes) {
    current()
        .ifPresent(
            before -> {
              Options options = before.options().withLimit(bytes);
              tasks.run(
                  this,
                  progress ->
                      new Analyzed(
                          before.opened(),
                          options,
                          services.analyze(before.opened(), options, progress),
                          before.synthetic()),
                  this::show,
                  this::report);
            });
  }

  public void close() {
    release();
    show(null);
  }

  /** Stops all work on the case and lets go of its files. */
  public void release() {
    tasks.cancelAll();
    current().ifPresent(analyzed -> analyzed.opened().close());
    current = null;
  }

  public void report(String text) {
    problem = text;
    problemListeners.forEach(Runnable::run);
  }

  private void show(@Nullable Analyzed analyzed) {
    current = analyzed;
    report("");
    caseListeners.forEach(Runnable::run);
  }
}
