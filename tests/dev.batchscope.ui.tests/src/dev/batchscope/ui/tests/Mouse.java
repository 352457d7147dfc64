package dev.batchscope.ui.tests;

import dev.batchscope.ui.widget.DrawnRows;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.CTabFolder;
import org.eclipse.swt.custom.CTabItem;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Menu;
import org.eclipse.swt.widgets.MenuItem;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.Text;
import org.eclipse.swt.widgets.Widget;

/** Works the window's widgets as a mouse does, by their ids and their texts. */
record Mouse(Window window) {
  private static void send(Widget widget, int type, Widget item) {
    var event = new Event();
    event.item = item;
    widget.notifyListeners(type, event);
  }

  private static void at(Control control, Point place, int... types) {
    for (int type : types) {
      var event = new Event();
      event.button = 1;
      event.count = 1;
      event.x = place.x;
      event.y = place.y;
      if (!control.isDisposed()) {
        control.notifyListeners(type, event);
      }
    }
  }

  void click(String button) {
    window.act(button, Button.class, own -> send(own, SWT.Selection, null));
  }

  /** Clicks both before any result can reach the window. */
  void cancelAtOnce(String start, String cancel) {
    window.act(
        cancel,
        Button.class,
        button -> {
          window
              .controls()
              .filter(control -> start.equals(control.getData("id")))
              .toList()
              .forEach(first -> send(first, SWT.Selection, null));
          send(button, SWT.Selection, null);
        });
  }

  /** Clicks a row of the outline. */
  void show(String view) {
    select("outline", view);
  }

  void select(String id, String part) {
    onRow(id, part, SWT.MouseDown, SWT.MouseUp);
  }

  void doubleClick(String id, String part) {
    onRow(id, part, SWT.MouseDown, SWT.MouseUp, SWT.MouseDoubleClick);
  }

  private void onRow(String id, String part, int... types) {
    window.awaitRows(id, part);
    window.awaitIdle();
    int row =
        window.awaitRows(id, part).stream().map(line -> line.contains(part)).toList().indexOf(true);
    window.act(
        id,
        Control.class,
        control -> {
          Rectangle area = ((DrawnRows) control.getData()).bringIntoView(row);
          at(control, new Point(area.x + 12, area.y + area.height / 2), types);
        });
  }

  void link(String id, String words) {
    window.awaitText(id, words);
    window.act(
        id,
        StyledText.class,
        text -> {
          int offset =
              Stream.of(text.getStyleRanges())
                  .filter(
                      style ->
                          style.underline
                              && text.getTextRange(style.start, style.length).equals(words))
                  .findFirst()
                  .orElseThrow()
                  .start;
          text.setSelection(offset);
          Rectangle letter = text.getTextBounds(offset, offset);
          at(
              text,
              new Point(letter.x + letter.width / 2, letter.y + letter.height / 2),
              SWT.MouseUp);
        });
  }

  /** Clicks a picture at shares of its width and height. */
  void click(String id, double across, double down) {
    window.act(
        id,
        Control.class,
        control ->
            at(
                control,
                new Point((int) (control.getSize().x * across), (int) (control.getSize().y * down)),
                SWT.MouseDown,
                SWT.MouseUp));
  }

  /** From one share of the width to another. */
  void drag(String id, double from, double to) {
    window.act(
        id,
        Control.class,
        control -> {
          at(control, new Point((int) (control.getSize().x * from), 0), SWT.MouseDown);
          at(control, new Point((int) (control.getSize().x * to), 0), SWT.MouseMove, SWT.MouseUp);
        });
  }

  /** Drags the scroll bar to a share of its length. */
  void scroll(String id, double share) {
    window.act(
        id,
        Canvas.class,
        canvas -> {
          canvas
              .getVerticalBar()
              .setSelection((int) (canvas.getVerticalBar().getMaximum() * share));
          send(canvas.getVerticalBar(), SWT.Selection, null);
          canvas.update();
        });
  }

  /** Types a text and presses Enter. */
  void enter(String id, String text) {
    window.act(
        id,
        Text.class,
        field -> {
          field.setText(text);
          send(field, SWT.DefaultSelection, null);
        });
  }

  void menu(String label) {
    window.act(
        "search",
        Control.class,
        search ->
            choose(
                Stream.of(search.getShell().getMenuBar().getItems()).map(MenuItem::getMenu),
                label));
  }

  /** Each label leads into the menu of the one before. */
  void contextMenu(String id, String... labels) {
    window.act(id, Control.class, control -> choose(Stream.of(control.getMenu()), labels));
  }

  private static void choose(Stream<Menu> menus, String... labels) {
    MenuItem item =
        menus
            .flatMap(
                menu -> {
                  send(menu, SWT.Show, null);
                  return Stream.of(menu.getItems());
                })
            .filter(one -> one.getText().replace("&", "").contains(labels[0]))
            .findFirst()
            .orElseThrow();
    if (labels.length > 1) {
      choose(Stream.of(item.getMenu()), Arrays.copyOfRange(labels, 1, labels.length));
    } else {
      send(item, SWT.Selection, null);
    }
  }

  /** Lets an action write its file into a folder, under the name that it suggests. */
  Path export(Path folder, Runnable action, String name) {
    window.answers.paths.add(folder);
    action.run();
    window.awaitText("confirmation", name);
    return Path.of(window.text("confirmation").replaceFirst("Wrote ", ""));
  }

  /** Brings a tab that can be seen to the front. */
  void showTab(String title) {
    window
        .display()
        .syncExec(
            () -> {
              CTabItem tab =
                  window
                      .controls()
                      .filter(control -> control instanceof CTabFolder && control.isVisible())
                      .flatMap(folder -> Stream.of(((CTabFolder) folder).getItems()))
                      .filter(one -> one.getText().strip().equals(title))
                      .findFirst()
                      .orElseThrow();
              tab.getParent().setSelection(tab);
              send(tab.getParent(), SWT.Selection, tab);
            });
  }

  /** Picks the item of a list that contains something. */
  void choose(String id, String part) {
    window.await(
        "'" + part + "' in " + id,
        () ->
            window
                .controls()
                .filter(control -> id.equals(control.getData("id")))
                .flatMap(combo -> Stream.of(((Combo) combo).getItems()))
                .anyMatch(item -> item.contains(part)));
    window.act(
        id,
        Combo.class,
        combo -> {
          combo.select(
              Stream.of(combo.getItems()).map(item -> item.contains(part)).toList().indexOf(true));
          send(combo, SWT.Selection, null);
        });
  }

  void tick(String id, int row, boolean isTicked) {
    window.act(
        id,
        Table.class,
        table -> {
          var event = new Event();
          event.item = table.getItem(row);
          event.detail = SWT.CHECK;
          table.getItem(row).setChecked(isTicked);
          table.notifyListeners(SWT.Selection, event);
        });
  }
}
