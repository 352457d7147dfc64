package dev.batchscope.zeebe.engine.refusal;

import dev.batchscope.core.model.FieldsBuilder;
import dev.batchscope.core.model.Limit;
import dev.batchscope.core.model.ProvenLimit;
import dev.batchscope.core.model.Subject;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.service.Options;
import dev.batchscope.zeebe.engine.limit.FitAssessment;
import dev.batchscope.zeebe.engine.rebuild.Demand;
import dev.batchscope.zeebe.engine.rebuild.Rebuilt;
import dev.batchscope.zeebe.model.Partition;
import dev.batchscope.zeebe.model.PartitionGroup;
import dev.batchscope.zeebe.model.Subjects;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A refusal, held against all that its partition group proves about the limit.
 *
 * @param bounds of the limit that refused it
 * @param limitChanged whether it contradicts other batches, and so is judged alone
 */
public record RefusedBatch(
    Refusal refusal, RealLimit realLimit, ProvenLimit bounds, boolean limitChanged) {

  /** How the limit that refused a batch compares with the supposed one. */
  public enum RealLimit {
    AS_SUPPOSED,
    LOWER,
    /** The supposed limit would have held the batch, whose size is only an estimate. */
    PROBABLY_LOWER,
    HIGHER
  }

  /** The refused batches of a partition, the most frequent first. */
  public static List<RefusedBatch> in(Partition partition, Options options) {
    List<Refusal> refusals = Refusals.of(partition, options).kinds();
    if (refusals.isEmpty()) {
      return List.of();
    }
    ProvenLimit ofGroup = Refusals.provenIn(PartitionGroup.of(partition), options);
    return refusals.stream().map(refusal -> of(refusal, ofGroup)).toList();
  }

  private static RefusedBatch of(Refusal refusal, ProvenLimit ofGroup) {
    boolean changed = ofGroup.and(refusal.proof()).isContradictory();
    ProvenLimit proven = changed ? refusal.proof() : ofGroup.and(refusal.proof());
    if (proven.isBelow(refusal.limit())) {
      return new RefusedBatch(refusal, RealLimit.LOWER, proven, changed);
    }
    RealLimit otherwise =
        proven.isAbove(refusal.limit()) ? RealLimit.HIGHER : RealLimit.AS_SUPPOSED;
    return refusal
        .rebuilt()
        .filter(one -> one.demand.certainty() == Demand.Certainty.ESTIMATE && one.fits())
        .map(one -> proven.and(ProvenLimit.refused(one.batch.neededLimit())))
        .filter(probable -> !probable.isContradictory())
        .map(probable -> new RefusedBatch(refusal, RealLimit.PROBABLY_LOWER, probable, changed))
        .orElseGet(() -> new RefusedBatch(refusal, otherwise, proven, changed));
  }

  public boolean isLimitKnown() {
    return realLimit == RealLimit.AS_SUPPOSED;
  }

  /** False when the limit would have held what was rebuilt, which is then only a part of it. */
  public boolean isWhole() {
    long held = isLimitKnown() ? refusal.limit().bytes() : bounds.from();
    return refusal.rebuilt().filter(one -> one.batch.neededLimit() > held).isPresent();
  }

  /** The supposed limit or, where that is disproved, the possible one that is closest to it. */
  public Limit closestLimit() {
    Limit supposed = refusal.limit();
    return switch (realLimit) {
      case AS_SUPPOSED -> supposed;
      case LOWER, PROBABLY_LOWER -> supposed.or(Optional.of(bounds.below().orElseThrow() - 1));
      case HIGHER -> supposed.or(Optional.of(bounds.from()));
    };
  }

  /** Those of the examples. They name the heaviest variable when the whole batch is known. */
  public List<Subject> subjects() {
    String variable =
        refusal
            .rebuilt()
            .filter(unused -> isWhole())
            .flatMap(one -> one.batch.heaviestPayload())
            .flatMap(Rebuilt.Carried::variable)
            .orElse("");
    return refusal.examples().stream()
        .map(example -> example.subject().with(Subjects.VARIABLE, variable))
        .distinct()
        .toList();
  }

  /**
   * By how much the rebuilt batch misses the sizes that the broker reported, where both are known.
   */
  public Optional<Long> missBytes() {
    return refusal.rebuilt().flatMap(one -> refusal.report().missBy(one.batch));
  }

  /** The figures of {@code fit} and the bounds of the limit. What the data leaves open is nil. */
  public Value.Fields figures() {
    Map<String, Value> figures = new LinkedHashMap<>();
    refusal
        .rebuilt()
        .ifPresent(
            one ->
                one.figures()
                    .members()
                    .forEach(figure -> figures.put(figure.name(), figure.value())));
    figures.put("fits", new Value.Flag(false));
    figures.put("limitBytes", wholeIf(isLimitKnown(), refusal.limit().bytes()));
    if (!isWhole()) {
      figures.put("neededLimitBytes", Value.nil());
      figures.put("certainty", new Value.Text("at-least"));
    }
    if (!isLimitKnown() || !isWhole()) {
      figures.put("largestFittingBytes", Value.nil());
      figures.put("largestFittingCount", Value.nil());
    }
    figures.put(FitAssessment.LIMIT_FROM, wholeIf(bounds.from() > 0, bounds.from()));
    figures.put(
        FitAssessment.LIMIT_BELOW, wholeIf(bounds.below().isPresent(), bounds.below().orElse(0)));
    missBytes()
        .ifPresent(
            miss -> {
              figures.put("rebuiltAgrees", new Value.Flag(miss == 0));
              figures.put("rebuiltMissBytes", new Value.Whole(miss));
            });
    FieldsBuilder fields = Value.fields();
    figures.forEach(fields::put);
    return fields.putAll(refusal.report().figures()).build();
  }

  private static Value wholeIf(boolean isKnown, long number) {
    return isKnown ? new Value.Whole(number) : Value.nil();
  }
}
