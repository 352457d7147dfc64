package dev.batchscope.ui.app;

import static java.util.Objects.requireNonNull;

import dev.batchscope.core.InputException;
import dev.batchscope.core.app.Services;
import dev.batchscope.core.cache.Cache;
import dev.batchscope.core.io.StartScript;
import dev.batchscope.core.service.Extensions;
import dev.batchscope.ui.model.Conclusions;
import dev.batchscope.ui.model.OpenCase;
import dev.batchscope.ui.model.Preferences;
import dev.batchscope.ui.model.Prompts;
import dev.batchscope.ui.model.Scope;
import dev.batchscope.ui.model.WorkbenchModel;
import dev.batchscope.ui.support.Tasks;
import dev.batchscope.ui.view.Navigation;
import jakarta.annotation.PostConstruct;
import jakarta.annotation.PreDestroy;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.e4.core.contexts.IEclipseContext;
import org.eclipse.e4.ui.model.application.MApplication;
import org.eclipse.e4.ui.model.application.ui.basic.MWindow;
import org.eclipse.e4.ui.workbench.modeling.EModelService;
import org.eclipse.equinox.app.IApplicationContext;
import org.eclipse.swt.widgets.Display;
import org.jspecify.annotations.Nullable;

/** Puts the shared model into the workbench, and opens what the command line asked for. */
public final class WorkbenchStartup {
  private @Nullable WorkbenchModel workbench;

  @PostConstruct
  void start(
      IEclipseContext context,
      IApplicationContext application,
      Display display,
      MApplication parts,
      EModelService models) {
    StartScript.endWithIt();
    Extensions extensions = InstalledExtensions.find();
    var services = new Services(extensions);

    var tasks =
        new Tasks(
            work -> {
              if (!display.isDisposed()) {
                display.asyncExec(work);
              }
            });
    var scope = new Scope();
    var model = new OpenCase(services, cache(), tasks, scope);
    var started =
        new WorkbenchModel(
            model,
            tasks,
            scope,
            new Conclusions(model, tasks),
            new Preferences(() -> model.setup().inputs()),
            () -> requireNonNull(context.get(Prompts.class)),
            () -> requireNonNull(context.get(Navigation.class)));
    workbench = started;
    context.set(Prompts.class, new NativePrompts(display));
    context.set(WorkbenchModel.class, started);
    MWindow window = parts.getChildren().get(0);
    var layout = new PartLayout(window, models);
    layout.apply(started.preferences().parts());
    context.set(PartLayout.class, layout);
    context.set(Navigation.class, new Navigation(started, window, models));
    CommandModel.install(parts, models);

    // The start script marks the user's arguments with a colon, or Equinox would take some.
    String[] given =
        (String[])
            requireNonNull(application.getArguments().get(IApplicationContext.APPLICATION_ARGS));
    List<String> arguments =
        Stream.of(given)
            .filter(argument -> argument.startsWith(":"))
            .map(argument -> argument.substring(1))
            .toList();
    if (arguments.equals(List.of("demo"))) {
      started.actions().openDemo();
    } else {
      started.actions().open(arguments.stream().skip(1).map(Path::of).toList());
    }
  }

  /** A wrong variable ends it as it ends a command, where it would leave the window blank. */
  private static Cache cache() {
    try {
      return Cache.ofUser();
    } catch (InputException wrong) {
      System.err.println("batchscope: " + wrong.getMessage());
      System.exit(2);
      throw wrong;
    }
  }

  @PreDestroy
  void stop() {
    if (workbench != null) {
      workbench.openCase().release();
    }
  }
}
