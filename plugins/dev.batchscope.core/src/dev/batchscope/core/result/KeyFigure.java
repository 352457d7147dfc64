package dev.batchscope.core.result;

import dev.batchscope.core.model.Value;

/**
 * One of the few numbers that describe a case at a glance.
 *
 * @param id for a count of entities, that of their list
 * @param value it is nil where the inputs do not tell
 * @param isLowerBound whether the inputs show only a part of what it counts
 * @param remark a few words that say what it is of, or why it is not known
 * @param check the id of the check that judges it, or empty
 */
public record KeyFigure(
    String id,
    String label,
    Value value,
    Unit unit,
    boolean isLowerBound,
    String remark,
    String check,
    Ref ref) {}
