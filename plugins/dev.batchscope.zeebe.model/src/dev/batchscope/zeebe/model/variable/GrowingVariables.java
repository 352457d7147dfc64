package dev.batchscope.zeebe.model.variable;

import static java.util.stream.Collectors.groupingBy;

import dev.batchscope.core.index.KeyTotals;
import dev.batchscope.core.model.Records;
import dev.batchscope.core.model.Span;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.rule.Requirement;
import dev.batchscope.zeebe.model.Partition;
import dev.batchscope.zeebe.model.Subjects;
import dev.batchscope.zeebe.model.fields.ProcessInstanceValue;
import dev.batchscope.zeebe.model.fields.VariableValue;
import dev.batchscope.zeebe.read.log.ZeebeLog;
import dev.batchscope.zeebe.read.log.ZeebeRecords;
import dev.batchscope.zeebe.read.pack.PackDecoder;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Finds the collections that a log rewrites as they grow, in bounded memory. */
public final class GrowingVariables {
  public static final Requirement<Partition> REQUIRED =
      Partition.records("variable records", VariableValue.TYPE);

  /** So many candidates are followed in one pass over the log. */
  private static final int CANDIDATES_PER_PASS = 100_000;

  /**
   * What counts as growing.
   *
   * @param minGrowingShare the share of the rewrites that are larger than the one before
   * @param minBytes what the rewrites take in the log, by the end of the loop
   */
  public record Criteria(long minRewrites, double minGrowingShare, long minBytes) {}

  private final Partition partition;
  private final Criteria criteria;
  private final ZeebeLog log;
  private final Records records;
  private final ZeebeRecords details;
  private final List<GrowingVariable> found = new ArrayList<>();

  /** The earliest last rewrite of a list with open entries. No such loop has ended before it. */
  private long firstOpenRow;

  private GrowingVariables(Partition partition, Criteria criteria) {
    this.partition = partition;
    this.criteria = criteria;
    log = partition.data().log().orElseThrow();
    records = log.records();
    details = log.details();
    firstOpenRow = records.count();
  }

  /** For each variable of a process, the scopes in which it grows. The heaviest come first. */
  public static List<List<GrowingVariable>> of(Partition partition, Criteria criteria) {
    return List.copyOf(
        new GrowingVariables(partition, criteria)
            .find()
            .sorted(Comparator.comparingLong(GrowingVariable::projectedBytes).reversed())
            .collect(
                groupingBy(
                    one -> List.of(one.process(), one.name()),
                    LinkedHashMap::new,
                    Collectors.toList()))
            .values());
  }

  private Stream<GrowingVariable> find() {
    List<KeyTotals.Total> candidates = new ArrayList<>();
    try (var totals = new KeyTotals(partition.opened(), partition.progress())) {
      updates().forEach(row -> totals.add(variableAt(row), row, records.bytes(row)));
      totals.forEach(
          rewrites -> {
            if (rewrites.count() >= criteria.minRewrites()
                && details.length(rewrites.lastRow()) > details.length(rewrites.firstRow())) {
              candidates.add(rewrites);
            }
            if (candidates.size() == CANDIDATES_PER_PASS) {
              keepGrowing(candidates);
              candidates.clear();
            }
          });
    }
    keepGrowing(candidates);
    Set<Long> ended = endedScopes();
    return found.stream()
        .map(one -> ended.contains(one.scope()) ? one.withoutOutlook() : one)
        .filter(this::isHeavy);
  }

  private LongStream updates() {
    return records.rowsOf(VariableValue.UPDATED, partition.progress());
  }

  /** A hash of the variable's scope and name. */
  private long variableAt(long row) {
    return HashCommon.mix(details.scope(row)) + details.name(row).hashCode();
  }

  private boolean isHeavy(GrowingVariable variable) {
    return variable.projectedBytes() >= criteria.minBytes();
  }

  private void keepGrowing(List<KeyTotals.Total> candidates) {
    if (candidates.isEmpty()) {
      return;
    }
    var lengths = new Long2LongOpenHashMap();
    var increases = new Long2LongOpenHashMap();
    candidates.forEach(rewrites -> lengths.put(rewrites.key(), 0));
    updates()
        .forEach(
            row -> {
              long variable = variableAt(row);
              if (lengths.containsKey(variable)
                  && lengths.put(variable, details.length(row)) < details.length(row)) {
                increases.addTo(variable, 1);
              }
            });
    for (KeyTotals.Total rewrites : candidates) {
      if (increases.get(rewrites.key()) >= criteria.minGrowingShare() * rewrites.count()) {
        measure(rewrites)
            .filter(this::isHeavy)
            .ifPresent(variable -> keep(variable, rewrites.lastRow()));
      }
    }
  }

  private void keep(GrowingVariable variable, long lastRow) {
    found.add(variable);
    if (variable.outlook().isPresent()) {
      firstOpenRow = Math.min(firstOpenRow, lastRow);
    }
  }

  /** Empty when the last value is no list or map. */
  private Optional<GrowingVariable> measure(KeyTotals.Total rewrites) {
    long row = rewrites.lastRow();
    Value value = VariableValue.VALUE.in(log.frame(row).value());
    Value collection = PackDecoder.unpack(value);
    if (collection.members().isEmpty() || !(value instanceof Value.Binary packed)) {
      return Optional.empty();
    }
    return Optional.of(
        new GrowingVariable(
            Subjects.ofInstance(partition.subject(), details.process(row), records.instance(row))
                .with(Subjects.VARIABLE, details.name(row)),
            details.name(row),
            details.process(row),
            records.instance(row),
            details.scope(row),
            rewrites.count(),
            packed.value().remaining(),
            rewrites.bytes(),
            Span.between(records.time(rewrites.firstRow()), records.time(row)),
            partition.toRecord(records.position(row)),
            GrowingVariable.Outlook.of(collection, records.bytes(row))));
  }

  /** The scopes that left entries open, through a completion condition or a cancellation. */
  private Set<Long> endedScopes() {
    var scopes = new LongOpenHashSet();
    found.forEach(variable -> scopes.add(variable.scope()));
    return records
        .rowsOf(firstOpenRow, ProcessInstanceValue.ELEMENT_ENDED, partition.progress())
        .map(records::key)
        .filter(scopes::contains)
        .boxed()
        .collect(Collectors.toSet());
  }
}
