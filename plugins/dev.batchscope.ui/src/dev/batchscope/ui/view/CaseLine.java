package dev.batchscope.ui.view;

import static java.util.stream.Collectors.joining;

import dev.batchscope.core.Bytes;
import dev.batchscope.core.Words;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Limit;
import dev.batchscope.core.model.Span;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.Result;
import dev.batchscope.ui.model.Analyzed;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The line that says which release wrote a case, what time it covers, and under which limit. */
public final class CaseLine {
  private CaseLine() {}

  private static List<Value.Fields> systems(Result result) {
    return result
        .table("systems")
        .map(table -> table.rows().stream().map(table::fieldsOf).toList())
        .orElse(List.of());
  }

  public static Optional<Span> spanOf(Result result) {
    return systems(result).stream()
        .filter(system -> !system.get("from").isNil())
        .map(system -> new Span(system.get("from").number(), system.get("to").number()))
        .reduce(Span::and);
  }

  public static String of(Analyzed analyzed) {
    List<Value.Fields> systems = systems(analyzed.result());
    Case opened = analyzed.opened();
    return Stream.of(
            Stream.of("Synthetic demo").filter(unused -> analyzed.synthetic()),
            Stream.of(
                systems.stream()
                    .map(system -> system.get("release").text())
                    .collect(joining(", "))),
            Stream.of(
                Stream.of(
                        Words.count(opened.logs().size(), "log"),
                        Words.count(opened.newestStores().size(), "state"),
                        Words.count(opened.dumps().size(), "dump"))
                    .filter(count -> !count.startsWith("0 "))
                    .collect(joining(", "))),
            spanOf(analyzed.result()).map(Span::describe).stream(),
            systems.stream()
                .filter(system -> !system.get("limitBytes").isNil())
                .map(CaseLine::limitOf)
                .distinct())
        .flatMap(parts -> parts)
        .filter(part -> !part.isEmpty())
        .collect(joining("  ·  "));
  }

  private static String limitOf(Value system) {
    String origin = system.get("limitOrigin").text();
    return "limit "
        + Bytes.rounded(system.get("limitBytes").number())
        + (origin.equals(Limit.Origin.DEFAULT.label())
            ? " (assumed)"
            : origin.equals(Limit.Origin.OPTION.label()) ? " (given)" : " (" + origin + ")");
  }
}
