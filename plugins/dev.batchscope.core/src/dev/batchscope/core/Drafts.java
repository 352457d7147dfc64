package dev.batchscope.core;

import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Names for what is written first and renamed when it is whole. They say which process writes it.
 */
public final class Drafts {
  public static final String OWN = "draft-" + ProcessHandle.current().pid() + "-";

  private static final Pattern NAME = Pattern.compile("draft-(\\d{1,18})-(.*)");
  private static final AtomicLong COUNT = new AtomicLong();

  private Drafts() {}

  public static Path beside(Path path) {
    return path.resolveSibling(OWN + System.nanoTime() + "-" + COUNT.incrementAndGet());
  }

  /** What follows the process's id, if the name is a draft's and that process lives. */
  public static Optional<String> ofLiveProcess(String name) {
    Matcher parts = NAME.matcher(name);
    return parts.matches()
        ? ProcessHandle.of(Long.parseLong(parts.group(1))).map(unused -> parts.group(2))
        : Optional.empty();
  }

  public static boolean isAbandoned(String name) {
    return name.startsWith("draft-") && ofLiveProcess(name).isEmpty();
  }
}
