package dev.batchscope.core.browse;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.partitioningBy;

import dev.batchscope.core.Bytes;
import dev.batchscope.core.InputException;
import dev.batchscope.core.Progress;
import dev.batchscope.core.model.Batches;
import dev.batchscope.core.model.Kind;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.model.Records;
import dev.batchscope.core.service.Parameter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * A filter as it is typed into one field: words and {@code name:value} terms that must all hold.
 *
 * @param cause only the records that the one at this position caused
 * @param groups only the records that belong to all of these
 */
public record Search(RecordFilter filter, OptionalLong cause, List<Group> groups) {
  private static final List<String> NAMES =
      List.of("key", "instance", "position", "size", "cause", "text");

  /** One group of a dimension. */
  public record Group(Dimension dimension, String name) {}

  /** Says which terms there are. */
  public static String help(List<Dimension> dimensions) {
    return "Words are types or intents, as the listing shows them. Further terms: key:N instance:N position:35..40 size:1KiB.. cause:POSITION text:\"any text\""
        + dimensions.stream()
            .map(Dimension::id)
            .filter(id -> !NAMES.contains(id))
            .map(id -> " " + id + ":NAME")
            .collect(joining());
  }

  public static Search parse(String typed, Excerpt excerpt, List<Dimension> dimensions) {
    Map<String, String> terms = new HashMap<>();
    List<String> words = new ArrayList<>();
    List<Group> groups = new ArrayList<>();
    for (FilterTerm term : FilterTerm.parse(typed)) {
      String name = term.name().toLowerCase(Locale.ROOT);
      if (name.isEmpty()) {
        words.add(term.value());
      } else if (!NAMES.contains(name)) {
        groups.add(
            new Group(
                dimensions.stream()
                    .filter(one -> one.id().equalsIgnoreCase(name))
                    .findFirst()
                    .orElseThrow(
                        () ->
                            new InputException(
                                "There is no term '" + name + ":'. " + help(dimensions))),
                term.value()));
      } else if (terms.put(name, term.value()) != null) {
        throw new InputException("The term '" + name + ":' can be given only once.");
      }
    }
    Map<Boolean, List<String>> areTypes =
        words.stream().collect(partitioningBy(word -> isType(word, excerpt.logs())));
    ToLongFunction<String> number = text -> Parameter.wholeNumber(text, 0, Long.MAX_VALUE);
    Function<String, OptionalLong> optional =
        name -> Stream.ofNullable(terms.get(name)).mapToLong(number).findFirst();
    return new Search(
        new RecordFilter(
            Range.parse(terms.getOrDefault("position", ".."), number),
            excerpt.times(),
            Range.parse(terms.getOrDefault("size", ".."), Bytes::parse),
            areTypes.getOrDefault(true, List.of()),
            areTypes.getOrDefault(false, List.of()),
            optional.apply("key"),
            optional.apply("instance"),
            terms.getOrDefault("text", "")),
        optional.apply("cause"),
        List.copyOf(groups));
  }

  /** False for an intent. Any other word is refused. */
  private static boolean isType(String word, List<Log> logs) {
    List<Kind> kinds =
        logs.stream().flatMap(log -> log.records().kinds().stream()).distinct().toList();
    if (kinds.stream()
        .anyMatch(
            kind -> kind.type().equalsIgnoreCase(word) || kind.role().equalsIgnoreCase(word))) {
      return true;
    }
    if (kinds.stream().anyMatch(kind -> kind.intent().equalsIgnoreCase(word))) {
      return false;
    }
    throw new InputException(
        "No record here has the type or intent '"
            + word
            + "'. To search the content, type "
            + new FilterTerm("text", word).text());
  }

  public LongStream rows(Log log, Progress progress) {
    Records records = log.records();
    LongStream rows =
        filter
            .rows(log, progress)
            .filter(row -> cause.isEmpty() || records.cause(row) == cause.getAsLong());
    for (Group group : groups) {
      rows = rows.filter(group.dimension().members(log, group.name()));
    }
    return rows;
  }

  /** The batches with a matching record. The size is then the batch's charged one. */
  public LongStream batches(Log log, Progress progress) {
    var anySize =
        new RecordFilter(
            filter.positions(),
            filter.times(),
            Range.ALL,
            filter.types(),
            filter.intents(),
            filter.key(),
            filter.instance(),
            filter.text());
    Batches batches = log.batches();
    var previous = new AtomicLong(-1);
    return new Search(anySize, cause, groups)
        .rows(log, progress)
        .map(batches::ofRow)
        .filter(
            batch ->
                previous.getAndSet(batch) != batch
                    && filter.bytes().contains(batches.charged(batch)));
  }
}
