package dev.batchscope.cli;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.batchscope.support.Product;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** The Linux archive, unpacked read-only into a folder with an awkward name. */
record Installation(Path home, String installed) {
  static final Path ARCHIVE =
      Product.ROOT.resolve("product/target/products/batchscope-linux.gtk.x86_64.tar.gz");

  static Installation unpackIn(Path folder) throws IOException, InterruptedException {
    Path home = Files.createDirectory(folder.resolve("my #1 tools, 100%25"));
    assertEquals(
        0,
        new ProcessBuilder("tar", "-xzf", ARCHIVE.toString(), "-C", home.toString())
            .inheritIO()
            .start()
            .waitFor());
    try (Stream<Path> files = Files.walk(home)) {
      files.forEach(file -> file.toFile().setReadOnly());
    }
    return new Installation(home, listing(home));
  }

  /** Permissions do not stop root, so the files are compared too. */
  void assertUnchanged() throws IOException {
    assertEquals(installed, listing(home));
  }

  static String listing(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files
          .sorted()
          .map(file -> file + " " + file.toFile().lastModified())
          .collect(joining("\n"));
    }
  }

  /**
   * A command on the Java of the tests, with no display, which works and keeps its cache in a
   * folder.
   */
  ProcessBuilder command(Path folder, Object... arguments) {
    var command = new ProcessBuilder(home.resolve("batchscope").toString());
    Stream.of(arguments).map(String::valueOf).forEach(command.command()::add);
    command
        .environment()
        .keySet()
        .removeIf(name -> name.matches("(WAYLAND_)?DISPLAY|.*JAVA.*|(XDG|LC|BATCHSCOPE)_.*"));
    command.environment().put("JAVA_HOME", System.getProperty("java.home"));
    command.environment().put("BATCHSCOPE_CACHE", folder.resolve("a cache").toString());
    return command.directory(folder.toFile());
  }

  static Product.Output run(ProcessBuilder command) throws IOException, InterruptedException {
    Path streams = Product.temporaryFolder("streams");
    int status =
        command
            .redirectOutput(streams.resolve("out").toFile())
            .redirectError(streams.resolve("err").toFile())
            .start()
            .waitFor();
    return new Product.Output(
        status, Files.readString(streams.resolve("out")), Files.readString(streams.resolve("err")));
  }
}
