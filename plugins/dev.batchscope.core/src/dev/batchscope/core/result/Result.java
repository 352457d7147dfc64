package dev.batchscope.core.result;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.batchscope.core.InputException;
import dev.batchscope.core.Words;
import dev.batchscope.core.model.FieldsBuilder;
import dev.batchscope.core.model.Subject;
import dev.batchscope.core.model.Unread;
import dev.batchscope.core.model.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What an analysis, a simulation or a query has to show.
 *
 * @param headline sentences that give the answer, before any detail
 * @param findings in the order of their {@link #trees}
 * @param sections the top-level members of the JSON document
 * @param topics by the id of a table, chart or finding
 */
public record Result(
    List<String> headline,
    List<KeyFigure> keyFigures,
    List<Finding> findings,
    List<Check> checks,
    List<Table> tables,
    List<Graphic> charts,
    Value.Fields sections,
    Map<String, Topic> topics) {

  private static final int MAX_NAMED = 10;

  /** A check that could not be made, which is not the same as one that passed. */
  public record NotChecked(String id, String reason) {}

  /** The gaps of the checks. Each is said once, and names its targets unless it holds for all. */
  public List<NotChecked> notChecked() {
    Map<String, Long> targets =
        checks.stream()
            .filter(check -> !check.target().isEmpty())
            .collect(groupingBy(Check::id, Collectors.counting()));
    Map<NotChecked, List<String>> named = new LinkedHashMap<>();
    for (Check check : checks) {
      check
          .gaps()
          .forEach(
              gap ->
                  named
                      .computeIfAbsent(new NotChecked(check.id(), gap), unused -> new ArrayList<>())
                      .add(check.target()));
    }
    List<NotChecked> all = new ArrayList<>();
    named.forEach(
        (gap, names) ->
            all.add(
                names.contains("") || names.size() == targets.getOrDefault(gap.id(), 0L)
                    ? gap
                    : new NotChecked(
                        gap.id(), Words.listed(names, MAX_NAMED) + ": " + gap.reason())));
    return List.copyOf(all);
  }

  /** The findings, with symptoms under their causes. */
  public List<FindingTree> trees() {
    return FindingTree.of(findings);
  }

  /** The same, with other findings in place of these. */
  public Result withFindings(List<Finding> others) {
    Builder changed =
        builder()
            .addAll(
                new Result(
                    headline, keyFigures, List.of(), checks, tables, charts, sections, topics));
    others.forEach(changed::add);
    return changed.build();
  }

  public Optional<Table> table(String id) {
    return tables.stream().filter(table -> table.id().equals(id)).findFirst();
  }

  public Optional<Finding> finding(String ref) {
    return findings.stream().filter(finding -> finding.ref().equals(ref)).findFirst();
  }

  public Topic topicOf(String id) {
    return topics.getOrDefault(id, Topic.OTHER);
  }

  /** The same, with its first sentence saying what its case lacks. */
  public Result noting(Unread unread) {
    Builder noted = builder();
    unread.headline().ifPresent(noted::say);
    return noted.addAll(this).build();
  }

  /** The same, with the charts and tables of another. */
  public Result showing(Result other) {
    return builder()
        .addAll(this)
        .addAll(
            new Result(
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                other.tables,
                other.charts,
                Value.fields().build(),
                other.topics))
        .build();
  }

  /** The findings that have one of these ids or refs. It throws when a name fits none. */
  public List<Finding> named(List<String> names) {
    BiPredicate<Finding, String> fits =
        (finding, name) -> finding.id().equals(name) || finding.ref().equals(name);
    for (String name : names) {
      if (findings.stream().noneMatch(finding -> fits.test(finding, name))) {
        throw new InputException(
            "These inputs have no finding '"
                + name
                + "'."
                + (findings.isEmpty()
                    ? ""
                    : " They have "
                        + Words.listed(
                            findings.stream().map(Finding::id).distinct().toList(), 2 * MAX_NAMED)
                        + "."));
      }
    }
    return findings.stream()
        .filter(finding -> names.stream().anyMatch(name -> fits.test(finding, name)))
        .toList();
  }

  /** The same, with everything in it filed under a topic. */
  public Result about(Topic topic) {
    return new Result(
        headline,
        keyFigures,
        findings,
        checks,
        tables,
        charts,
        sections,
        Stream.of(
                tables.stream().map(Table::id),
                charts.stream().map(Graphic::id),
                findings.stream().map(Finding::id),
                checks.stream().map(Check::id))
            .flatMap(ids -> ids)
            .distinct()
            .collect(Collectors.toMap(id -> id, id -> topic)));
  }

  public static Builder builder() {
    return new Builder();
  }

  /** Collects a result. It orders the findings, and gives each its ref. */
  public static final class Builder {
    private final List<String> headline = new ArrayList<>();
    private final List<KeyFigure> keyFigures = new ArrayList<>();
    private final List<Finding> findings = new ArrayList<>();
    private final Map<List<Object>, Check> checks = new LinkedHashMap<>();
    private final List<Table> tables = new ArrayList<>();
    private final List<Graphic> charts = new ArrayList<>();
    private final Map<String, Value> sections = new LinkedHashMap<>();

    private final Map<String, Topic> topics = new HashMap<>();

    private Builder() {}

    public Builder say(String sentence) {
      headline.add(sentence);
      return this;
    }

    public Builder add(Finding finding) {
      findings.add(finding);
      return this;
    }

    public Builder add(KeyFigure figure) {
      keyFigures.add(figure);
      return this;
    }

    public Builder add(Table table) {
      tables.add(table);
      return this;
    }

    public Builder add(Graphic chart) {
      charts.add(chart);
      return this;
    }

    public Builder addUnlessEmpty(Table table) {
      return table.rows().isEmpty() ? this : add(table);
    }

    public Builder notChecked(String id, String reason) {
      return add(new Check(id, Subject.NONE, "", Check.Outcome.NOT_CHECKED, List.of(reason)));
    }

    /**
     * Checks of one id on one target are joined, so that an id passes only when all its rules do.
     */
    public Builder add(Check check) {
      checks.merge(List.of(check.id(), check.subject(), check.target()), check, Check::and);
      return this;
    }

    /** Files the findings and checks of an id under a topic. */
    public Builder topic(String id, Topic topic) {
      topics.put(id, topic);
      return this;
    }

    /** Sets a member of the JSON document. Setting it again keeps its place. */
    public Builder section(String name, Value value) {
      sections.put(name, value);
      return this;
    }

    public Builder sections(Value fields) {
      fields.members().forEach(member -> section(member.name(), member.value()));
      return this;
    }

    public Builder addAll(Result other) {
      headline.addAll(other.headline());
      keyFigures.addAll(other.keyFigures());
      findings.addAll(other.findings());
      other.checks().forEach(this::add);
      tables.addAll(other.tables());
      charts.addAll(other.charts());
      topics.putAll(other.topics());
      return sections(other.sections());
    }

    /** A finding keeps its ref unless another has it. The others are numbered within their id. */
    private List<Finding> withRefs() {
      Set<String> given = findings.stream().map(Finding::ref).collect(toSet());
      Set<String> taken = new HashSet<>(Set.of(""));
      Map<String, Integer> numbers = new HashMap<>();
      List<Finding> named = new ArrayList<>();
      for (Finding finding : findings.stream().sorted(FindingTree.WORST_FIRST).toList()) {
        String ref = finding.ref();
        if (!taken.add(ref)) {
          do {
            ref = finding.id() + "-" + numbers.merge(finding.id(), 1, Integer::sum);
          } while (given.contains(ref));
        }
        named.add(finding.withRef(ref));
      }
      return named;
    }

    public Result build() {
      FieldsBuilder fields = Value.fields();
      sections.forEach(fields::put);
      return new Result(
          List.copyOf(headline),
          List.copyOf(keyFigures),
          FindingTree.flatten(FindingTree.of(withRefs())).stream()
              .map(FindingTree.Entry::finding)
              .toList(),
          List.copyOf(checks.values()),
          List.copyOf(tables),
          List.copyOf(charts),
          fields.build(),
          Map.copyOf(topics));
    }
  }
}
