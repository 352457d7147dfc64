package dev.batchscope.zeebe.read.text;

import dev.batchscope.core.Handover;
import dev.batchscope.core.InputException;
import dev.batchscope.core.Progress;
import dev.batchscope.core.model.Damage;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.apache.commons.lang3.mutable.MutableBoolean;

/**
 * A UTF-8 file that holds an application log.
 *
 * @param isReversed whether a collector has put the newest line first, so that a stack trace comes
 *     before its message
 */
public record LogText(Path file, long size, boolean isReversed) {
  /** How much other text may come before the first entry. */
  public static final int START_BYTES = 1 << 20;

  private static final int USUAL_START_BYTES = 1 << 16;

  /** Hears what a log holds besides its entries. */
  public interface Listener {
    Listener DEAF = new Listener() {};

    /** Each line as the file has it. */
    default void line(String text) {}

    default void lost(Damage.Type type, long offset, String detail) {}
  }

  /** It is empty for a file with no entry at its start. */
  public static Optional<LogText> in(Path file, long size) throws IOException {
    try (FileChannel channel = FileChannel.open(file)) {
      for (long end :
          LongStream.of(USUAL_START_BYTES, START_BYTES)
              .map(most -> Math.min(most, size))
              .distinct()
              .toArray()) {
        var found = new MutableBoolean();
        var entries = new EntryAssembler(entry -> found.setTrue(), Listener.DEAF, false, false);
        FileLines.read(channel, 0, end, unused -> {}, entries);
        entries.finish();
        if (found.booleanValue()) {
          return Optional.of(new LogText(file, size, entries.seemsReversed()));
        }
      }
      return Optional.empty();
    }
  }

  /**
   * Reads every entry. Only the top of a long stack trace is kept, with its causes. The sink runs
   * on another thread than the listener.
   */
  public void scan(Progress progress, Consumer<Entry> sink, Listener listener) {
    try (FileChannel channel = FileChannel.open(file);
        var handover = new Handover<Entry>(sink)) {
      var entries =
          new EntryAssembler(
              entry -> handover.add(entry, entry.length()), listener, isReversed, false);
      FileLines.read(channel, 0, size, progress::advance, entries);
      entries.finish();
      handover.finish();
    } catch (IOException failure) {
      throw new InputException(file.toString(), failure);
    }
  }

  /** Reads one entry whole. */
  public Entry read(Entry.Address address) {
    List<Entry> found = new ArrayList<>();
    var entries =
        new EntryAssembler(
            entry -> {
              if (entry.from == address.from() && entry.ordinal == address.ordinal()) {
                found.add(entry);
              }
            },
            Listener.DEAF,
            isReversed,
            true);
    try (FileChannel channel = FileChannel.open(file)) {
      FileLines.read(
          channel,
          address.from(),
          Math.min(address.to(), address.from() + 4L * FileLines.MAX_LINE_BYTES),
          unused -> {},
          entries);
      entries.finish();
    } catch (IOException failure) {
      throw new InputException(file.toString(), failure);
    }
    return found.stream()
        .findFirst()
        .orElseThrow(
            () -> new InputException(file + " has changed since it was opened. Open it again."));
  }
}
