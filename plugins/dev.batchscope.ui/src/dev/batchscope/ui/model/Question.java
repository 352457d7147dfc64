package dev.batchscope.ui.model;

import dev.batchscope.core.Bytes;
import dev.batchscope.core.InputException;
import dev.batchscope.core.app.Services;
import dev.batchscope.core.io.SmallFiles;
import dev.batchscope.core.service.Arguments;
import dev.batchscope.core.service.PastedText;
import dev.batchscope.core.service.SystemChoice;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A query with its arguments, and with an error that was pasted. */
public record Question(String query, Arguments arguments, Optional<String> pasted) {
  /** The query that says whether something will fit, and explains size errors. */
  public static final String FIT = "fit";

  /** The argument that names the log which a query is about. */
  public static final String LOG = "log";

  private static final long MAX_ERROR_BYTES = Bytes.MIB;

  /** For files that are not data, but what a query takes. */
  static Optional<Question> aboutFiles(Services services, List<Path> files) {
    return services.queries().stream()
        .flatMap(
            query ->
                query
                    .argumentsFor(files)
                    .map(arguments -> new Question(query.name(), arguments, Optional.empty()))
                    .stream())
        .findFirst();
  }

  /** For a text that holds a size error. */
  public static Optional<Question> aboutError(Services services, String text) {
    return services.queries().stream()
        .filter(query -> query.name().equals(FIT))
        .flatMap(
            query ->
                query instanceof SystemChoice choice
                    ? choice.systemOf(PastedText.of("", text)).stream()
                    : Stream.empty())
        .map(system -> new Question(FIT, Arguments.NONE.with("system", system), Optional.of(text)))
        .findFirst();
  }

  /** The same for a file that holds one. */
  static Optional<Question> aboutErrorIn(Services services, Path file) {
    try {
      return Files.isRegularFile(file) && file.toFile().length() <= MAX_ERROR_BYTES
          ? aboutError(services, SmallFiles.readText(file))
          : Optional.empty();
    } catch (InputException noText) {
      return Optional.empty();
    }
  }
}
