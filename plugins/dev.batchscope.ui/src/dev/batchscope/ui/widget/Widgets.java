package dev.batchscope.ui.widget;

import static java.util.stream.Collectors.joining;

import dev.batchscope.core.Words;
import dev.batchscope.ui.support.Signal;
import java.util.function.Consumer;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.jface.layout.RowLayoutFactory;
import org.eclipse.jface.resource.FontDescriptor;
import org.eclipse.jface.resource.ImageDescriptor;
import org.eclipse.jface.resource.JFaceResources;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.CTabFolder;
import org.eclipse.swt.custom.CTabItem;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.dnd.Clipboard;
import org.eclipse.swt.dnd.TextTransfer;
import org.eclipse.swt.dnd.Transfer;
import org.eclipse.swt.graphics.Color;
import org.eclipse.swt.graphics.Font;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.graphics.TextLayout;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.layout.RowData;
import org.eclipse.swt.layout.RowLayout;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Menu;
import org.eclipse.swt.widgets.MenuItem;
import org.eclipse.swt.widgets.Text;
import org.eclipse.swt.widgets.Widget;

/** Small widgets in the product's look. Ids are for tests. */
public final class Widgets {
  private static final String CSS_CLASS = "org.eclipse.e4.ui.css.CssClassName";

  private Widgets() {}

  public static <T extends Widget> T named(T widget, String id) {
    widget.setData("id", id);
    return widget;
  }

  public static Composite grid(Composite parent, int columns, int margin) {
    var grid = new Composite(parent, SWT.NONE);
    GridLayoutFactory.fillDefaults()
        .numColumns(columns)
        .margins(margin, margin)
        .spacing(8, 6)
        .applyTo(grid);
    return grid;
  }

  public static <T extends Control> T filling(T control) {
    GridDataFactory.fillDefaults().grab(true, true).hint(100, 60).applyTo(control);
    return control;
  }

  public static <T extends Control> T wide(T control) {
    GridDataFactory.fillDefaults()
        .grab(true, false)
        .align(SWT.FILL, SWT.CENTER)
        .hint(100, SWT.DEFAULT)
        .applyTo(control);
    return control;
  }

  /** {@code look} is a class of the style sheet, or empty. */
  public static Label label(Composite parent, String look, String text) {
    var label = new Label(parent, SWT.WRAP);
    style(label, look);
    label.setText(literal(text));
    return label;
  }

  public static void style(Control control, String look) {
    control.setData(CSS_CLASS, look);
  }

  public static Label heading(Composite parent, String text) {
    return bold(label(parent, "", text));
  }

  /** Sets a label in a grid, which takes no room while it is empty. */
  public static void say(Label label, String text) {
    if (label.getText().equals(literal(text)) && !text.isEmpty()) {
      return;
    }
    label.setText(literal(text));
    show(label, !text.isEmpty());
    if (!text.isEmpty()) {
      label.requestLayout();
    }
  }

  public static void show(Control control, boolean visible) {
    if (control.getParent().getLayout() instanceof RowLayout) {
      RowData place = control.getLayoutData() instanceof RowData own ? own : new RowData();
      place.exclude = !visible;
      control.setLayoutData(place);
      control.setVisible(visible);
      control.requestLayout();
      return;
    }
    if (control.getLayoutData() == null) {
      control.setLayoutData(new GridData());
    }
    GridData place = (GridData) control.getLayoutData();
    // A layout is the dearest thing that the window does.
    if (place.exclude == visible) {
      place.exclude = !visible;
      control.setVisible(visible);
      control.requestLayout();
    }
  }

  public static Button button(Composite parent, String id, String text, Runnable action) {
    Button button = named(new Button(parent, SWT.PUSH), id);
    button.setText(text);
    button.addListener(SWT.Selection, event -> action.run());
    return button;
  }

  public static SashForm split(Composite parent, int direction) {
    var split = new SashForm(parent, direction);
    split.setSashWidth(8);
    return split;
  }

  /** Keeps a label from taking an ampersand as a mnemonic, and shows control characters. */
  public static String literal(String text) {
    return text.lines().map(Words::printable).collect(joining("\n")).replace("&", "&&");
  }

  public static Image icon(Control owner, String name) {
    return JFaceResources.getResources(owner.getDisplay())
        .createImageWithDefault(
            ImageDescriptor.createFromFile(Widgets.class, "/icons/" + name + ".svg"));
  }

