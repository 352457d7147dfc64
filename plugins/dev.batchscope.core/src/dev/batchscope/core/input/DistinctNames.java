package dev.batchscope.core.input;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Names things that may share a name, such as the copies of a partition on several brokers. */
public final class DistinctNames {
  private DistinctNames() {}

  /** Each item's own name, led by the first step of its path that tells it from its namesakes. */
  public static <T> Map<T, String> of(
      Collection<T> items, Function<T, String> ownName, Function<T, String> path) {
    Map<T, String> names = new HashMap<>();
    Set<String> taken = new HashSet<>();
    Map<String, List<T>> byName = items.stream().collect(Collectors.groupingBy(ownName));
    for (T item : items) {
      List<List<String>> rivals =
          requireNonNull(byName.get(ownName.apply(item))).stream()
              .map(other -> steps(path.apply(other)))
              .toList();
      String wanted =
          steps(path.apply(item)).stream()
                  .filter(step -> !rivals.stream().allMatch(rival -> rival.contains(step)))
                  .findFirst()
                  .map(step -> step + "/")
                  .orElse("")
              + ownName.apply(item);
      String name = wanted;
      for (int copy = 2; !taken.add(name); copy++) {
        name = wanted + " (" + copy + ")";
      }
      names.put(item, name);
    }
    return names;
  }

  private static List<String> steps(String path) {
    return Stream.of(path.split("/", -1)).filter(step -> !step.isEmpty()).toList();
  }
}
