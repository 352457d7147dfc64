package dev.batchscope.report.text;

import static java.util.stream.Collectors.joining;

import dev.batchscope.core.Bytes;
import dev.batchscope.core.Words;
import dev.batchscope.core.model.Limit;
import dev.batchscope.core.model.Span;
import dev.batchscope.core.model.Unread;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.Result;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What an analysis says of its inputs at a glance: the release, the time, the limit, and what is
 * missing.
 */
public record Glance(Result result) {
  private List<Value.Fields> systems() {
    return result
        .table("systems")
        .map(table -> table.rows().stream().map(table::fieldsOf).toList())
        .orElse(List.of());
  }

  /** It is empty without a log or state. */
  public String releases() {
    return systems().stream().map(system -> system.get("release").text()).collect(joining(", "));
  }

  public Optional<Span> span() {
    return systems().stream()
        .filter(system -> !system.get("from").isNil())
        .map(system -> new Span(system.get("from").number(), system.get("to").number()))
        .reduce(Span::and);
  }

  public Stream<String> limits() {
    return systems().stream()
        .filter(system -> !system.get("limitBytes").isNil())
        .map(Glance::limitOf)
        .distinct();
  }

  private static String limitOf(Value system) {
    String origin = system.get("limitOrigin").text();
    long lowest = system.get("limitBytes").number();
    long highest = system.get("highestLimitBytes").number();
    if (highest > lowest) {
      return "limits from " + Bytes.rounded(lowest) + " to " + Bytes.rounded(highest);
    }
    return "limit "
        + Bytes.rounded(lowest)
        + (origin.equals(Limit.Origin.DEFAULT.label())
            ? " (assumed)"
            : origin.equals(Limit.Origin.OPTION.label()) ? " (given)" : " (" + origin + ")");
  }

  public String line() {
    return Words.printable(
        Stream.of(Stream.of(releases()), span().map(Span::describe).stream(), limits())
            .flatMap(parts -> parts)
            .filter(part -> !part.isEmpty())
            .collect(joining(" · ")));
  }

  /** The sentences that say which inputs or checks the result lacks. */
  public List<String> gaps() {
    return result.headline().stream()
        .filter(sentence -> sentence.startsWith(Unread.INCOMPLETE))
        .toList();
  }
}
