package dev.batchscope.ui.app;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.batchscope.ui.view.View;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.e4.ui.model.application.ui.MElementContainer;
import org.eclipse.e4.ui.model.application.ui.MUIElement;
import org.eclipse.e4.ui.model.application.ui.basic.MPart;
import org.eclipse.e4.ui.model.application.ui.basic.MPartSashContainer;
import org.eclipse.e4.ui.model.application.ui.basic.MPartSashContainerElement;
import org.eclipse.e4.ui.model.application.ui.basic.MPartStack;
import org.eclipse.e4.ui.model.application.ui.basic.MWindow;
import org.eclipse.e4.ui.model.application.ui.basic.MWindowElement;
import org.eclipse.e4.ui.workbench.IPresentationEngine;
import org.eclipse.e4.ui.workbench.modeling.EModelService;
import org.eclipse.swt.widgets.Shell;

/**
 * Where the parts lie, as a line of text that is kept from one start to the next. The whole e4
 * model is not kept, because it names classes to load and holds the title of a customer's case.
 */
final class PartLayout {
  /**
   * A container with so many children, or a stack with its parts, of which the open ones have a
   * plus.
   */
  private static final Pattern WORD =
      Pattern.compile("(\\d{1,6}):(?:([HV])([1-9]\\d?)|([+a-z,]+))");

  private final MWindow window;
  private final EModelService models;
  private final Map<String, MPart> parts;
  private final String usual;
  private int stacks;

  /** A container has children, and a stack has parts. */
  private record Node(
      String weight, boolean isHorizontal, List<Node> children, List<String> parts) {
    Stream<String> allParts() {
      return Stream.concat(parts.stream(), children.stream().flatMap(Node::allParts));
    }
  }

  PartLayout(MWindow window, EModelService models) {
    this.window = window;
    this.models = models;
    parts =
        models.findElements(window, null, MPart.class).stream()
            .collect(
                toMap(MPart::getElementId, part -> part, (one, other) -> one, LinkedHashMap::new));
    usual = describe();
  }

  /** A part in a window of its own is left out, and so returns to the summary's stack. */
  String describe() {
    return window.getChildren().stream()
        .flatMap(root -> describe(root).stream())
        .collect(joining(" "));
  }

  private static Optional<String> describe(MUIElement element) {
    String weight =
        Objects.toString(element.getContainerData(), "").matches("\\d{1,6}")
            ? element.getContainerData()
            : "5000";
    if (element instanceof MPartSashContainer container) {
      List<String> children =
          container.getChildren().stream().flatMap(child -> describe(child).stream()).toList();
      return Optional.of(
              weight
                  + (container.isHorizontal() ? ":H" : ":V")
                  + children.size()
                  + " "
                  + String.join(" ", children))
          .filter(unused -> !children.isEmpty());
    }
    List<? extends MUIElement> held =
        element instanceof MPartStack stack ? stack.getChildren() : List.of(element);
    return Optional.of(
            weight
                + ":"
                + held.stream()
                    .map(part -> (part.isToBeRendered() ? "+" : "") + part.getElementId())
                    .collect(joining(",")))
        .filter(unused -> !held.isEmpty());
  }

  void reset() {
    models
        .findElements(window, null, MPartStack.class, List.of(IPresentationEngine.MAXIMIZED))
        .forEach(stack -> stack.getTags().remove(IPresentationEngine.MAXIMIZED));
    models
        .findElements(window, null, MPartStack.class, List.of(IPresentationEngine.MINIMIZED))
        .forEach(stack -> stack.getTags().remove(IPresentationEngine.MINIMIZED));
    apply(usual);
  }

