package dev.batchscope.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.batchscope.core.input.Cache;
import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.util.List;

/**
 * The command line's process. It runs on a plain class path, because starting OSGi would take three
 * times as long as a short command does.
 */
public final class Startup {
  private Startup() {}

  public static void main(String[] arguments) {
    // Unlike System.out, this reports a closed pipe, so that a listing stops with its reader.
    var out =
        new BufferedWriter(
            new OutputStreamWriter(new FileOutputStream(FileDescriptor.out), UTF_8), 1 << 16);
    var console =
        new Console(
            out,
            new PrintWriter(new OutputStreamWriter(System.err, UTF_8), true),
            Boolean.getBoolean("batchscope.terminal"));
    int status;
    try {
      Components components = Components.onClassPath();
      status =
          new Cli(
                  components.services(),
                  components.simulators(),
                  Cache.ofUser(),
                  components.version())
              .run(List.of(arguments), console);
    } catch (RuntimeException | LinkageError failure) {
      status = Cli.report(failure, List.of(arguments).contains("--verbose"), console);
    }
    System.exit(status);
  }
}
