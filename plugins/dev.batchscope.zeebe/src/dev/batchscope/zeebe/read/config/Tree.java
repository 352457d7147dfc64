package dev.batchscope.zeebe.read.config;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/** A document of YAML or JSON. An alias shares the tree of its anchor. */
sealed interface Tree {
  /** What a path that leads nowhere gives. */
  static Tree missing() {
    return new Scalar("", 0);
  }

  record Scalar(String text, long line) implements Tree {}

  record Items(List<Tree> items) implements Tree {}

  record Members(Map<String, Tree> members) implements Tree {}

  default String text() {
    return "";
  }

  default long line() {
    return 0;
  }

  default List<Tree> items() {
    return List.of();
  }

  default Map<String, Tree> members() {
    return Map.of();
  }

  default Tree at(String... path) {
    Tree tree = this;
    for (String name : path) {
      tree = tree.members().getOrDefault(name, missing());
    }
    return tree;
  }

  default boolean has(String name) {
    return members().containsKey(name);
  }

  /** Hands on each value with its dotted path. A list of plain values is one value, with commas. */
  default void flatten(String path, BiConsumer<String, Scalar> each) {
    if (this instanceof Scalar scalar) {
      each.accept(path, scalar);
    } else if (!items().isEmpty() && items().stream().allMatch(Scalar.class::isInstance)) {
      each.accept(
          path,
          new Scalar(
              items().stream().map(Tree::text).collect(joining(",")), items().get(0).line()));
    } else if (path.length() < 200) {
      members()
          .forEach((name, value) -> value.flatten(path.isEmpty() ? name : path + "." + name, each));
    }
  }
}
