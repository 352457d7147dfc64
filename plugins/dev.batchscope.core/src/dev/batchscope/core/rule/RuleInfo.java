package dev.batchscope.core.rule;

import static java.util.stream.Collectors.joining;

import dev.batchscope.core.result.Finding;
import dev.batchscope.core.result.Topic;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * A rule as data. The runner, the {@code rules} command, the window's help and the manual all read
 * it.
 *
 * @param id that of its findings. Rules that share an id differ in their {@code reason}.
 * @param reasons the codes between which it chooses for each finding, if it does, with their
 *     meanings
 * @param raisedWhen the condition and the severities, with every number a threshold
 * @param explanation what a finding means, and what causes it
 * @param method how it measures and where it stops, for the manual alone. It may be empty.
 * @param maxFindings how many findings are listed. One more sums up the rest.
 * @param isGeneral whether it states facts and claims no cause
 */
public record RuleInfo<T>(
    String id,
    Optional<String> reason,
    List<Reason> reasons,
    String title,
    Topic topic,
    Targets<T> targets,
    List<Requirement<T>> requirements,
    List<Threshold> thresholds,
    List<Symptom> explains,
    Template summary,
    Template raisedWhen,
    Template explanation,
    Template remedy,
    Template method,
    int maxFindings,
    boolean isGeneral) {
  private static final int DEFAULT_MAX_FINDINGS = 20;

  public record Reason(String code, String meaning) {}

  /**
   * The id of findings that this rule's may cause, where their subjects agree on a kind.
   *
   * @param isTimed whether the cause must have begun no later
   */
  public record Symptom(String id, String kind, boolean isTimed) {}

  public static <T> Builder<T> of(String id, Targets<T> targets) {
    return new Builder<>(id, targets);
  }

  /** {@code batch-near-limit}, or with a reason {@code batch-near-limit/job-activation}. */
  public String name() {
    return id + reason.map(code -> "/" + code).orElse("");
  }

  /** Whether a finding is one of this rule's. */
  public boolean raised(Finding finding) {
    return finding.id().equals(id)
        && (finding.reason().equals(reason)
            || reasons.stream()
                .anyMatch(known -> finding.reason().equals(Optional.of(known.code()))));
  }

  /** The words for a threshold. */
  Optional<String> threshold(String name) {
    return thresholds.stream()
        .filter(one -> one.name().equals(name))
        .map(Threshold::words)
        .findFirst();
  }

  /**
   * One of its texts without a finding: thresholds are filled in, and {@code blank} marks the rest.
   */
  public String inGeneral(Template text, UnaryOperator<String> blank) {
    return text.fill(name -> threshold(name).orElseGet(() -> blank.apply(name)));
  }

  /** When it raises a finding, with the values of its thresholds. */
  public String condition() {
    return inGeneral(raisedWhen, name -> name);
  }

  /** Collects a rule's description. A title and a summary are required. */
  public static final class Builder<T> {
    private final String id;
    private final Targets<T> targets;
    private final List<Reason> reasons = new ArrayList<>();
    private final List<Requirement<T>> requirements = new ArrayList<>();
    private final List<Threshold> thresholds = new ArrayList<>();
    private final List<Symptom> explains = new ArrayList<>();
    private Optional<String> reason = Optional.empty();
    private String title = "";
    private Topic topic = Topic.OTHER;
    private String summary = "";
    private String raisedWhen = "";
    private String explanation = "";
    private String remedy = "";
    private String method = "";
    private int maxFindings = DEFAULT_MAX_FINDINGS;
    private boolean isGeneral;

    private Builder(String id, Targets<T> targets) {
      this.id = id;
      this.targets = targets;
    }

    /** Tells this rule from the others that raise the same id. */
    public Builder<T> reason(String code) {
      reason = Optional.of(code);
      return this;
    }

    /** Declares a code that a finding of this rule may choose. */
    public Builder<T> mayGiveReason(String code, String meaning) {
      reasons.add(new Reason(code, meaning));
      return this;
    }

    public Builder<T> title(String text) {
      title = text;
      return this;
    }

    /** Picks the view that lists its findings, besides the overview. */
    public Builder<T> topic(Topic view) {
      topic = view;
      return this;
    }

    @SafeVarargs
    public final Builder<T> requires(Requirement<T>... needed) {
      Collections.addAll(requirements, needed);
      return this;
    }

    public Builder<T> thresholds(Threshold... used) {
      Collections.addAll(thresholds, used);
      return this;
    }

    public Builder<T> explains(String symptomId, String kind) {
      explains.add(new Symptom(symptomId, kind, true));
      return this;
    }

    /**
     * The same for a symptom that has no time, or one by another clock. A finding that is only an
     * info must still have begun first.
     */
    public Builder<T> explainsAtAnyTime(String symptomId, String kind) {
      explains.add(new Symptom(symptomId, kind, false));
      return this;
    }

    public Builder<T> summary(String template) {
      summary = template;
      return this;
    }

    public Builder<T> raisedWhen(String template) {
      raisedWhen = template;
      return this;
    }

    public Builder<T> explanation(String template) {
      explanation = template;
      return this;
    }

    public Builder<T> remedy(String template) {
      remedy = template;
      return this;
    }

    public Builder<T> method(String template) {
      method = template;
      return this;
    }

    public Builder<T> maxFindings(int listed) {
      maxFindings = listed;
      return this;
    }

    /** Its findings stand below any finding that explains them, whichever began first. */
    public Builder<T> general() {
      isGeneral = true;
      return this;
    }

    public RuleInfo<T> build() {
      if (title.isEmpty() || summary.isEmpty()) {
        throw new IllegalStateException("The rule " + id + " needs a title and a summary.");
      }
      return new RuleInfo<>(
          id,
          reason,
          List.copyOf(reasons),
          title,
          topic,
          targets,
          List.copyOf(requirements),
          List.copyOf(thresholds),
          List.copyOf(explains),
          new Template(summary),
          new Template(raisedWhen.isEmpty() ? listedThresholds() : raisedWhen),
          new Template(explanation),
          new Template(remedy),
          new Template(method),
          maxFindings,
          isGeneral);
    }

    private String listedThresholds() {
      return thresholds.isEmpty()
          ? "Any occurrence."
          : thresholds.stream()
              .map(one -> one.name() + " is {{" + one.name() + "}}.")
              .collect(joining(" "));
    }
  }

  /** That of its rule, or else its id. */
  public static String titleOf(Finding finding, List<RuleInfo<?>> rules) {
    return rules.stream()
        .filter(rule -> rule.raised(finding))
        .map(RuleInfo::title)
        .findFirst()
        .orElse(finding.id());
  }
}
