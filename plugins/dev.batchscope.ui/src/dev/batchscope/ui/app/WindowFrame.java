package dev.batchscope.ui.app;

import static java.util.Objects.requireNonNull;

import dev.batchscope.ui.model.Preferences;
import dev.batchscope.ui.model.WorkbenchModel;
import dev.batchscope.ui.view.Navigation;
import dev.batchscope.ui.widget.Widgets;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.eclipse.e4.core.services.events.IEventBroker;
import org.eclipse.e4.ui.css.swt.theme.IThemeEngine;
import org.eclipse.e4.ui.model.application.ui.basic.MPart;
import org.eclipse.e4.ui.model.application.ui.basic.MWindow;
import org.eclipse.e4.ui.workbench.IPresentationEngine;
import org.eclipse.e4.ui.workbench.UIEvents;
import org.eclipse.e4.ui.workbench.modeling.IWindowCloseHandler;
import org.eclipse.swt.SWT;
import org.eclipse.swt.dnd.DND;
import org.eclipse.swt.dnd.DropTarget;
import org.eclipse.swt.dnd.DropTargetAdapter;
import org.eclipse.swt.dnd.DropTargetEvent;
import org.eclipse.swt.dnd.FileTransfer;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Listener;
import org.eclipse.swt.widgets.Shell;
import org.osgi.service.event.EventHandler;

/** Gives the window its theme, its remembered layout, its drop target and its last question. */
@SuppressWarnings("restriction") // The theme engine has no other interface.
final class WindowFrame {
  private static final String THEME = "dev.batchscope.ui.";

  private WindowFrame() {}

  static void install(
      Shell shell, MWindow window, WorkbenchModel workbench, Navigation navigation) {
    Preferences preferences = workbench.preferences();
    IThemeEngine themes = requireNonNull(window.getContext().get(IThemeEngine.class));
    Widgets.watch(
        shell,
        preferences.themeChanged,
        () -> themes.setTheme(THEME + (preferences.isDark() ? "dark" : "light"), false));

    PartLayout layout = requireNonNull(window.getContext().get(PartLayout.class));
    Widgets.watch(
        shell,
        preferences.layoutReset,
        () -> {
          int[] size = preferences.layout("window", 1280, 800);
          Rectangle screen = shell.getMonitor().getClientArea();
          // Later, since the workbench sets the size of its model once the window is built.
          shell
              .getDisplay()
              .asyncExec(
                  () ->
                      shell.setSize(
                          Math.max(640, Math.min(size[0], screen.width)),
                          Math.max(480, Math.min(size[1], screen.height))));
        });
    shell.addListener(
        SWT.Dispose,
        event -> {
          preferences.setLayout("window", window.getWidth(), window.getHeight());
          preferences.setParts(layout.describe());
          preferences.save();
        });
    IEventBroker events = requireNonNull(window.getContext().get(IEventBroker.class));
    EventHandler activated =
        event -> {
          if (event.getProperty(UIEvents.EventTags.ELEMENT) instanceof MPart part) {
            navigation.arrived(part);
          }
        };
    events.subscribe(UIEvents.UILifeCycle.ACTIVATE, activated);
    shell.addListener(SWT.Dispose, event -> events.unsubscribe(activated));
    shell
        .getDisplay()
        .asyncExec(
            () -> {
              if (!shell.isDisposed()) {
                navigation.arranged();
              }
            });
    window.getContext().set(IWindowCloseHandler.class, unused -> workbench.actions().mayClose());

    acceptDrops(shell, workbench);
    keepFocus(shell, window, navigation);
  }

  /** No key binding works while nothing has the focus, as after a view has replaced its widgets. */
  private static void keepFocus(Shell shell, MWindow window, Navigation navigation) {
    Display display = shell.getDisplay();
    Listener disposed =
        event -> {
          if (event.widget.equals(display.getFocusControl())) {
            display.asyncExec(
                () -> {
                  if (!shell.isDisposed() && display.getFocusControl() == null) {
                    requireNonNull(window.getContext().get(IPresentationEngine.class))
                        .focusGui(navigation.partOf(navigation.current()));
                  }
                });
          }
        };
    display.addFilter(SWT.Dispose, disposed);
    shell.addListener(SWT.Dispose, event -> display.removeFilter(SWT.Dispose, disposed));
  }

  private static void acceptDrops(Shell shell, WorkbenchModel workbench) {
    var target = new DropTarget(shell, DND.DROP_COPY | DND.DROP_DEFAULT);
    target.setTransfer(FileTransfer.getInstance());
    target.addDropListener(
        new DropTargetAdapter() {
          @Override
          public void dragEnter(DropTargetEvent event) {
            // Never a move, after which the source would delete the input.
            event.detail = DND.DROP_COPY;
          }

          @Override
          public void dragOperationChanged(DropTargetEvent event) {
            dragEnter(event);
          }

          @Override
          public void drop(DropTargetEvent event) {
            if (event.data instanceof String[] files) {
              shell
                  .getDisplay()
                  .asyncExec(
                      () -> workbench.actions().add(Stream.of(files).map(Path::of).toList()));
            }
          }
        });
  }
}
