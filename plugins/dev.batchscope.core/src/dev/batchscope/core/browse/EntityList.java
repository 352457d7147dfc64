package dev.batchscope.core.browse;

import dev.batchscope.core.Progress;
import dev.batchscope.core.result.Finding;
import java.util.Optional;
import java.util.function.Function;

/**
 * The live entities of one kind, as a listing of any length. Its column {@code key} names each.
 *
 * @param reader reads them all, which may take as long as an analysis
 * @param filterFor the filter that shows those which a finding counts, if it counts any
 */
public record EntityList(
    String id,
    String title,
    Function<Progress, SpilledTable> reader,
    Function<Finding, Optional<String>> filterFor) {}
