package dev.batchscope.zeebe.read.config;

import dev.batchscope.core.Bytes;
import dev.batchscope.core.InputException;
import dev.batchscope.core.Words;
import dev.batchscope.zeebe.config.SettingKey;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Builds trees from a parser's events, and refuses a text that would be too large or too deep once
 * its aliases are followed.
 */
final class TreeBuilder {
  static final int MAX_DEPTH = 100;
  static final int MAX_VALUES = 500_000;
  private static final long MAX_CHARS = 64 * Bytes.MIB;

  /** A text is beyond a stated limit, whoever it belongs to. */
  static final class TooLarge extends InputException {
    private static final long serialVersionUID = 1;

    TooLarge(String message) {
      super(message);
    }
  }

  /** A tree, with what it comes to when every alias in it is followed. */
  private record Built(Tree tree, long values, long chars, int height) {}

  private static final class Open {
    private final List<Tree> children = new ArrayList<>();
    private final boolean isMap;
    private final @Nullable String anchor;
    private final long valuesBefore;
    private final long charsBefore;
    private int height;

    Open(boolean isMap, @Nullable String anchor, long valuesBefore, long charsBefore) {
      this.isMap = isMap;
      this.anchor = anchor;
      this.valuesBefore = valuesBefore;
      this.charsBefore = charsBefore;
    }
  }

  private final Deque<Open> open = new ArrayDeque<>();
  private final Map<String, Built> anchors = new HashMap<>();
  private List<Tree> documents = new ArrayList<>();
  private long values;
  private long chars;

  /**
   * The documents since the last call. The limits hold for all of a file, also for the texts that
   * it embeds.
   */
  List<Tree> take() {
    List<Tree> done = documents;
    documents = new ArrayList<>();
    open.clear();
    anchors.clear();
    return done;
  }

  void scalar(String text, long line, @Nullable String anchor) {
    count(1, text.length(), 0);
    add(new Built(new Tree.Scalar(text, line), 1, text.length(), 0), anchor);
  }

  void alias(String anchor, long line) {
    Built shared = anchors.get(anchor);
    if (shared == null) {
      throw new InputException("The alias in line " + line + " has no finished anchor before it.");
    }
    count(shared.values(), shared.chars(), shared.height());
    add(shared, null);
  }

  void begin(boolean isMap, @Nullable String anchor) {
    open.push(new Open(isMap, anchor, values, chars));
    count(1, 0, 0);
  }

  void end() {
    Open whole = open.pop();
    add(
        new Built(
            whole.isMap ? membersOf(whole.children) : new Tree.Items(List.copyOf(whole.children)),
            values - whole.valuesBefore,
            chars - whole.charsBefore,
            whole.height + 1),
        whole.anchor);
  }

  /** Ends what a broken text has left open. */
  void endAll() {
    while (!open.isEmpty()) {
      end();
    }
  }

  private void count(long moreValues, long moreChars, int height) {
    values += moreValues;
    chars += moreChars;
    if (open.size() + height > MAX_DEPTH) {
      throw new TooLarge(
          "It is nested more than "
              + MAX_DEPTH
              + " levels deep, which is the limit for configuration.");
    }
    if (values > MAX_VALUES || chars > MAX_CHARS) {
      throw new TooLarge(
          "With its aliases followed, it is beyond the limit for configuration of "
              + Words.number(MAX_VALUES)
              + " values or "
              + Bytes.rounded(MAX_CHARS)
              + " of text.");
    }
  }

  private void add(Built built, @Nullable String anchor) {
    if (anchor != null) {
      anchors.put(anchor, built);
    }
    Open parent = open.peek();
    if (parent == null) {
      documents.add(built.tree());
    } else {
      parent.children.add(built.tree());
      parent.height = Math.max(parent.height, built.height());
    }
  }

  private static Tree membersOf(List<Tree> pairs) {
    Map<String, Tree> members = new LinkedHashMap<>();
    List<Tree> merged = new ArrayList<>();
    for (int at = 0; at + 1 < pairs.size(); at += 2) {
      Tree key = pairs.get(at);
      Tree value = pairs.get(at + 1);
      if (!(key instanceof Tree.Scalar)) {
        // Helm's {{ template }} reads as a map whose key is a map.
        return new Tree.Scalar("${template}", 0);
      } else if (key.text().equals("<<")) {
        merged.addAll(value instanceof Tree.Items ? value.items() : List.of(value));
      } else if (mayHoldSetting(key.text(), members.put(key.text(), value))) {
        throw new InputException(
            "The key in line "
                + key.line()
                + " stands twice in its map. Spring and Compose refuse such a file, and Helm drops all of the first.");
      }
    }
    merged.forEach(other -> other.members().forEach(members::putIfAbsent));
    return new Tree.Members(members);
  }

  private static boolean mayHoldSetting(String key, @Nullable Tree tree) {
    return tree != null
        && (SettingKey.mayLeadToOne(key + " " + tree.text())
            || tree.items().stream().anyMatch(item -> mayHoldSetting("", item))
            || tree.members().entrySet().stream()
                .anyMatch(member -> mayHoldSetting(member.getKey(), member.getValue())));
  }
}
