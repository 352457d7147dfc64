package dev.batchscope.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.batchscope.core.app.Services;
import dev.batchscope.core.cache.Builds;
import dev.batchscope.core.cache.Cache;
import dev.batchscope.core.io.StartScript;
import dev.batchscope.core.plugin.BundleFiles;
import dev.batchscope.core.plugin.PluginBundle;
import dev.batchscope.core.plugin.PluginFolder;
import dev.batchscope.core.service.Extensions;
import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;

/**
 * The command line's process. It runs on a plain class path, because starting OSGi would take three
 * times as long as a short command does.
 */
public final class Startup {
  private Startup() {}

  public static void main(String[] arguments) {
    StartScript.endWithIt();
    runAndExit(
        List.of(arguments),
        console -> {
          Extensions extensions =
              PluginBundle.extensionsOf(PluginBundle.onClassPath(), PluginFolder.ofUser());
          return new Cli(new Services(extensions), Cache.ofUser(), version())
              .run(List.of(arguments), console);
        });
  }

  /** That of this bundle, without the time of its build. */
  private static String version() throws IOException {
    try (BundleFiles files = BundleFiles.open(Builds.placeOf(Startup.class).orElseThrow())) {
      String version = files.headers().getValue("Bundle-Version");
      return version.substring(0, version.lastIndexOf('.'));
    }
  }

  /** Work that returns an exit status. */
  interface Work {
    int run(Console console) throws IOException;
  }

  /**
   * Nothing may be thrown out of {@code main}, since Java would end with the status of --fail-on.
   */
  static void runAndExit(List<String> arguments, Work work) {
    int status = Cli.INTERNAL_ERROR;
    try {
      // Libraries format numbers and fold case by the default locale.
      Locale.setDefault(Locale.ROOT);
      Console console = console();
      try {
        status = work.run(console);
      } catch (IOException | RuntimeException | Error failure) {
        status = Cli.report(failure, arguments.contains("--verbose"), console);
      }
    } catch (RuntimeException | Error unreported) {
      System.err.println("batchscope: Internal error: " + unreported);
    } finally {
      System.exit(StartScript.statusFor(status));
    }
  }

  private static Console console() {
    // Unlike System.out, this reports a closed pipe, so that a listing stops with its reader.
    var out =
        new BufferedWriter(
            new OutputStreamWriter(new FileOutputStream(FileDescriptor.out), UTF_8), 1 << 16);
    return new Console(
        out, new PrintWriter(new OutputStreamWriter(System.err, UTF_8), true), isTerminal());
  }

  /** The script for Windows cannot tell, so there Java's console decides. */
  @SuppressWarnings("SystemConsoleNull") // batchscope.options makes it null on every Java.
  private static boolean isTerminal() {
    String told = System.getProperty("batchscope.terminal");
    return told == null ? System.console() != null : Boolean.parseBoolean(told);
  }
}
