package dev.batchscope.zeebe.sample.broker;

import static java.util.Objects.requireNonNull;

import dev.batchscope.core.model.Kind;
import dev.batchscope.core.model.Value;
import dev.batchscope.zeebe.engine.shape.Written;
import dev.batchscope.zeebe.pack.PackEncoder;
import dev.batchscope.zeebe.record.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What processing one command produces. */
public final class Step {
  /**
   * Produces a command's step. It runs once; what must wait until the step is written goes in
   * {@link #then}.
   */
  public interface Handler {
    void process(Step step);
  }

  /** A record on its way to the log. Only commands have a handler. */
  static final class Entry {
    final Written record;
    final byte[] value;
    final @Nullable Handler handler;
    String rejection = "";
    String reason = "";
    Runnable whenRefused = () -> {};
    boolean processed;
    long position;
    private @Nullable Step step;

    Entry(Written record, @Nullable Handler handler) {
      this.record = record;
      this.handler = handler;
      value = PackEncoder.encode(record.value());
    }

    /** Kept, so that a step that did not fit is written later with the same keys. */
    Step step() {
      if (step == null) {
        step = new Step(record);
        requireNonNull(handler).process(step);
      }
      return step;
    }
  }

  final List<Entry> entries = new ArrayList<>();
  final List<Runnable> effects = new ArrayList<>();
  private final Written command;

  Step(Written command) {
    this.command = command;
  }

  public Step event(String type, String intent, long key, Value value) {
    return add(Written.event(type, intent, key, value));
  }

  public Step add(Written event) {
    entries.add(new Entry(event, null));
    return this;
  }

  public Step followUp(Written followUp, Handler handler) {
    entries.add(new Entry(followUp, handler));
    return this;
  }

  /** Adds records of which every command is processed by the same handler. */
  public Step addAll(List<Written> records, Function<Written, Handler> handlers) {
    records.forEach(
        record ->
            entries.add(new Entry(record, record.isCommand() ? handlers.apply(record) : null)));
    return this;
  }

  public Step reject(String type, String reason, Value value) {
    var entry =
        new Entry(
            new Written(
                new Kind(Names.REJECTION, command.kind().type(), command.kind().intent()),
                command.key(),
                value),
            null);
    entry.rejection = type;
    entry.reason = reason;
    entries.add(entry);
    return this;
  }

  /** Runs once the step is in the log. */
  public Step then(Runnable effect) {
    effects.add(effect);
    return this;
  }
}
