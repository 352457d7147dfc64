package dev.batchscope.core;

import java.io.IOException;

/** The cache folder cannot be used. That says nothing of the input which was being read. */
public final class CacheException extends InputException {
  private static final long serialVersionUID = 1L;

  public CacheException(String subject, IOException cause) {
    super(subject + " (BATCHSCOPE_CACHE chooses another)", cause);
  }
}
