package dev.batchscope.ui.widget;

import dev.batchscope.core.Bytes;
import dev.batchscope.core.Words;
import dev.batchscope.core.model.Previews;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.Ref;
import dev.batchscope.core.result.Unit;
import dev.batchscope.report.text.Cells;
import dev.batchscope.ui.support.WidgetHost;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;

/**
 * A decoded value as an outline, with the bytes that each field takes. Its lines wrap, so nothing
 * is cut off in a narrow part. A key is a link, and so is the sign that opens a list or a map.
 */
final class ValueTree {
  private static final int MAX_CHILDREN = 300;
  private static final int PREVIEW_CHARACTERS = 60;
  private static final int MAX_TEXT_CHARACTERS = 600;
  private static final int SAVED_FROM_BYTES = 256;

  /** A list or a map with more members than this is closed at first. */
  private static final int FEW = 8;

  private final ProseView view;
  private final WidgetHost host;
  private final Consumer<Value> save;

  /** The paths of the fields that the user has opened or closed. */
  private final Set<String> toggled = new HashSet<>();

  private Value shown = Value.nil();
  private Map<String, Unit> units = Map.of();

  ValueTree(Composite parent, String id, WidgetHost host, Consumer<Value> save) {
    this.host = host;
    this.save = save;
    view = ProseView.page(parent, id, host);
  }

  Control control() {
    return view.control();
  }

  /** {@code fieldUnits} tells the dates and the durations by their names. */
  void show(Value fields, Map<String, Unit> fieldUnits) {
    shown = fields;
    units = fieldUnits;
    toggled.clear();
    view.show(outline());
  }

  /** What lies in the field named {@code value} comes first, as it is what people look for. */
  private Prose outline() {
    var prose = new Prose();
    boolean isWrapper = shown.get("value") instanceof Value.Fields;
    if (isWrapper) {
      addMembers(prose, shown.get("value"), "value", 0);
    }
    prose.gap();
    shown.members().stream()
        .filter(member -> !isWrapper || !member.name().equals("value"))
        .forEach(member -> add(prose, member.name(), member, member.name(), 0));
    return prose;
  }

  private void addMembers(Prose prose, Value parent, String path, int depth) {
    List<Value.Member> members = parent.members();
    for (int index = 0; index < Math.min(MAX_CHILDREN, members.size()); index++) {
      add(
          prose,
          parent instanceof Value.Items ? "[" + index + "]" : members.get(index).name(),
          members.get(index),
          path + "/" + index,
          depth);
    }
    if (members.size() > MAX_CHILDREN) {
      prose
          .line()
          .add(
              "   ".repeat(depth) + "and " + Words.number(members.size() - MAX_CHILDREN) + " more",
              Prose.Look.QUIET);
    }
  }

  private void add(Prose prose, String name, Value.Member member, String path, int depth) {
    Value value = member.value();
    // A state's value is mostly one wrapper around what matters.
    boolean isOnlyMember = depth == 0 && shown.get("value").members().size() == 1;
    boolean isOpen =
        toggled.contains(path)
            != (depth < 2
                && (value.members().size() <= FEW || isOnlyMember)
                && path.startsWith("value"));
    prose.line().add("   ".repeat(depth));
    if (value.members().isEmpty()) {
      prose.add(Cells.oneLine(name) + "  ", Prose.Look.BOLD);
      addLeaf(prose, name, value);
    } else {
      prose
          .link((isOpen ? "▾ " : "▸ ") + Cells.oneLine(name), () -> toggle(path))
          .add(isOpen ? "" : "  " + Cells.oneLine(Previews.of(value, PREVIEW_CHARACTERS)));
    }
    prose.add(
        member.bytes() < 0 ? "" : "  " + Bytes.rounded(member.bytes()).replace(' ', '\u00a0'),
        Prose.Look.QUIET);
    if (member.bytes() >= SAVED_FROM_BYTES) {
      prose.add("  ").link("Save…", () -> save.accept(value));
    }
    if (isOpen) {
      addMembers(prose, value, path, depth + 1);
    }
  }

  private void addLeaf(Prose prose, String name, Value value) {
    if (value instanceof Value.Key && value.number() > 0 && !units.containsKey(name)) {
      prose.link(
          Long.toString(value.number()), () -> host.reveal(new Ref.ToEntity(value.number())));
    } else if (units.containsKey(name) && value.number() > 0) {
      prose.add(Cells.show(value, units.get(name)));
    } else {
      prose.add(Previews.of(value, MAX_TEXT_CHARACTERS));
    }
  }

  private void toggle(String path) {
    if (!toggled.remove(path)) {
      toggled.add(path);
    }
    view.update(outline());
  }
}
