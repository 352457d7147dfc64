package dev.batchscope.ui.widget;

import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Menu;
import org.eclipse.swt.widgets.MenuItem;
import org.eclipse.swt.widgets.Text;
import org.jspecify.annotations.Nullable;

/** What the menus can do with the widget that has the focus. */
public record Offers(Map<Offer, Runnable> actions) {
  /** A command that applies to some widgets only. */
  public enum Offer {
    COPY("&Copy"),
    CSV("Export &Table as CSV…"),
    PICTURE("Export &Picture as PNG or SVG…");

    public final String label;

    Offer(String label) {
      this.label = label;
    }
  }

  private static final String KEY = "offers";

  /** Also gives the widget a context menu, which {@code more} begins each time that it opens. */
  public static void attach(Control control, Map<Offer, Runnable> actions, Consumer<Menu> more) {
    control.setData(KEY, new Offers(actions));
    var menu = new Menu(control);
    menu.addListener(
        SWT.Show,
        event -> {
          Stream.of(menu.getItems()).forEach(MenuItem::dispose);
          more.accept(menu);
          new TreeMap<>(actions)
              .forEach((offer, action) -> Widgets.menuItem(menu, offer.label, action));
        });
    control.setMenu(menu);
  }

  public static Optional<Runnable> of(@Nullable Control control, Offer offer) {
    if (offer == Offer.COPY && control instanceof Text text) {
      return Optional.of(text::copy);
    }
    if (offer == Offer.COPY && control instanceof StyledText text) {
      return Optional.of(text::copy);
    }
    if (offer == Offer.COPY && control instanceof Combo text) {
      return Optional.of(text::copy);
    }
    return control != null && control.getData(KEY) instanceof Offers offers
        ? Optional.ofNullable(offers.actions.get(offer))
        : Optional.empty();
  }
}
