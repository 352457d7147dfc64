package dev.batchscope.core;

import java.nio.file.Path;
import java.util.Optional;

/** Where this user's programs keep their files. */
public final class UserFolders {
  private UserFolders() {}

  /** Our folder below the one that a variable names, or else below one in the home folder. */
  public static Path of(String unixVariable, String windowsVariable, String inHome) {
    return variable(unixVariable)
        .or(() -> variable(windowsVariable))
        .orElse(Path.of(System.getProperty("user.home"), inHome))
        .resolve("batchscope");
  }

  public static Optional<Path> variable(String name) {
    return Optional.ofNullable(System.getenv(name)).filter(value -> !value.isEmpty()).map(Path::of);
  }
}
