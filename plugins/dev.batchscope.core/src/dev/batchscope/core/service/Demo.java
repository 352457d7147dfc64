package dev.batchscope.core.service;

import dev.batchscope.core.Progress;
import java.io.IOException;
import java.nio.file.Path;

/** Writes the synthetic case that {@code demo} opens. */
public interface Demo {
  /** Changes whenever the data does, since a written demo is kept in the cache. */
  String edition();

  void write(Path folder, Progress progress) throws IOException;
}
