package dev.batchscope.core.service;

import dev.batchscope.core.InputException;
import dev.batchscope.core.Progress;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.result.Result;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** A question with typed parameters. Register it as a component, and it becomes a command. */
public sealed interface Query {
  /** The command's name. */
  String name();

  /** A line that says what it does, then any paragraphs of help. */
  List<String> description();

  List<Parameter<?>> parameters();

  /** The arguments with which it answers files that hold no data, such as those of a deployment. */
  default Optional<Arguments> argumentsFor(List<Path> files) {
    return Optional.empty();
  }

  /** A button that runs a query with the selected record's position. */
  record RecordAction(String label, Parameter<Long> position) {}

  /** A query that needs no opened input. */
  non-sealed interface Standalone extends Query {
    Result run(Arguments arguments, Options options, Progress progress);
  }

  /** A query about one log of a case. */
  non-sealed interface OnLog extends Query {
    Result run(Case opened, Log log, Arguments arguments, Options options, Progress progress);

    /** Offers the query on every record of a log. */
    default Optional<RecordAction> recordAction(Log log) {
      return Optional.empty();
    }
  }

  /** What a query is run with. */
  record Informed(Arguments arguments, Options options) {}

  /** One system's answer to a question that others answer too. They share one command. */
  interface ForSystem extends Standalone {
    String system();

    /** The lowest is the default. */
    int rank();

    /**
     * The settings that {@code --design} may hold besides the parameters and the limit. They reach
     * {@link #run} as arguments.
     */
    default List<Parameter<?>> designSettings() {
      return List.of();
    }

    /** Whether the command takes a case, by which it is informed. */
    default boolean takesCase() {
      return false;
    }

    /** The question with what a case knows filled in, such as a limit that its files state. */
    default Informed informedBy(Optional<Case> opened, Informed asked, Progress progress) {
      return asked;
    }

    /** Whether the command takes a design. */
    default boolean takesDesign() {
      return false;
    }

    /** This system's size errors in a text, with the most specific first. */
    default List<SizeError> errorsIn(PastedText pasted, Arguments arguments, Options options) {
      return List.of();
    }

    /** Answers {@code --error}, together with whatever else was given. */
    default Result explain(
        SizeError error, PastedText pasted, Arguments arguments, Options options) {
      if (!arguments.texts().getOrDefault("payload", List.of()).isEmpty()) {
        throw new InputException("Give either --error or --payload.");
      }
      return error.answer().build();
    }
  }
}
