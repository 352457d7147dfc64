package dev.batchscope.ui.widget;

import dev.batchscope.core.Bytes;
import dev.batchscope.core.Words;
import dev.batchscope.core.model.Previews;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.Ref;
import dev.batchscope.core.result.Unit;
import dev.batchscope.report.JsonValues;
import dev.batchscope.report.text.Cells;
import dev.batchscope.ui.support.WidgetHost;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Tree;
import org.eclipse.swt.widgets.TreeColumn;
import org.eclipse.swt.widgets.TreeItem;

/** A decoded record as a tree, with the bytes that each field takes. */
public final class ValueTree {
  private static final int MAX_CHILDREN = 300;
  private static final int PREVIEW_CHARACTERS = 200;

  private final Tree tree;
  private Map<String, Unit> units = Map.of();
  private Consumer<Value> listener = value -> {};

  public ValueTree(Composite parent, String id, WidgetHost host) {
    tree = Widgets.named(new Tree(parent, SWT.FULL_SELECTION | SWT.BORDER), id);
    tree.setHeaderVisible(true);
    tree.setScrollbarsMode(SWT.NONE);
    column("Field", SWT.LEFT);
    column("Size", SWT.RIGHT);
    column("Value", SWT.LEFT);
    tree.addListener(SWT.Resize, event -> fitColumns());
    tree.addListener(
        SWT.DefaultSelection,
        event ->
            selected()
                .filter(value -> value instanceof Value.Key && value.number() > 0)
                .ifPresent(key -> host.reveal(new Ref.ToEntity(key.number()))));
    tree.addListener(SWT.Selection, event -> selected().ifPresent(value -> listener.accept(value)));
    tree.addListener(SWT.Expand, event -> fill((TreeItem) event.item));
    Offers.attach(
        tree,
        Map.of(
            Offers.Offer.COPY,
            () ->
                selected()
                    .ifPresent(
                        value ->
                            Widgets.copy(
                                tree,
                                value instanceof Value.Text
                                    ? value.text()
                                    : JsonValues.text(value)))),
        menu -> {});
  }

  void onSelect(Consumer<Value> action) {
    listener = action;
  }

  private void fitColumns() {
    int room = tree.getSize().x - 20;
    tree.getColumn(0).setWidth(Math.max(80, Math.min(240, room * 2 / 5)));
    tree.getColumn(1).setWidth(66);
    tree.getColumn(2).setWidth(Math.max(60, room - 66 - Math.min(240, room * 2 / 5)));
  }

  Optional<Value> selected() {
    return Stream.of(tree.getSelection())
        .map(TreeItem::getData)
        .filter(Value.class::isInstance)
        .map(Value.class::cast)
        .findFirst();
  }

  public Control control() {
    return tree;
  }

  /** What lies in the field named {@code value} comes first, as it is what people look for. */
  public void show(Value fields, Map<String, Unit> fieldUnits) {
    units = fieldUnits;
    tree.setRedraw(false);
    tree.removeAll();
    boolean isWrapper =
        fields.get("value") instanceof Value.Fields
            && fields.get("value").members().size() <= MAX_CHILDREN;
    Stream.concat(
            isWrapper ? fields.get("value").members().stream() : Stream.empty(),
            fields.members().stream()
                .filter(member -> !isWrapper || !member.name().equals("value")))
        .forEach(member -> describe(new TreeItem(tree, SWT.NONE), member.name(), member));
    tree.setRedraw(true);
  }

  private void column(String title, int alignment) {
    var column = new TreeColumn(tree, alignment);
    column.setText(title);
    column.setWidth(100);
  }

  /** Children are made when first shown. Until then one blank item stands for them. */
  private void fill(TreeItem parent) {
    if (parent.getItemCount() != 1 || parent.getItem(0).getData() != null) {
      return;
    }
    TreeItem blank = parent.getItem(0);
    List<Value.Member> members = ((Value) parent.getData()).members();
    for (int index = 0; index < Math.min(MAX_CHILDREN, members.size()); index++) {
      describe(
          new TreeItem(parent, SWT.NONE),
          parent.getData() instanceof Value.Items ? "[" + index + "]" : members.get(index).name(),
          members.get(index));
    }
    if (members.size() > MAX_CHILDREN) {
      new TreeItem(parent, SWT.NONE)
          .setText("and " + Words.number(members.size() - MAX_CHILDREN) + " more");
    }
    blank.dispose();
  }

  private void describe(TreeItem item, String name, Value.Member member) {
    item.setData(member.value());
    item.setText(
        new String[] {
          Words.printable(name),
          member.bytes() < 0 ? "" : Bytes.rounded(member.bytes()),
          units.containsKey(name) && member.value().number() > 0
              ? Cells.show(member.value(), units.get(name))
              : Cells.oneLine(Previews.of(member.value(), PREVIEW_CHARACTERS))
        });
    if (!member.value().members().isEmpty()) {
      new TreeItem(item, SWT.NONE);
    }
  }
}
