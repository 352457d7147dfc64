package dev.batchscope.core.io;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** Where this user's programs keep their files. */
public final class UserFolders {
  private UserFolders() {}

  /** Our folder below the one that a variable names, or else below one in the home folder. */
  public static Path of(String unixVariable, String windowsVariable, String inHome) {
    return variable(unixVariable)
        .or(() -> variable(windowsVariable))
        .filter(Path::isAbsolute)
        .or(() -> home().map(home -> home.resolve(inHome)))
        .map(folder -> folder.resolve("batchscope"))
        .orElseGet(
            () -> Path.of(System.getProperty("java.io.tmpdir"), "batchscope-" + userId() + inHome));
  }

  /** {@code BATCHSCOPE_CONFIG}, or ours in the user's configuration folder. */
  public static Path configuration() {
    return variable("BATCHSCOPE_CONFIG")
        .orElseGet(() -> of("XDG_CONFIG_HOME", "APPDATA", ".config"));
  }

  /** Java takes the home from the user's passwd entry, and makes it "?" where there is none. */
  private static Optional<Path> home() {
    return Stream.concat(
            variable("HOME").stream(),
            Stream.of(Path.of(System.getProperty("user.home").replace("?", ""))))
        .filter(home -> home.isAbsolute() && Files.isDirectory(home) && Files.isWritable(home))
        .findFirst();
  }

  private static String userId() {
    try {
      return Files.getAttribute(Path.of("/proc/self"), "unix:uid").toString();
    } catch (IOException | UnsupportedOperationException notLinux) {
      return System.getProperty("user.name").replaceAll("\\W", "_");
    }
  }

  public static Optional<Path> variable(String name) {
    return Optional.ofNullable(System.getenv(name)).filter(value -> !value.isEmpty()).map(Path::of);
  }
}
