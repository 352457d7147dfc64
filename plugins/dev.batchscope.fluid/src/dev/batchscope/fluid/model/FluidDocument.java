package dev.batchscope.fluid.model;

import dev.batchscope.core.Progress;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.model.Subject;
import dev.batchscope.core.rule.Requirement;
import dev.batchscope.core.rule.Targets;
import dev.batchscope.fluid.read.log.FluidLog;
import java.util.List;
import java.util.function.Supplier;

/**
 * One Fluid document while a task looks at it. Each model has a method {@code of} that takes one,
 * such as {@code TextWidth.of(document)}.
 */
public final class FluidDocument {
  public static final String SYSTEM = FluidLog.SYSTEM;

  /** The kind of subject that names a document. */
  public static final String DOCUMENT = FluidLog.DOCUMENT;

  /** The kind of subject that names a client, by the id that the server gave its connection. */
  public static final String CLIENT = "client";

  public static final Targets<FluidDocument> EACH =
      new Targets<>(
          SYSTEM,
          FluidDocument::isIn,
          (opened, progress) ->
              all(opened, progress).stream()
                  .map(one -> new Targets.Target<>(one, one.subject(), one.name()))
                  .toList(),
          "No Fluid document was opened. Ask for its op stream.");

  public static final Requirement<FluidDocument> BATCHES =
      Requirement.of(
          "batches",
          one -> one.log.batches().count() > 0,
          "The stream holds no complete batch of ops. Ask for a longer stretch of it.");

  private final Case opened;
  private final Log log;
  private final Progress progress;

  private FluidDocument(Case opened, Log log, Progress progress) {
    this.opened = opened;
    this.log = log;
    this.progress = progress;
  }

  /** Whether a case holds any Fluid document. */
  public static boolean isIn(Case opened) {
    return !opened.sources(FluidLog.class).isEmpty();
  }

  /** Each document once, however many captures of it were opened. */
  public static List<FluidDocument> all(Case opened, Progress progress) {
    return opened.sources(FluidLog.class).stream()
        .map(log -> new FluidDocument(opened, log, progress))
        .toList();
  }

  /** What the case calls it, such as {@code capture/messages}. */
  public String name() {
    return log.name();
  }

  public Subject subject() {
    return log.subject();
  }

  public Subject subjectOfClient(String clientId) {
    return subject().with(CLIENT, clientId);
  }

  public Log log() {
    return log;
  }

  /**
   * A model of this document, which is built once for the case and a key. It must not keep the
   * document, whose task may be cancelled.
   */
  <M> M model(Class<M> type, Object key, Supplier<M> build) {
    return opened.models().get(type, List.of(name(), key), build);
  }

  Progress progress() {
    return progress;
  }
}
