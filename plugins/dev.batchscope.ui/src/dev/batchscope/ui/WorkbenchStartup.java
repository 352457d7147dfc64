package dev.batchscope.ui;

import static java.util.Objects.requireNonNull;

import dev.batchscope.core.input.Cache;
import dev.batchscope.core.service.Services;
import dev.batchscope.ui.model.OpenCase;
import dev.batchscope.ui.model.Tasks;
import jakarta.annotation.PostConstruct;
import jakarta.annotation.PreDestroy;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.e4.core.contexts.IEclipseContext;
import org.eclipse.equinox.app.IApplicationContext;
import org.eclipse.swt.widgets.Display;
import org.jspecify.annotations.Nullable;

/** Puts the shared model into the workbench, and opens what the command line asked for. */
public final class WorkbenchStartup {
  private @Nullable OpenCase model;

  @PostConstruct
  void start(
      IEclipseContext context,
      IApplicationContext application,
      Display display,
      Services services) {
    var tasks = new Tasks(display);
    var opened = new OpenCase(services, Cache.ofUser(), tasks);
    model = opened;
    context.set(Tasks.class, tasks);
    context.set(OpenCase.class, opened);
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
      opened.openDemo();
    } else if (arguments.size() > 1) {
      opened.open(arguments.stream().skip(1).map(Path::of).toList());
    }
  }

  @PreDestroy
  void stop() {
    if (model != null) {
      model.release();
    }
  }
}
