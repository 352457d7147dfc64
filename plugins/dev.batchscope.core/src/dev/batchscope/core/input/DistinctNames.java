package dev.batchscope.core.input;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Names things that may share a name, such as the copies of a partition on several brokers. */
public final class DistinctNames {
  private DistinctNames() {}

  /** Each item's own name, led by those steps of its path that tell it from its namesakes. */
  public static <T> Map<T, String> of(
      Collection<T> items, Function<T, String> ownName, Function<T, String> path) {
    Map<T, String> names = new HashMap<>();
    Set<String> taken = new HashSet<>();
    Map<String, List<List<String>>> paths =
        items.stream()
            .collect(
                Collectors.groupingBy(
                    ownName,
                    Collectors.mapping(item -> steps(path.apply(item)), Collectors.toList())));
    for (T item : items) {
      String own = ownName.apply(item);
      String wanted = tellingSteps(steps(path.apply(item)), requireNonNull(paths.get(own))) + own;
      String name = wanted;
      for (int copy = 2; !taken.add(name); copy++) {
        name = wanted + " (" + copy + ")";
      }
      names.put(item, name);
    }
    return names;
  }

  /** Each path's last step, or as many last steps as tell it from the paths that end alike. */
  static Map<Path, String> ofPaths(Set<Path> paths) {
    Map<Path, String> names = new LinkedHashMap<>();
    paths.forEach(path -> names.put(path, ""));
    Collection<Path> unclear = paths;
    for (int count = 1; !unclear.isEmpty(); count++) {
      for (Path path : unclear) {
        List<String> steps = steps(path.toString().replace(File.separatorChar, '/'));
        names.put(
            path, String.join("/", steps.subList(Math.max(0, steps.size() - count), steps.size())));
      }
      int used = count;
      unclear =
          unclear.stream().collect(Collectors.groupingBy(names::get)).values().stream()
              .filter(alike -> alike.size() > 1)
              .flatMap(List::stream)
              .filter(path -> path.getNameCount() >= used)
              .toList();
    }
    return names;
  }

  private static String tellingSteps(List<String> own, List<List<String>> all) {
    var telling = new StringBuilder();
    List<List<String>> rivals = new ArrayList<>(all);
    for (int step = 0; step < own.size(); step++) {
      int place = step;
      if (rivals.removeIf(
          rival -> rival.size() <= place || !rival.get(place).equals(own.get(place)))) {
        telling.append(own.get(step)).append('/');
      }
    }
    return telling.toString();
  }

  private static List<String> steps(String path) {
    return Stream.of(path.split("/", -1)).filter(step -> !step.isEmpty()).toList();
  }
}
