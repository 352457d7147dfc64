package dev.batchscope.ui.tests;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.batchscope.ui.model.Prompts;
import dev.batchscope.ui.model.WorkbenchModel;
import dev.batchscope.ui.support.Tasks;
import dev.batchscope.ui.widget.DrawnRows;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.eclipse.core.runtime.ILogListener;
import org.eclipse.core.runtime.IStatus;
import org.eclipse.core.runtime.Platform;
import org.eclipse.e4.ui.internal.workbench.E4Workbench;
import org.eclipse.e4.ui.internal.workbench.swt.E4Application;
import org.eclipse.equinox.app.IApplicationContext;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.dnd.Clipboard;
import org.eclipse.swt.dnd.TextTransfer;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.Text;

/** Runs the real workbench on a thread of its own, and reads its widgets by their ids. */
@SuppressWarnings("restriction")
final class Window implements AutoCloseable {
  private static final Duration PATIENCE =
      Duration.ofSeconds(Long.getLong("benchmark.patience", 90));
  private static final Map<String, String> BRANDING =
      Map.of(
          "applicationXMI",
          "dev.batchscope.ui/Application.e4xmi",
          "cssTheme",
          "dev.batchscope.ui.light");

  /** GTK belongs to the thread that first used it, so every window runs on this one. */
  private static final ExecutorService UI_THREAD =
      Executors.newSingleThreadExecutor(
          work -> {
            var thread = new Thread(work, "workbench");
            thread.setDaemon(true);
            return thread;
          });

  private static final int MAX_ROWS = 128;
  private static final Path ROOT = Path.of(System.getProperty("batchscope.root"));

  final Answers answers = new Answers();
  final Mouse mouse = new Mouse(this);
  final Keyboard keyboard = new Keyboard(this);
  private final List<IStatus> errors = new CopyOnWriteArrayList<>();
  private final ILogListener errorCollector =
      (status, bundle) -> {
        if (status.matches(IStatus.ERROR)) {
          errors.add(status);
        }
      };
  private final Display display;
  private final CompletableFuture<E4Workbench> workbench = new CompletableFuture<>();
  private final CompletableFuture<Void> running;

  /** Takes the arguments of the start script. */
  Window(String... arguments) {
    Platform.addLogListener(errorCollector);
    display = CompletableFuture.supplyAsync(Display::getDefault, UI_THREAD).join();
    running =
        CompletableFuture.runAsync(
            () -> {
              E4Workbench created =
                  new E4Application().createE4Workbench(context(arguments), display);
              created.getContext().set(Prompts.class, answers);
              workbench.complete(created);
              created.createAndRunUI(created.getApplication());
              created.getContext().dispose();
            },
            UI_THREAD);
    await("the window", () -> shows("search"));
    display.syncExec(() -> shell().forceActive());
  }

  /** Skips the test where the real data is absent. */
  static Path realData(String name) {
    assumeTrue(
        Files.isDirectory(ROOT.resolve("../shared/data")),
        "Real data is absent: there is no ../shared/data folder.");
    return ROOT.resolve("../shared/data").resolve(name).normalize();
  }

  static Window open(Path input) {
    return new Window("open", input.toString()).analyzed();
  }

  static Window demo() {
    return new Window("demo").analyzed();
  }

  private Window analyzed() {
    awaitRows("outline", "Findings");
    awaitIdle();
    return this;
  }

  private static IApplicationContext context(String... arguments) {
    String[] marked = Stream.of(arguments).map(argument -> ":" + argument).toArray(String[]::new);
    return (IApplicationContext)
        Proxy.newProxyInstance(
            Window.class.getClassLoader(),
            new Class<?>[] {IApplicationContext.class},
            (proxy, method, parameters) ->
                switch (method.getName()) {
                  case "getArguments" -> Map.of(IApplicationContext.APPLICATION_ARGS, marked);
                  case "getBrandingProperty" -> BRANDING.get(parameters[0]);
                  case "hashCode" -> 0;
                  case "equals" -> proxy == parameters[0];
                  default -> null;
                });
  }

  void await(String what, BooleanSupplier condition) {
    await(() -> what, condition);
  }

  private void await(Supplier<String> what, BooleanSupplier condition) {
    Instant deadline = Instant.now().plus(PATIENCE);
    while (true) {
      var holds = new CompletableFuture<Boolean>();
      display.asyncExec(() -> holds.completeAsync(condition::getAsBoolean, Runnable::run));
      CompletableFuture.anyOf(holds, running)
          .orTimeout(PATIENCE.toSeconds(), TimeUnit.SECONDS)
          .join();
      if (holds.getNow(false)) {
        return;
      }
      assertTrue(
          Instant.now().isBefore(deadline) && !running.isDone(),
          () -> "Waited in vain for " + what.get());
      LockSupport.parkNanos(50_000_000);
    }
  }

  Display display() {
    return display;
  }

  private WorkbenchModel workbench() {
    return workbench.join().getContext().get(WorkbenchModel.class);
  }

  boolean isDark() {
    return display.syncCall(workbench().preferences()::isDark);
  }

  /** Requests run only when no key waits, so every key pressed before has had its effect. */
  void awaitIdle() {
    await("the work to end", workbench().tasks()::isIdle);
  }

  String title() {
    return display.syncCall(() -> shell().getText());
  }

