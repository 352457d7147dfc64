package dev.batchscope.core.result;

import dev.batchscope.core.model.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A piece of advice. No part of it holds a payload's content.
 *
 * @param summary one sentence with the numbers in it
 * @param explanation the cause
 * @param threshold the rule that raised it
 * @param figures its numbers by name, for scripts
 * @param whatIf a simulation that shows the remedy
 * @param anatomy the batch that it is about
 */
public record Finding(
    String id,
    Severity severity,
    String summary,
    String explanation,
    String remedy,
    String threshold,
    List<Evidence> evidence,
    List<Table> tables,
    Value.Fields figures,
    Optional<WhatIf> whatIf,
    Optional<Anatomy> anatomy) {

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
    private String explanation = "";
    private String remedy = "";
    private String threshold = "";
    private Value.Fields figures = Value.fields().build();
    private Optional<WhatIf> whatIf = Optional.empty();

    private Optional<Anatomy> anatomy = Optional.empty();

    private Builder(String id, Severity severity, String summary) {
      this.id = id;
      this.severity = severity;
      this.summary = summary;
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

    public Finding build() {
      return new Finding(
          id,
          severity,
          summary,
          explanation,
          remedy,
          threshold,
          List.copyOf(evidence),
          List.copyOf(tables),
          figures,
          whatIf,
          anatomy);
    }
  }
}
