package dev.batchscope.core.rule;

import dev.batchscope.core.InputException;
import dev.batchscope.core.model.FieldsBuilder;
import dev.batchscope.core.model.Span;
import dev.batchscope.core.model.Subject;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.Anatomy;
import dev.batchscope.core.result.Criterion;
import dev.batchscope.core.result.Finding;
import dev.batchscope.core.result.Proof;
import dev.batchscope.core.result.Ref;
import dev.batchscope.core.result.Severity;
import dev.batchscope.core.result.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * A finding that a rule has raised and is filling in. Its texts are the rule's, unless it replaces
 * them.
 */
public final class RaisedFinding {
  private final RuleInfo<?> rule;
  private final Severity severity;
  private final Subject subject;
  private final Map<String, String> words = new HashMap<>();
  private final Map<String, Value> figures = new LinkedHashMap<>();
  private final List<Consumer<Finding.Builder>> parts = new ArrayList<>();
  private Template summary;
  private Supplier<String> explanation;
  private Supplier<String> remedy;

  RaisedFinding(RuleInfo<?> rule, String target, Severity severity, Subject subject) {
    this.rule = rule;
    this.severity = severity;
    this.subject = subject;
    summary = rule.summary();
    explanation = () -> fill(rule.explanation());
    remedy = () -> fill(rule.remedy());
    words.put("target", target);
    rule.reason().ifPresent(code -> parts.add(finding -> finding.reason(code)));
  }

  public RaisedFinding figure(Figure figure, long value) {
    return text(figure.name(), figure.measure().write(value))
        .figure(figure.name(), new Value.Whole(value));
  }

  public RaisedFinding figure(Figure figure, double value) {
    return text(figure.name(), figure.measure().write(value))
        .figure(figure.name(), new Value.Decimal(value));
  }

  /** A member of {@code figures} that is no number, such as a flag, a key or a name. */
  public RaisedFinding figure(String name, Value value) {
    figures.put(name, value);
    return this;
  }

  /** Fills a placeholder with words, such as a name from the input. */
  public RaisedFinding text(String name, String text) {
    words.put(name, text);
    return this;
  }

  /**
   * The value that reached a threshold. The further above it is, the earlier the finding is listed.
   */
  public RaisedFinding measured(Threshold threshold, double value) {
    return with(finding -> finding.effect(value / threshold.value()));
  }

  public RaisedFinding measured(Threshold threshold, long value) {
    return measured(threshold, (double) value);
  }

  /** A further subject. The placeholders are filled from the first. */
  public RaisedFinding alsoAbout(Subject other) {
    return with(finding -> finding.about(other));
  }

  /** One of the codes that the rule declares. */
  public RaisedFinding reason(String code) {
    if (rule.reasons().stream().noneMatch(known -> known.code().equals(code))) {
      throw new IllegalArgumentException(rule.name() + " declares no reason " + code);
    }
    return with(finding -> finding.reason(code));
  }

  /** When it happened. A finding is a likely cause only of what began no earlier. */
  public RaisedFinding during(Span span) {
    return with(finding -> finding.during(span));
  }

  public RaisedFinding during(Optional<Span> span) {
    return span.map(this::during).orElse(this);
  }

  /** A summary is always a template, so that each of its numbers is a figure. */
  public RaisedFinding summary(Template other) {
    summary = other;
    return this;
  }

  public RaisedFinding explanation(Template other) {
    explanation = () -> fill(other);
    return this;
  }

  /** Words that are taken as they are. */
  public RaisedFinding explanation(String text) {
    explanation = () -> text;
    return this;
  }

  public RaisedFinding remedy(Template other) {
    remedy = () -> fill(other);
    return this;
  }

  /** Words that are taken as they are. */
  public RaisedFinding remedy(String text) {
    remedy = () -> text;
    return this;
  }

  public RaisedFinding evidence(String label, Ref ref) {
    return with(finding -> finding.evidence(label, ref));
  }

  public RaisedFinding table(Table table) {
    return with(finding -> finding.table(table));
  }

  /** A simulation that shows the remedy, with each setting as {@code name=value}. */
  public RaisedFinding whatIf(String log, String... settings) {
    return with(finding -> finding.whatIf(log, settings));
  }

  /** How a replay can prove the remedy. */
  public RaisedFinding provenBy(Criterion criterion) {
    return with(finding -> finding.proof(criterion));
  }

  /** Says why no replay can prove the remedy. */
  public RaisedFinding unprovable(String reason) {
    return with(finding -> finding.proof(new Proof.Unprovable(reason)));
  }

  public RaisedFinding anatomy(Anatomy batch) {
    return with(finding -> finding.anatomy(batch));
  }

  private RaisedFinding with(Consumer<Finding.Builder> part) {
    parts.add(part);
    return this;
  }

  Finding build() {
    FieldsBuilder named = Value.fields();
    figures.forEach(named::put);
    Finding.Builder finding =
        Finding.of(rule.id(), severity, fill(summary))
            .about(subject)
            .explanation(explanation.get())
            .remedy(remedy.get())
            .threshold(rule.condition())
            .figures(named.build());
    parts.forEach(part -> part.accept(finding));
    return finding.build();
  }

  private String fill(Template template) {
    return template.fill(
        name ->
            Optional.ofNullable(words.get(name))
                .or(() -> subject.id(name))
                .or(() -> rule.threshold(name))
                .orElseThrow(
                    () ->
                        new InputException(
                            "The rule " + rule.name() + " has no value for {{" + name + "}}.")));
  }
}
