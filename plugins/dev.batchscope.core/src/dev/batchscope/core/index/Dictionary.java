package dev.batchscope.core.index;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Numbers the distinct texts of a column. Id 0 is the empty text. Shared by all parts. */
final class Dictionary {
  static final int MOST_TEXTS = 1 << 16;
  static final int MOST_TEXT_BYTES = 256;
  private static final String OVERFLOW = "(others)";

  private final Map<String, Integer> ids = new LinkedHashMap<>(Map.of("", 0));

  synchronized int idOf(String text) {
    String kept = ids.size() < MOST_TEXTS - 1 || ids.containsKey(text) ? text : OVERFLOW;
    return ids.computeIfAbsent(kept, unused -> ids.size());
  }

  synchronized List<String> texts() {
    return List.copyOf(ids.keySet());
  }
}
