package dev.batchscope.analysis.model;

import static java.util.stream.Collectors.groupingBy;

import dev.batchscope.core.model.IndexedSource;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.model.Payloads;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import java.util.stream.Collectors;

/** Sums duplicated payloads up by their name and owner, in bounded memory. */
final class DuplicateSums {
  private static final int MAX_SUMS = 10_000;

  /**
   * Groups come in no order, and reading their names is many times faster in that of their logs.
   */
  private static final int MAX_PENDING = 1 << 16;

  private final List<DuplicateGroup> pending = new ArrayList<>();
  private final Map<List<String>, DuplicateSum> sums = new HashMap<>();

  void add(DuplicateGroup group) {
    pending.add(group);
    if (pending.size() == MAX_PENDING) {
      flush();
    }
  }

  private void flush() {
    pending.stream()
        .collect(
            groupingBy(group -> group.first().source(), IdentityHashMap::new, Collectors.toList()))
        .forEach(this::addAll);
    pending.clear();
  }

  private void addAll(IndexedSource source, List<DuplicateGroup> groups) {
    Payloads payloads = source.payloads();
    LongFunction<String> owners = source instanceof Log log ? log.owners() : holder -> "";
    groups.sort(Comparator.comparingLong(group -> group.first().payload()));
    for (DuplicateGroup group : groups) {
      // A client's command may not name the owner that the records after it do.
      String owner =
          group.examples().stream()
              .filter(copy -> copy.source().equals(source))
              .map(copy -> owners.apply(copy.holder()))
              .filter(name -> !name.isEmpty())
              .findFirst()
              .orElse("");
      String name = payloads.label(group.first().payload());
      List<String> key =
          List.of(
              payloads.name(group.first().payload()).isEmpty() && !owner.isEmpty()
                  ? name + " in '" + owner + "'"
                  : name,
              owner);
      key = sums.size() < MAX_SUMS || sums.containsKey(key) ? key : List.of("(others)", "(others)");
      sums.merge(key, DuplicateSum.of(key.get(0), key.get(1), group), DuplicateSum::plus);
    }
  }

  List<DuplicateSum> finish() {
    flush();
    return List.copyOf(sums.values());
  }
}
