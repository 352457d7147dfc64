package dev.batchscope.zeebe.read.lines;

import dev.batchscope.core.model.Source;
import dev.batchscope.zeebe.read.dump.NodeNames;
import dev.batchscope.zeebe.release.Program;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Gives one node one name. Dumps and pods go by the names of their files, and logs by the broker's
 * id.
 */
public final class NodeIds {
  private final Map<String, String> byPod = new HashMap<>();
  private final Set<String> logged = new HashSet<>();

  public NodeIds(List<? extends Source> sources) {
    for (Source source : sources) {
      if (source instanceof ApplicationLog log) {
        byPod.putAll(log.nodesByPod());
        logged.addAll(log.index().texts(LineIndexer.NODE));
      }
    }
    logged.addAll(byPod.values());
    byPod.remove("");
    logged.remove("");
  }

  /** The id under which an application log knows the node, or else the name itself. */
  public String of(String name) {
    String suggested = NodeNames.nodeOfPod(name, true);
    boolean isTheOnlyOne =
        logged.size() == 1 && name.matches("\\D+") && Program.named(name) != Program.GATEWAY;
    return byPod.getOrDefault(
        name,
        logged.contains(suggested) ? suggested : isTheOnlyOne ? logged.iterator().next() : name);
  }
}
