package dev.batchscope.core.index;

import static java.util.Objects.requireNonNull;

import dev.batchscope.core.InputException;
import dev.batchscope.core.io.FileBytes;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * The bytes of an index. A case may have more indexes than a process may have open files, so only
 * some keep theirs open.
 */
final class IndexFile {
  /** A quarter of the usual limit of a process. */
  private static final Semaphore KEPT_OPEN = new Semaphore(256);

  private static final int MAX_SMALL_BYTES = 1 << 15;

  private final @Nullable FileChannel kept;
  private final @Nullable Path path;
  private final long size;
  private final ByteBuffer trailer;
  private final AtomicBoolean closed = new AtomicBoolean();

  /** A small file that is not kept open, so that one opening serves all columns. */
  private volatile WeakReference<byte @Nullable []> small = new WeakReference<>(null);

  /** Takes over the channel of a whole index. A file without a path cannot be opened again. */
  IndexFile(FileChannel file, @Nullable Path path) throws IOException {
    this.path = path;
    size = file.size();
    trailer = trailerOf(file);
    kept = path == null || KEPT_OPEN.tryAcquire() ? file : null;
    if (kept == null) {
      file.close();
    }
  }

  void fill(long offset, ByteBuffer bytes) {
    if (kept != null) {
      FileBytes.fill(kept, offset, bytes);
      return;
    }
    if (size > MAX_SMALL_BYTES) {
      reopenAndFill(offset, bytes);
      return;
    }
    byte[] whole = small.get();
    if (whole == null) {
      whole = new byte[(int) size];
      reopenAndFill(0, ByteBuffer.wrap(whole));
      small = new WeakReference<>(whole);
    }
    bytes.put(whole, (int) offset, bytes.remaining());
  }

  private void reopenAndFill(long offset, ByteBuffer bytes) {
    try (FileChannel file = FileChannel.open(requireNonNull(path))) {
      if (file.size() != size || !trailerOf(file).equals(trailer)) {
        throw new NoSuchFileException(path.toString());
      }
      FileBytes.fill(file, offset, bytes);
    } catch (NoSuchFileException gone) {
      throw new InputException(
          "The index "
              + path
              + " was deleted or replaced while it was in use. Open the inputs again.");
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private ByteBuffer trailerOf(FileChannel file) {
    return FileBytes.read(file, size - Catalog.TRAILER_BYTES, Catalog.TRAILER_BYTES).rewind();
  }

  void close() {
    if (kept != null && !closed.getAndSet(true)) {
      FileBytes.close(kept);
      KEPT_OPEN.release(path == null ? 0 : 1);
    }
  }
}
