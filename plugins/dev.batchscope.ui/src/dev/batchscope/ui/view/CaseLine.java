package dev.batchscope.ui.view;

import static java.util.stream.Collectors.joining;

import dev.batchscope.core.Words;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.model.Span;
import dev.batchscope.core.result.Result;
import dev.batchscope.report.text.Glance;
import dev.batchscope.ui.model.Analyzed;
import java.util.Optional;
import java.util.stream.Stream;

/** The line that says which release wrote a case, what time it covers, and under which limit. */
public final class CaseLine {
  private CaseLine() {}

  public static Optional<Span> spanOf(Result result) {
    return new Glance(result).span();
  }

  public static String of(Analyzed analyzed) {
    var glance = new Glance(analyzed.result());
    Case opened = analyzed.opened();
    return Stream.of(
            Stream.of("Synthetic demo").filter(unused -> analyzed.synthetic()),
            Stream.of(glance.releases()),
            Stream.of(
                Stream.of(
                        Words.count(
                            opened.logs().size(),
                            opened.logs().stream()
                                .map(Log::noun)
                                .reduce((one, other) -> one.equals(other) ? one : "log")
                                .orElse("log")),
                        Words.count(opened.newestStores().size(), "state"),
                        Words.count(opened.dumps().size(), "dump"),
                        Words.count(opened.textLogs().size(), "application log"))
                    .filter(count -> !count.startsWith("0 "))
                    .collect(joining(", "))),
            glance.span().map(Span::describe).stream(),
            glance.limits())
        .flatMap(parts -> parts)
        .filter(part -> !part.isEmpty())
        .collect(joining("  ·  "));
  }
}
