package dev.batchscope.core.browse;

import static java.util.stream.Collectors.toSet;

import dev.batchscope.core.Progress;
import dev.batchscope.core.Words;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Fact;
import dev.batchscope.core.model.FieldsBuilder;
import dev.batchscope.core.model.Subject;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.Finding;
import dev.batchscope.core.result.Ref;
import dev.batchscope.core.result.Result;
import dev.batchscope.core.result.Table;
import dev.batchscope.core.result.TableOf;
import dev.batchscope.core.result.Unit;
import dev.batchscope.core.service.Options;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The answer to {@code explain}: the story of what has a key, with the findings that concern it.
 */
public final class Explanation {
  private static final int MAX_LINES = 50;

  private Explanation() {}

  /**
   * Reads a key as people paste it: with quotation marks, a label, or commas between its digits.
   */
  public static OptionalLong keyIn(String pasted) {
    Matcher match =
        Pattern.compile("[^\\d-]{0,60}?(\\d{1,3}(?:,\\d{3})+|\\d{1,19})[\\s\\p{Z}\\p{P}\\p{Cf}`]*")
            .matcher(pasted.strip());
    if (!match.matches()) {
      return OptionalLong.empty();
    }
    var number = new BigInteger(match.group(1).replace(",", ""));
    return number.bitLength() < Long.SIZE
        ? OptionalLong.of(number.longValue())
        : OptionalLong.empty();
  }

  public static Result of(long key, List<EntityHistory> found, Table lines, Result analysis) {
    Result.Builder result =
        Result.builder()
            .section("found", new Value.Flag(!found.isEmpty()))
            .section("key", new Value.Key(key));
    if (found.isEmpty()) {
      Stream.of("kind", "state", "subject").forEach(name -> result.section(name, Value.nil()));
      Stream.of("history", "waits", "related")
          .forEach(name -> result.section(name, Value.items(List.of())));
      return result
          .say(
              (lines.rows().isEmpty()
                      ? "Nothing in these inputs has the key " + key
                      : "Only the application logs name the key " + key)
                  + ". It may have ended before the logs begin, or belong to a partition that was not opened.")
          .addUnlessEmpty(lines)
          .section(lines.id(), lines.toValue())
          .build();
    }
    EntityHistory entity = found.get(0);
    entity.sentences().forEach(result::say);
    if (found.size() > 1) {
      result.say(
          "The inputs mix clusters, and "
              + found.size()
              + " entities have this key. This is the one of "
              + entity.subject().describe()
              + ". Open one cluster at a time to see the others.");
    }
    FieldsBuilder subject = Value.fields();
    entity.subject().path().forEach(part -> subject.put(part.kind(), part.id()));
    result.sections(
        Value.fields()
            .put("kind", entity.kind())
            .put("state", entity.state())
            .put("subject", subject.build())
            .put("records", entity.records())
            .build());
    Stream.of(
            waits(entity),
            findings(entity, analysis),
            facts(entity),
            related(entity),
            lines,
            history(entity))
        .forEach(table -> result.addUnlessEmpty(table).section(table.id(), table.toValue()));
    return result.build();
  }

  /** The entries of the application logs that name a key, or what its entity waits for. */
  public static Table linesOf(
      long key, List<EntityHistory> found, Case opened, Options options, Progress progress) {
    var listing = new LineListing(opened);
    Set<Long> keys =
        Stream.concat(
                Stream.of(key),
                found.stream()
                    .limit(1)
                    .flatMap(entity -> entity.waits().stream())
                    .map(EntityHistory.Wait::key))
            .collect(toSet());
    List<Long> items = listing.mentioning(keys, progress).limit(MAX_LINES + 1L).boxed().toList();
    return listing
        .columns(options.includePayloads())
        .of(items.subList(0, Math.min(items.size(), MAX_LINES)))
        .withNote(
            items.size() > MAX_LINES
                ? "These are the first " + MAX_LINES + " entries that name it."
                : "");
  }