  public static void copy(Control owner, String text) {
    if (!text.isEmpty()) {
      copy(owner, text, TextTransfer.getInstance());
    }
  }

  public static void copy(Control owner, Object content, Transfer form) {
    var clipboard = new Clipboard(owner.getDisplay());
    clipboard.setContents(new Object[] {content}, new Transfer[] {form});
    clipboard.dispose();
  }

  public static <T extends Control> T bold(T control) {
    control.setFont(boldFont());
    return control;
  }

  /** A line for an error, which takes no room until there is one. */
  public static Label problem(Composite parent, String id) {
    Label label = wide(named(label(parent, "problem", ""), id));
    show(label, false);
    return label;
  }

  /** Buttons side by side, which wrap when they must. */
  public static Composite row(Composite parent) {
    var row = new Composite(parent, SWT.NONE);
    RowLayoutFactory.fillDefaults().spacing(6).center(true).applyTo(row);
    return row;
  }

  public static Button iconButton(
      Composite parent, String id, String icon, String text, Runnable action) {
    Button button = button(parent, id, text, action);
    button.setImage(icon(parent, icon));
    return button;
  }

  public static CTabFolder tabs(Composite parent) {
    var tabs = new CTabFolder(parent, SWT.FLAT);
    style(tabs, "inner");
    return tabs;
  }

  public static void tab(CTabFolder tabs, String title, Control page) {
    var tab = new CTabItem(tabs, SWT.NONE);
    // The renderer leaves too little room between two titles.
    tab.setText(" " + literal(title) + " ");
    tab.setControl(page);
  }

  /** Calls the listener now, and on every change while the widget lives. */
  public static void watch(Widget owner, Signal signal, Runnable listener) {
    signal.add(listener);
    owner.addListener(SWT.Dispose, event -> signal.remove(listener));
    listener.run();
  }

  public static Font boldFont() {
    return JFaceResources.getFontRegistry().getBold(JFaceResources.DEFAULT_FONT);
  }

  /** The usual font in bold, and so many points larger. */
  public static Font largerFont(Control owner, int points) {
    return JFaceResources.getResources(owner.getDisplay())
        .create(FontDescriptor.createFrom(boldFont()).increaseHeight(points));
  }

  public static int lineHeight(Control control) {
    var measure = new GC(control);
    measure.setFont(control.getFont());
    int height = measure.getFontMetrics().getHeight();
    measure.dispose();
    return height;
  }

  /** A text that ends in an ellipsis where it would not fit. */
  public static String fitting(GC graphics, String text, int room) {
    // No letter is narrower than this, which spares measuring all of a long text.
    String shown = Words.shortened(text, Math.max(2, room / 2));
    for (int width = graphics.stringExtent(shown).x;
        width > room && shown.length() > 2;
        width = graphics.stringExtent(shown).x) {
      shown =
          Words.shortened(
              text, Math.max(2, Math.min(shown.length() - 1, shown.length() * room / width)));
    }
    return shown;
  }

  /** Writes in the middle of an area why it is empty. */
  public static void explain(GC graphics, String text, Rectangle area, Color colour) {
    var layout = new TextLayout(graphics.getDevice());
    layout.setFont(graphics.getFont());
    layout.setText(text.lines().map(Words::printable).collect(joining("\n")));
    layout.setAlignment(SWT.CENTER);
    layout.setWidth(Math.max(20, area.width - 24));
    graphics.setForeground(colour);
    layout.draw(graphics, 12, Math.max(0, (area.height - layout.getBounds().height) / 2));
    layout.dispose();
  }

  public static void menuItem(Menu menu, String label, Runnable action) {
    var item = new MenuItem(menu, SWT.PUSH);
    item.setText(label);
    item.addListener(SWT.Selection, event -> action.run());
  }

  public static Menu submenu(Menu menu, String label) {
    var item = new MenuItem(menu, SWT.CASCADE);
    item.setText(label);
    item.setMenu(new Menu(item));
    return item.getMenu();
  }

  /** A field with a hint, which acts on Enter. */
  public static Text field(Composite parent, String id, String hint, Consumer<String> entered) {
    Text field = wide(named(new Text(parent, SWT.BORDER), id));
    field.setMessage(hint);
    field.addListener(SWT.DefaultSelection, event -> entered.accept(field.getText()));
    return field;
  }
}
