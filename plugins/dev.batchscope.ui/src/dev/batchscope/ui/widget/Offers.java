package dev.batchscope.ui.widget;

import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.StyledText;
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
    PNG("Export &Picture as PNG…");

    public final String label;

    Offer(String label) {
      this.label = label;
    }
  }

  private static final String KEY = "offers";

  /** Also gives the widget a context menu, and the copy key. */
  static void attach(Control control, Map<Offer, Runnable> actions) {
    control.setData(KEY, new Offers(actions));
    var menu = new Menu(control);
    new TreeMap<>(actions)
        .forEach(
            (offer, action) -> {
              var item = new MenuItem(menu, SWT.PUSH);
              item.setText(offer.label);
              item.addListener(SWT.Selection, event -> action.run());
            });
    control.setMenu(menu);
    control.addListener(
        SWT.KeyDown,
        event -> {
          if (event.stateMask == SWT.MOD1 && event.keyCode == 'c') {
            of(control, Offer.COPY).ifPresent(Runnable::run);
          }
        });
  }

  public static Optional<Runnable> of(@Nullable Control control, Offer offer) {
    if (offer == Offer.COPY && control instanceof Text text) {
      return Optional.of(text::copy);
    }
    if (offer == Offer.COPY && control instanceof StyledText text) {
      return Optional.of(text::copy);
    }
    return control != null && control.getData(KEY) instanceof Offers offers
        ? Optional.ofNullable(offers.actions.get(offer))
        : Optional.empty();
  }
}
