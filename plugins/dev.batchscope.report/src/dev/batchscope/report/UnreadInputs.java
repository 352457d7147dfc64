package dev.batchscope.report;

import dev.batchscope.core.model.Case;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** The files that the user named, and that nothing was read from. */
public final class UnreadInputs {
  private UnreadInputs() {}

  /** A sentence for each. Files inside folders and archives are left out, as most do not matter. */
  public static List<String> of(Case opened) {
    Set<String> named =
        opened.inputs().stream()
            .map(input -> String.valueOf(input.getFileName()))
            .collect(Collectors.toSet());
    return opened.skipped().stream()
        .filter(skipped -> named.contains(skipped.input()))
        .map(skipped -> skipped.input() + " was passed over. " + skipped.reason())
        .toList();
  }
}
