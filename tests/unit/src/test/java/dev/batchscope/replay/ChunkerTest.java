package dev.batchscope.replay;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class ChunkerTest {
  private static final int CONTINUATION = 150;

  @Property(seed = "1")
  void chunksCoverTheBatchAndKeepTheirBoundsWithNoNeedlessCut(
      @ForAll @Size(min = 1, max = 60) List<@IntRange(min = 1, max = 3000) Integer> sizes,
      @ForAll @IntRange(min = 1, max = 9000) int maxBytes,
      @ForAll @IntRange(min = 1, max = 20) int maxRecords) {
    Chunker.Charge charge =
        (from, to, cut) ->
            sizes.subList(from, to).stream().mapToLong(size -> size).sum()
                + (cut ? CONTINUATION : 0);
    int count = sizes.size();
    for (int from = 0; from < count; ) {
      int to = new Chunker(maxBytes, maxRecords).end(from, count, charge);
      assertTrue(to > from && to <= count && to - from <= maxRecords);
      assertTrue(to - from == 1 || charge.of(from, to, to < count) <= maxBytes);
      assertTrue(
          to == count
              || to - from == maxRecords
              || charge.of(from, to + 1, to + 1 < count) > maxBytes);
      from = to;
    }
  }
}