  /** A text that is damaged, or that names other parts than this build has, changes nothing. */
  void apply(String layout) {
    parse(new ArrayDeque<>(List.of(layout.split(" ", -1))))
        .filter(
            root -> {
              List<String> named = root.allParts().map(word -> word.replace("+", "")).toList();
              return named.contains(View.SUMMARY.id())
                  && parts.keySet().containsAll(named)
                  && Set.copyOf(named).size() == named.size();
            })
        .ifPresent(
            root -> {
              List<MWindowElement> before = List.copyOf(window.getChildren());
              Map<MPart, MPartStack> homes = new LinkedHashMap<>();
              var built = (MWindowElement) build(root, homes);
              window.getChildren().add(built);
              MPartStack main = requireNonNull(homes.get(parts.get(View.SUMMARY.id())));
              parts.values().forEach(part -> homes.putIfAbsent(part, main));
              Set<String> open = root.allParts().collect(toSet());
              homes.forEach(
                  (part, stack) -> {
                    // At the start only the parts that the user has moved elsewhere are open beside
                    // the summary.
                    if (part.getWidget() == null && part.isCloseable()) {
                      part.setToBeRendered(
                          !stack.equals(main) && open.contains("+" + part.getElementId()));
                    }
                    move(part, stack);
                  });
              homes
                  .values()
                  .forEach(stack -> stack.setToBeRendered(stack.getSelectedElement() != null));
              window.setSelectedElement(built);
              before.forEach(
                  old -> {
                    old.setToBeRendered(false);
                    window.getChildren().remove(old);
                  });
              if (window.getWidget() instanceof Shell shell) {
                shell.layout(true, true);
              }
            });
  }

  private static void move(MPart part, MPartStack stack) {
    MElementContainer<MUIElement> from = part.getParent();
    if (part.equals(from.getSelectedElement())) {
      from.setSelectedElement(null);
    }
    from.getChildren().remove(part);
    stack.getChildren().add(part);
    if (stack.getSelectedElement() == null && part.isToBeRendered()) {
      stack.setSelectedElement(part);
    }
  }

  private static Optional<Node> parse(Deque<String> words) {
    Matcher word = WORD.matcher(Objects.toString(words.poll(), ""));
    if (!word.matches()) {
      return Optional.empty();
    }
    if (word.group(2) == null) {
      return Optional.of(
          new Node(word.group(1), false, List.of(), List.of(word.group(4).split(",", -1))));
    }
    List<Node> children =
        Stream.generate(() -> parse(words))
            .limit(Integer.parseInt(word.group(3)))
            .flatMap(Optional::stream)
            .toList();
    return Optional.of(new Node(word.group(1), word.group(2).equals("H"), children, List.of()))
        .filter(unused -> children.size() == Integer.parseInt(word.group(3)));
  }

  private MPartSashContainerElement build(Node node, Map<MPart, MPartStack> homes) {
    if (node.children().isEmpty()) {
      MPartStack stack = newStack();
      stack.setContainerData(node.weight());
      node.parts()
          .forEach(word -> homes.put(requireNonNull(parts.get(word.replace("+", ""))), stack));
      return stack;
    }
    MPartSashContainer container = models.createModelElement(MPartSashContainer.class);
    container.setContainerData(node.weight());
    container.setHorizontal(node.isHorizontal());
    node.children().forEach(child -> container.getChildren().add(build(child, homes)));
    return container;
  }

  /** A minimised stack is found again by its id. */
  private MPartStack newStack() {
    MPartStack stack = models.createModelElement(MPartStack.class);
    stack.setElementId("stack" + stacks++);
    return stack;
  }

  /**
   * Gives a part a stack of its own beside or below the one that it is in, as dragging its tab
   * does.
   */
  void moveAside(MPart part, boolean toTheRight) {
    MElementContainer<MUIElement> from = part.getParent();
    if (models.toBeRenderedCount(from) > 1) {
      MPartStack stack = newStack();
      models.insert(
          stack,
          (MPartSashContainerElement) from,
          toTheRight ? EModelService.RIGHT_OF : EModelService.BELOW,
          0.5f);
      move(part, stack);
      from.getChildren().stream()
          .filter(MUIElement::isToBeRendered)
          .findFirst()
          .ifPresent(from::setSelectedElement);
    }
  }

  void toggleMaximised(MPart part) {
    List<String> tags = part.getParent().getTags();
    if (!tags.remove(IPresentationEngine.MAXIMIZED)) {
      tags.add(IPresentationEngine.MAXIMIZED);
    }
  }
}
