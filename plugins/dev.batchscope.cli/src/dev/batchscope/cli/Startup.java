package dev.batchscope.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.batchscope.core.InputException;
import dev.batchscope.core.input.Cache;
import dev.batchscope.core.service.Services;
import dev.batchscope.replay.Simulators;
import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.equinox.app.IApplication;
import org.eclipse.equinox.app.IApplicationContext;
import org.osgi.framework.BundleContext;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.Version;

/** The headless Eclipse application. It only connects {@link Cli} to OSGi and the process. */
public final class Startup implements IApplication {
  @Override
  public Integer start(IApplicationContext context) {
    // The start script marks the user's arguments with a colon, or Equinox would take some.
    String[] given =
        (String[]) requireNonNull(context.getArguments().get(IApplicationContext.APPLICATION_ARGS));
    List<String> arguments =
        Stream.of(given)
            .filter(argument -> argument.startsWith(":"))
            .map(argument -> argument.substring(1))
            .toList();
    Version version = FrameworkUtil.getBundle(Startup.class).getVersion();
    // Unlike System.out, this reports a closed pipe, so that a listing stops with its reader.
    var out =
        new BufferedWriter(
            new OutputStreamWriter(new FileOutputStream(FileDescriptor.out), UTF_8), 1 << 16);
    var err = new PrintWriter(new OutputStreamWriter(System.err, UTF_8), true);
    var console = new Console(out, err, Boolean.getBoolean("batchscope.terminal"));
    try {
      return new Cli(
              service(Services.class),
              service(Simulators.class),
              Cache.ofUser(),
              version.getMajor() + "." + version.getMinor() + "." + version.getMicro())
          .run(arguments, console);
    } catch (InputException wrongEnvironment) {
      console.warn(String.valueOf(wrongEnvironment.getMessage()));
      return Cli.WRONG_INPUT;
    }
  }

  private static <T> T service(Class<T> type) {
    BundleContext bundle = FrameworkUtil.getBundle(type).getBundleContext();
    return bundle.getService(bundle.getServiceReference(type));
  }

  @Override
  public void stop() {}
}