  private static Table waits(EntityHistory entity) {
    return new TableOf<EntityHistory.Wait>("waits", "Waits for")
        .text("kind", "Kind", EntityHistory.Wait::kind)
        .text("element", "At", EntityHistory.Wait::element)
        .wholeIfKnown("since", "Since (UTC)", Unit.TIME, EntityHistory.Wait::since)
        .text("detail", "Detail", EntityHistory.Wait::detail)
        .key("key", "Key", EntityHistory.Wait::key)
        .leadingTo(wait -> new Ref.ToEntity(wait.key()))
        .of(entity.waits());
  }

  private static Table facts(EntityHistory entity) {
    return new TableOf<Fact>("facts", "Facts")
        .text("name", "Fact", Fact::name)
        .text("value", "Value", Fact::value)
        .of(entity.facts());
  }

  private static Table related(EntityHistory entity) {
    return new TableOf<EntityHistory.Related>("related", "Related")
        .text("relation", "Relation", EntityHistory.Related::relation)
        .text("kind", "Kind", EntityHistory.Related::kind)
        .key("key", "Key", EntityHistory.Related::key)
        .leadingTo(other -> new Ref.ToEntity(other.key()))
        .of(entity.related());
  }

  private static Table history(EntityHistory entity) {
    return new TableOf<EntityHistory.Step>("history", "History")
        .time("timestamp", "Time (UTC)", EntityHistory.Step::time)
        .text("valueType", "Type", step -> step.kind().type())
        .text("intent", "Intent", step -> step.kind().intent())
        .text("detail", "About", EntityHistory.Step::detail)
        .text("recordType", "Record", step -> step.kind().role())
        .text("log", "Log", EntityHistory.Step::log)
        .position("position", "Position", EntityHistory.Step::position)
        .leadingTo(step -> new Ref.ToRecord(step.log(), step.position()))
        .of(entity.history())
        .withNote(
            entity.records() > entity.history().size()
                ? "Of "
                    + Words.count(entity.records(), "record")
                    + ", these are the first and the last."
                : "");
  }

  private static Table findings(EntityHistory entity, Result analysis) {
    Set<Long> keys =
        Stream.concat(Stream.of(entity.key()), entity.waits().stream().map(EntityHistory.Wait::key))
            .collect(toSet());
    List<Subject> subjects =
        Stream.concat(
                Stream.of(entity.subject()),
                entity.waits().stream().map(EntityHistory.Wait::subject))
            .distinct()
            .toList();
    return new TableOf<Finding>("concerns", "Findings that concern it")
        .column(
            "severity",
            "Severity",
            Unit.MARK,
            finding -> new Value.Text(finding.severity().label()))
        .text("id", "Check", Finding::id)
        .text("summary", "Finding", Finding::summary)
        .leadingTo(finding -> new Ref.ToFinding(finding.ref()))
        .of(
            analysis.findings().stream()
                .filter(finding -> lists(finding, keys) || isAbout(finding, subjects))
                .toList());
  }

  private static boolean lists(Finding finding, Set<Long> keys) {
    return finding.tables().stream()
        .flatMap(table -> table.rows().stream())
        .flatMap(row -> row.cells().stream())
        .anyMatch(cell -> cell instanceof Value.Key && keys.contains(cell.number()));
  }

  /** A finding about a whole system or partition says nothing of one entity in it. */
  private static boolean isAbout(Finding finding, List<Subject> subjects) {
    return finding.subjects().stream()
        .filter(
            own ->
                !own.without(Subject.SYSTEM)
                    .without(Subject.PARTITION)
                    .without(Subject.INPUT)
                    .path()
                    .isEmpty())
        .anyMatch(
            own ->
                subjects.stream()
                    .anyMatch(
                        subject ->
                            own.path().stream()
                                .allMatch(
                                    part ->
                                        subject.id(part.kind()).equals(Optional.of(part.id())))));
  }
}
