package dev.batchscope.zeebe;

import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * One copy of a partition.
 *
 * @param id -1 when neither names nor content tell
 */
record PartitionFolder(Path path, int id) {

  /** Names each {@code partition-N}, led by as much of its path as tells equal ids apart. */
  static Map<PartitionFolder, String> names(
      Collection<PartitionFolder> folders, Function<PartitionFolder, String> shownPath) {
    Map<PartitionFolder, String> names = new HashMap<>();
    Set<String> taken = new HashSet<>();
    for (PartitionFolder folder : folders) {
      List<List<String>> rivals =
          folders.stream()
              .filter(other -> other.id == folder.id)
              .map(other -> steps(shownPath.apply(other)))
              .toList();
      String prefix =
          steps(shownPath.apply(folder)).stream()
              .filter(step -> !rivals.stream().allMatch(rival -> rival.contains(step)))
              .findFirst()
              .map(step -> step + "/")
              .orElse("");
      String wanted = prefix + (folder.id < 0 ? "partition" : "partition-" + folder.id);
      String name = wanted;
      for (int copy = 2; !taken.add(name); copy++) {
        name = wanted + " (" + copy + ")";
      }
      names.put(folder, name);
    }
    return names;
  }

  private static List<String> steps(String path) {
    return Stream.of(path.split("/", -1)).filter(step -> !step.isEmpty()).toList();
  }
}
