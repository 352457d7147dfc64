package dev.batchscope.ui.model;

import dev.batchscope.core.Progress;
import dev.batchscope.core.app.SavedCase;
import dev.batchscope.core.app.Services;
import dev.batchscope.core.cache.Cache;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.result.Ref;
import dev.batchscope.core.service.Design;
import dev.batchscope.core.service.GivenLimits;
import dev.batchscope.core.service.Options;
import dev.batchscope.core.sql.SavedQuery;
import dev.batchscope.report.InputWarnings;
import dev.batchscope.ui.support.Signal;
import dev.batchscope.ui.support.Tasks;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** The case that the window shows. Use it on the UI thread only. */
public final class OpenCase {

  private static final int MAX_UNREAD_SHOWN = 3;

  public final Signal changed = new Signal();
  public final Signal messageChanged = new Signal();
  public final Signal pinsChanged = new Signal();

  /** The owner of a change of the limit, which must not cancel an opening. */
  private final Object limiting = new Object();

  private final Services services;
  private final Cache cache;
  private final Tasks tasks;
  private final Scope scope;
  private Optional<Analyzed> current = Optional.empty();
  private SavedCase setup = SavedCase.BLANK;
  private SavedCase lastSaved = SavedCase.BLANK;
  private Optional<Path> file = Optional.empty();
  private String problem = "";
  private String confirmation = "";

  public OpenCase(Services services, Cache cache, Tasks tasks, Scope scope) {
    this.services = services;
    this.cache = cache;
    this.tasks = tasks;
    this.scope = scope;
  }

  public Optional<Analyzed> current() {
    return current;
  }

  /** The inputs, the limit, the notes, the pins and the what-if, as they would be saved. */
  public SavedCase setup() {
    return setup;
  }

  public Optional<Path> file() {
    return file;
  }

  /**
   * A case that was never saved has something to lose only once it has notes, pins, queries or
   * words for the reply. Designs alone are quickly made again.
   */
  public boolean hasUnsavedChanges() {
    return file.isPresent()
        ? !setup.equals(lastSaved)
        : !setup.notes().isBlank()
            || !setup.reply().isBlank()
            || !setup.pins().isEmpty()
            || !setup.queries().isEmpty();
  }

  public void setNotes(String notes) {
    setup = setup.withNotes(notes);
  }

  public void setReply(String words) {
    setup = setup.withReply(words);
  }

  public void setQueries(List<SavedQuery> queries) {
    setup = setup.withQueries(queries);
  }

  /** Pins a target, or takes its pin away. */
  public void togglePin(Ref ref) {
    List<Ref> pins = new ArrayList<>(setup.pins());
    if (!pins.remove(ref)) {
      pins.add(ref);
    }
    setup = setup.withPins(List.copyOf(pins));
    pinsChanged.fire();
  }

  public void setWhatIf(String log, List<Design> designs) {
    setup = setup.withWhatIf(log, designs);
  }

  void markSaved(Path target, SavedCase saved) {
    file = Optional.of(target);
    lastSaved = saved;
  }

  /**
   * Opens a setup's inputs, or the demo when it has none. The open case stays until the new one is
   * ready, so a failure loses nothing. {@code opened} runs before the views hear of it.
   *
   * @param extending whether it is the same case with more inputs, whose notes and file go on
   * @param mayReplace asked when the setup was changed while another case was opening
   */
  void load(
      SavedCase wanted,
      boolean extending,
      BooleanSupplier mayReplace,
      Runnable opened,
      Consumer<String> failed) {
    report("");
    SavedCase before = setup;
    Options options = wanted.limits().options();
    tasks.run(
        this,
        progress -> {
          Case found = openBeside(wanted.inputs(), options, progress);
          try {
            return Analyzed.of(services, found, options, wanted.inputs().isEmpty(), progress);
          } catch (RuntimeException | Error failure) {
            found.close();
            throw failure;
          }
        },
        analyzed -> {
          if (!extending && !setup.equals(before) && !mayReplace.getAsBoolean()) {
            analyzed.opened().close();
            return;
          }
          release();
          file = file.filter(unused -> extending);
          setup =
              extending ? setup.withInputs(wanted.inputs()).withLimits(wanted.limits()) : wanted;
          opened.run();
          current = Optional.of(analyzed);
          scope.offer(analyzed.opened().logs());
          announce();
          report(String.join("\n", InputWarnings.of(analyzed.opened(), MAX_UNREAD_SHOWN)));
        },
        failed,
        late -> late.opened().close());
  }

  /**
   * Opens some inputs, or the demo for none, and leaves the window's own case as it is. Any thread
   * may call it.
   */
  public Case openBeside(List<Path> inputs, Options options, Progress progress) {
    return services.open(
        inputs.isEmpty() ? List.of(services.demo(cache, progress)) : inputs,
        cache,
        options,
        progress);
  }

  /** Analyzes the case again with other limits. A log for which none is given has its own. */
  public void setLimits(GivenLimits limits) {
    current.ifPresent(
        before -> {
          Options options = limits.options();
          tasks.run(
              limiting,
              progress ->
                  Analyzed.of(services, before.opened(), options, before.synthetic(), progress),
              analyzed -> {
                setup = setup.withLimits(limits);
                current = Optional.of(analyzed);
                announce();
              },
              this::report);
        });
  }

  void close() {
    release();
    file = Optional.empty();
    setup = SavedCase.BLANK;
    scope.offer(List.of());
    announce();
  }

  /** Stops all work on the case and lets go of its files. */
  public void release() {
    tasks.cancelAll();
    current.ifPresent(analyzed -> analyzed.opened().close());
    current = Optional.empty();
  }

  private void announce() {
    report("");
    changed.fire();
    scope.changed.fire();
    pinsChanged.fire();
  }

  /** Why the last action failed, or empty. */
  public String problem() {
    return problem;
  }

  /** What the last action achieved, or empty. */
  public String confirmation() {
    return confirmation;
  }

  public void report(String text) {
    problem = text;
    confirmation = "";
    messageChanged.fire();
  }

  public void confirm(String text) {
    problem = "";
    confirmation = text;
    messageChanged.fire();
  }

  public Services services() {
    return services;
  }
}
