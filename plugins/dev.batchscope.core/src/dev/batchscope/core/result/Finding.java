package dev.batchscope.core.result;

import dev.batchscope.core.model.Span;
import dev.batchscope.core.model.Subject;
import dev.batchscope.core.model.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A piece of advice. No part of it holds a payload's content.
 *
 * @param ref names it within its result, which assigns it
 * @param reason a stable code, where several causes share the id
 * @param span when it happened, if the inputs tell
 * @param effect its measured value over its threshold, which orders findings of one severity
 * @param summary one sentence with the numbers in it
 * @param explanation the cause
 * @param threshold the rule that raised it
 * @param figures its numbers by name, for scripts
 * @param whatIf a simulation that shows the remedy
 * @param anatomy the batch that it is about
 * @param proof what a replay can show of its remedy, or has shown
 */
public record Finding(
    String id,
    String ref,
    Optional<String> reason,
    Severity severity,
    List<Subject> subjects,
    Optional<Span> span,
    double effect,
    Causes causes,
    String summary,
    String explanation,
    String remedy,
    String threshold,
    List<Evidence> evidence,
    List<Table> tables,
    Value.Fields figures,
    Optional<WhatIf> whatIf,
    Optional<Anatomy> anatomy,
    Proof proof) {

  /**
   * The refs of the findings that explain one.
   *
   * @param likely those that began no later
   * @param possible those that would be likely, but for a time that is not known
   */
  public record Causes(List<String> likely, List<String> possible) {
    public static final Causes NONE = new Causes(List.of(), List.of());
  }

  public Finding withRef(String name) {
    return copy(name, subjects, causes, remedy, proof);
  }

  public Finding withSubjects(List<Subject> others) {
    return copy(ref, others, causes, remedy, proof);
  }

  public Finding withCauses(Causes found) {
    return copy(ref, subjects, found, remedy, proof);
  }

  public Finding withProof(Proof shown, String agreeingRemedy) {
    return copy(ref, subjects, causes, agreeingRemedy, shown);
  }

  public Optional<Fix> fix() {
    return proof instanceof Fix fix ? Optional.of(fix) : Optional.empty();
  }

  private Finding copy(
      String ref, List<Subject> subjects, Causes causes, String remedy, Proof proof) {
    return new Finding(
        id,
        ref,
        reason,
        severity,
        subjects,
        span,
        effect,
        causes,
        summary,
        explanation,
        remedy,
        threshold,
        evidence,
        tables,
        figures,
        whatIf,
        anatomy,
        proof);
  }

  public record Evidence(String label, Ref ref) {}

  /** Settings to simulate on a log, each as {@code name=value}. */
  public record WhatIf(String log, List<String> settings) {}

  public static Builder of(String id, Severity severity, String summary) {
    return new Builder(id, severity, summary);
  }

  /** Collects a finding's optional parts. */
  public static final class Builder {
    private final String id;
    private final Severity severity;
    private final String summary;
    private final List<Evidence> evidence = new ArrayList<>();
    private final List<Table> tables = new ArrayList<>();
    private final Map<String, Subject> subjects = new LinkedHashMap<>();
    private Optional<String> reason = Optional.empty();
    private Optional<Span> span = Optional.empty();
    private double effect = 1;
    private String explanation = "";
    private String remedy = "";
    private String threshold = "";
    private Value.Fields figures = Value.fields().build();
    private Optional<WhatIf> whatIf = Optional.empty();

    private Optional<Anatomy> anatomy = Optional.empty();
    private Proof proof = new Proof.Unprovable(Proof.NO_WHAT_IF);

    private Builder(String id, Severity severity, String summary) {
      this.id = id;
      this.severity = severity;
      this.summary = summary;
    }

    public Builder about(Subject subject) {
      subjects.putIfAbsent(subject.describe(), subject);
      return this;
    }

    public Builder reason(String code) {
      reason = Optional.of(code);
      return this;
    }

    public Builder during(Span time) {
      span = Optional.of(time);
      return this;
    }

    public Builder effect(double timesThreshold) {
      effect = timesThreshold;
      return this;
    }

    public Builder explanation(String text) {
      explanation = text;
      return this;
    }

    public Builder remedy(String text) {
      remedy = text;
      return this;
    }

    public Builder threshold(String text) {
      threshold = text;
      return this;
    }

    public Builder evidence(String label, Ref ref) {
      evidence.add(new Evidence(label, ref));
      return this;
    }

    public Builder figures(Value.Fields named) {
      figures = named;
      return this;
    }

    public Builder table(Table table) {
      tables.add(table);
      return this;
    }

    public Builder whatIf(String log, String... settings) {
      whatIf = Optional.of(new WhatIf(log, List.of(settings)));
      return this;
    }

    public Builder anatomy(Anatomy batch) {
      anatomy = Optional.of(batch);
      return this;
    }

    public Builder proof(Proof possible) {
      proof = possible;
      return this;
    }

    public Finding build() {
      return new Finding(
          id,
          "",
          reason,
          severity,
          List.copyOf(subjects.values()),
          span,
          effect,
          Causes.NONE,
          summary,
          explanation,
          remedy,
          threshold,
          List.copyOf(evidence),
          List.copyOf(tables),
          figures,
          whatIf,
          anatomy,
          proof);
    }
  }
}
