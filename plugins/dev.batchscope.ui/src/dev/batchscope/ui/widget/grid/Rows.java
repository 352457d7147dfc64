package dev.batchscope.ui.widget.grid;

import dev.batchscope.core.Progress;
import dev.batchscope.core.result.Table;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The rows of a grid, of which only some need be at hand. */
public interface Rows {
  long count();

  /** It is empty while the row is being read. Ask on the UI thread. */
  Optional<Table.Row> at(long place);

  /** The rows from one place up to another, on any thread. Close the stream. */
  Stream<Table.Row> read(long from, long to, Progress progress);

  static Rows of(List<Table.Row> all) {
    return new Rows() {
      @Override
      public long count() {
        return all.size();
      }

      @Override
      public Optional<Table.Row> at(long place) {
        return Optional.of(all.get((int) place));
      }

      @Override
      public Stream<Table.Row> read(long from, long to, Progress progress) {
        return all.subList((int) from, (int) to).stream();
      }
    };
  }
}