  private Shell shell() {
    return find("search", Text.class).orElseThrow().getShell();
  }

  /** Whether a control exists, and the user can see it. */
  boolean shows(String id) {
    return display.syncCall(() -> find(id, Control.class).filter(Control::isVisible).isPresent());
  }

  /** Where a control lies on the screen. */
  Rectangle boundsOf(String id) {
    return with(
        id, Control.class, control -> display.map(control.getParent(), null, control.getBounds()));
  }

  /** Waits for a control, and then works it on the UI thread. */
  <C, T> T with(String id, Class<C> type, Function<C, T> work) {
    await("the control " + id, () -> find(id, type).isPresent());
    return display.syncCall(() -> work.apply(find(id, type).orElseThrow()));
  }

  <C> void act(String id, Class<C> type, Consumer<C> action) {
    with(
        id,
        type,
        control -> {
          action.accept(control);
          return control;
        });
  }

  void focus(String id) {
    await(
        "the focus in " + id,
        () -> {
          Control control = find(id, Control.class).orElseThrow();
          control.getShell().forceActive();
          return control.forceFocus() && control.isFocusControl();
        });
  }

  /** Waits until a label or text contains something. */
  void awaitText(String id, String part) {
    await(
        () -> "'" + part + "' in " + id + ", which has: " + text(id),
        () -> text(id).contains(part));
  }

  String text(String id) {
    return display.syncCall(
        () -> {
          Control control = find(id, Control.class).orElse(null);
          if (control instanceof Label label) {
            return label.getText();
          }
          if (control instanceof Button button) {
            return button.getText();
          }
          if (control instanceof Text field) {
            return field.getText();
          }
          return control instanceof StyledText styled ? styled.getText() : "";
        });
  }

  /** Waits until the rows of a table or list, as lines of cells, contain something. */
  List<String> awaitRows(String id, String part) {
    await(
        () -> "'" + part + "' in " + id + ", which has: " + display.syncCall(() -> rows(id)),
        () -> rows(id).stream().anyMatch(row -> row.contains(part)));
    return display.syncCall(() -> rows(id));
  }

  void awaitSelected(String id, String part) {
    Supplier<String> selected =
        () ->
            find(id, Control.class)
                .map(control -> (DrawnRows) control.getData())
                .filter(rows -> rows.selected() >= 0)
                .map(rows -> rows.textOf(rows.selected()))
                .orElse("");
    await(
        () ->
            "'" + part + "' selected in " + id + ", which has: " + display.syncCall(selected::get),
        () -> selected.get().contains(part));
  }

  Object data(String id) {
    return display.syncCall(() -> find(id, Control.class).map(Control::getData).orElse(null));
  }

  /** Waits until a picture of some type is drawn. */
  <T> T awaitPicture(String id, Class<T> type) {
    await("a picture in " + id, () -> type.isInstance(data(id)));
    awaitIdle();
    return type.cast(data(id));
  }

  String clipboard() {
    return display.syncCall(
        () -> {
          var clipboard = new Clipboard(display);
          Object text = clipboard.getContents(TextTransfer.getInstance());
          clipboard.dispose();
          return String.valueOf(text);
        });
  }

  /**
   * The longest that a request waits for the UI thread, until an action's work is done and shown.
   */
  long longestPauseMillis(Runnable action) {
    Tasks tasks = workbench().tasks();
    CompletableFuture<Void> acting = CompletableFuture.runAsync(action);
    long longest = 0;
    for (int idle = 0; idle < 60; ) {
      long start = System.nanoTime();
      idle = display.syncCall(tasks::isIdle) && acting.isDone() ? idle + 1 : 0;
      longest = Math.max(longest, System.nanoTime() - start);
      LockSupport.parkNanos(5_000_000);
    }
    acting.join();
    return TimeUnit.NANOSECONDS.toMillis(longest);
  }

  /** Of a long listing, these are the first rows. */
  private List<String> rows(String id) {
    Control control = find(id, Control.class).orElse(null);
    if (control instanceof Table table) {
      return Stream.of(table.getItems())
          .map(
              item ->
                  IntStream.range(0, table.getColumnCount())
                      .mapToObj(item::getText)
                      .collect(joining("|")))
          .toList();
    }
    return control != null && control.getData() instanceof DrawnRows rows
        ? LongStream.range(0, Math.min(MAX_ROWS, rows.count())).mapToObj(rows::textOf).toList()
        : List.of();
  }

  private <T> Optional<T> find(String id, Class<T> type) {
    return controls()
        .filter(control -> id.equals(control.getData("id")))
        .map(type::cast)
        .findFirst();
  }

  /** Call it on the UI thread. */
  Stream<Control> controls() {
    return Stream.of(display.getShells()).flatMap(Window::withChildren);
  }

  private static Stream<Control> withChildren(Control control) {
    return control instanceof Composite parent
        ? Stream.concat(
            Stream.of(control), Stream.of(parent.getChildren()).flatMap(Window::withChildren))
        : Stream.of(control);
  }

  @Override
  public void close() {
    display.asyncExec(() -> workbench.join().close());
    running.orTimeout(PATIENCE.toSeconds(), TimeUnit.SECONDS).join();
    Platform.removeLogListener(errorCollector);
    // The workbench logs what a listener throws, and goes on.
    assertEquals(List.of(), errors);
  }
}
