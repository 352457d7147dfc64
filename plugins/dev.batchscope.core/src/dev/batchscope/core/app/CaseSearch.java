package dev.batchscope.core.app;

import dev.batchscope.core.Bytes;
import dev.batchscope.core.InputException;
import dev.batchscope.core.Progress;
import dev.batchscope.core.Words;
import dev.batchscope.core.browse.Dimension;
import dev.batchscope.core.browse.Excerpt;
import dev.batchscope.core.browse.Explanation;
import dev.batchscope.core.browse.FilterTerm;
import dev.batchscope.core.browse.Listings;
import dev.batchscope.core.browse.Presentation;
import dev.batchscope.core.browse.Search;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.model.Records;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.Ref;
import dev.batchscope.core.result.Result;
import dev.batchscope.core.service.Options;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.ObjLongConsumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds in a case whatever a typed or pasted text names: a key, a position, a name or a filter. */
public record CaseSearch(Services services, Case opened, Result analysis, Options options) {
  /** The sort of the hit that offers to search what the records hold. */
  public static final String CONTENT = "Content";

  private static final int MAX_OF_A_SORT = 25;
  private static final int MAX_KEYS = 5;
  private static final int MAX_TEXT = 200;

  /** A number within a message is taken for a key only if it is as long as one. */
  private static final Pattern KEY = Pattern.compile("(?<![\\d.])\\d{15,19}(?!\\d)");

  /** One thing that was found. {@code sort} says what it is. */
  public record Hit(String sort, String name, String detail, Ref ref) {}

  /** Where the text holds the key of an entity, only entities are found. */
  public List<Hit> find(String typed, Progress progress) {
    String text = typed.strip();
    OptionalLong number = Explanation.keyIn(text);
    List<Hit> entities =
        Stream.concat(
                number.stream().boxed(),
                KEY.matcher(text)
                    .results()
                    .flatMap(key -> Explanation.keyIn(key.group()).stream().boxed()))
            .distinct()
            .limit(MAX_KEYS)
            .flatMap(key -> services.entities(opened, key, options, progress).stream().limit(1))
            .map(
                entity ->
                    new Hit(
                        "Keys",
                        entity.kind() + " " + entity.key(),
                        entity.sentences().get(0),
                        new Ref.ToEntity(entity.key())))
            .toList();
    if (!entities.isEmpty() || text.length() > MAX_TEXT) {
      return entities;
    }
    progress.begin("Searching");
    List<Dimension> dimensions = Presentation.dimensionsOf(services.extensions(), opened.logs());
    Predicate<String> matches =
        name -> name.toLowerCase(Locale.ROOT).contains(text.toLowerCase(Locale.ROOT));
    return Stream.of(
            text.matches("[\\d,]+")
                ? number.stream().boxed().flatMap(own -> numbered(own, progress))
                : Stream.<Hit>empty(),
            filtered(text, dimensions),
            dimensions.stream()
                .filter(dimension -> !dimension.id().equals("instance"))
                .flatMap(dimension -> groups(dimension, matches, progress)),
            inAnalysis(matches),
            opened.textLogs().stream()
                .limit(1)
                .map(
                    log ->
                        new Hit(
                            CONTENT,
                            "Look for it in the application logs",
                            "",
                            new Ref.ToListing(
                                Ref.ToListing.LINES,
                                new FilterTerm(
                                        number.isPresent() && KEY.matcher(text).matches()
                                            ? "key"
                                            : "",
                                        text)
                                    .text(),
                                ""))),
            opened.logs().stream()
                .limit(1)
                .map(
                    log ->
                        new Hit(
                            CONTENT,
                            "Look for it in every record",
                            "This reads the logs themselves, which takes longer.",
                            new Ref.ToListing(
                                Ref.ToListing.RECORDS, new FilterTerm("text", text).text(), ""))))
        .flatMap(hits -> hits)
        .toList();
  }

  private Stream<Hit> numbered(long number, Progress progress) {
    return opened.logs().stream()
        .flatMap(
            log -> {
              Records records = log.records();
              BiFunction<String, Long, Hit> hit =
                  (column, row) ->
                      new Hit(
                          "Records",
                          column + " " + number + " of " + log.name(),
                          records.kind(row).label(),
                          Ref.to(log, records.position(row)));
              return Stream.concat(
                  Stream.of(records.rowOf(number))
                      .filter(row -> row >= 0)
                      .map(row -> hit.apply(log.terms().position(), row)),
                  records
                      .rowsOf(kind -> true, progress)
                      .filter(row -> records.key(row) == number)
                      .limit(1)
                      .mapToObj(row -> hit.apply(log.terms().key(), row)));
            })
        .limit(MAX_OF_A_SORT);
  }

  private Stream<Hit> filtered(String text, List<Dimension> dimensions) {
    try {
      Search.parse(text, Excerpt.whole(opened), dimensions);
      return Stream.of(
          new Hit(
              "Records",
              "The records that match this filter",
              "",
              new Ref.ToListing(Ref.ToListing.RECORDS, text, "")));
    } catch (InputException noFilter) {
      return Stream.empty();
    }
  }

  private Stream<Hit> groups(Dimension dimension, Predicate<String> matches, Progress progress) {
    Map<String, Long> counts = new TreeMap<>();
    Set<String> others = new HashSet<>();
    ObjLongConsumer<String> count =
        (name, bytes) -> {
          if (others.contains(name)) {
            return;
          }
          if (counts.containsKey(name) || (counts.size() < MAX_OF_A_SORT && matches.test(name))) {
            counts.merge(name, bytes, Long::sum);
          } else if (others.size() < Short.MAX_VALUE) {
            others.add(name);
          }
        };
    for (Log log : opened.logs()) {
      Dimension.Reader reader = dimension.reader().apply(log);
      log.records().rowsOf(kind -> true, progress).forEach(row -> reader.read(row, count));
    }
    return counts.entrySet().stream()
        .map(
            group ->
                new Hit(
                    dimension.title(),
                    group.getKey(),
                    Bytes.rounded(group.getValue()) + " in the logs",
                    new Ref.ToListing(
                        Ref.ToListing.RECORDS,
                        new FilterTerm(dimension.id(), group.getKey()).text(),
                        "")));
  }

  private Stream<Hit> inAnalysis(Predicate<String> matches) {
    return Stream.of(
            analysis.findings().stream()
                .filter(finding -> matches.test(finding.id() + " " + finding.summary()))
                .map(
                    finding ->
                        new Hit(
                            "Findings",
                            finding.id(),
                            finding.summary(),
                            new Ref.ToFinding(finding.ref()))),
            Listings.familiesOf(opened.newestStores()).stream()
                .filter(one -> matches.test(one.family().name()))
                .map(
                    one ->
                        new Hit(
                            "Column families",
                            one.family().name(),
                            Words.count(one.family().keys(), "key") + " in " + one.store().name(),
                            new Ref.ToFamily(one.store().name(), one.family().name()))),
            analysis.tables().stream()
                .filter(
                    table ->
                        matches.test(table.title())
                            || table.rows().stream()
                                .flatMap(row -> row.cells().stream())
                                .map(Value::text)
                                .anyMatch(matches))
                .map(table -> new Hit("Tables", table.title(), "", new Ref.ToTable(table.id()))))
        .flatMap(hits -> hits.limit(MAX_OF_A_SORT));
  }
}
