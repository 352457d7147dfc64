package dev.batchscope.core.index;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.sun.management.UnixOperatingSystemMXBean;
import dev.batchscope.core.InputException;
import dev.batchscope.core.Parallel;
import dev.batchscope.core.Progress;
import dev.batchscope.support.Product;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class IndexTest {
  private static final Layout ROWS = new Layout("rows");
  private static final Column NUMBER = ROWS.column("number");
  private static final Column ASCENDING = ROWS.column("ascending");
  private static final Column SELF = ROWS.rowsOf(ROWS, "self");
  private static final Column TEXT = ROWS.column("text");

  private final Path file = Product.temporaryFolder("index").resolve("index");

  @Property(seed = "1", tries = 40)
  void partsWrittenSideBySideReadBackInOrder(@ForAll long seed) throws IOException {
    var random = new Random(seed);
    int shift = random.nextInt(64);
    long[] numbers = random.longs(random.nextInt(20_000)).map(number -> number >> shift).toArray();
    int[] cuts =
        IntStream.concat(IntStream.of(0, numbers.length), random.ints(4, 0, numbers.length + 1))
            .sorted()
            .toArray();
    try (Index index =
        Index.openOrBuild(
            file,
            "seed " + seed,
            writer ->
                Parallel.map(
                    cuts.length - 1,
                    number -> {
                      try (IndexPart part = writer.part(number)) {
                        TableWriter table = part.table(ROWS);
                        for (int row = cuts[number]; row < cuts[number + 1]; row++) {
                          table.set(NUMBER, numbers[row]);
                          table.set(ASCENDING, 10L + row / 3 * 2);
                          table.set(SELF, table.row());
                          table.set(TEXT, table.textId(TEXT, "é" + numbers[row] % 2000));
                          table.endRow();
                        }
                      }
                      return number;
                    }))) {
      assertArrayEquals(
          numbers, LongStream.range(0, index.rows(ROWS)).map(index.reader(NUMBER)::get).toArray());
      ColumnReader ascending = index.reader(ASCENDING);
      assertEquals(-1, ascending.floor(9));
      for (int row :
          numbers.length == 0 ? new int[0] : random.ints(50, 0, numbers.length).toArray()) {
        assertEquals(row, index.reader(SELF).get(row));
        assertEquals(
            "é" + numbers[row] % 2000, index.texts(TEXT).get(index.reader(TEXT).getInt(row)));
        assertEquals(
            Math.min(numbers.length - 1, row / 3 * 3 + 2),
            ascending.floor(10L + row / 3 * 2 + random.nextInt(2)));
      }
    }
  }

  @Example
  void anIndexIsRebuiltOnlyWhenItDoesNotMatchOrIsIncomplete() throws IOException {
    var builds = new AtomicInteger();
    for (String identity : List.of("a", "a", "b", "b")) {
      Index.openOrBuild(file, identity, writer -> builds.incrementAndGet()).close();
    }
    assertEquals(2, builds.get());
    Files.write(file, Arrays.copyOf(Files.readAllBytes(file), (int) Files.size(file) - 1));
    Index.openOrBuild(file, "b", writer -> builds.incrementAndGet()).close();
    assertEquals(3, builds.get());
  }

  @Property(seed = "1", tries = 60)
  void sortingThroughDiskEqualsSortingInMemory(
      @ForAll long seed, @ForAll @IntRange(min = 20, max = 4000) int inMemory) {
    var random = new Random(seed);
    List<List<Long>> tuples =
        IntStream.range(0, random.nextInt(5000))
            .mapToObj(unused -> List.of(random.nextLong(-5, 5), random.nextLong()))
            .toList();
    List<List<Long>> sorted = new ArrayList<>();
    try (var sorter = new TupleSorter(2, inMemory, Product.CACHE::scratchFile, new Progress())) {
      tuples.forEach(tuple -> sorter.add(tuple.get(0), tuple.get(1)));
      sorter.forEach(tuple -> sorted.add(List.of(tuple[0], tuple[1])));
    }
    assertEquals(
        tuples.stream()
            .sorted(
                Comparator.<List<Long>>comparingLong(tuple -> tuple.get(0))
                    .thenComparingLong(tuple -> tuple.get(1)))
            .toList(),
        sorted);
  }

  @Example
  void moreIndexesThanFileDescriptorsStayReadable() throws IOException {
    var system = (UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
    long before = system.getOpenFileDescriptorCount();
    List<Index> indexes = new ArrayList<>();
    for (int number = 0; number < 600; number++) {
      indexes.add(holding(number, "first", number % 2 == 0 ? 2 : 20_000));
    }
    assertTrue(system.getOpenFileDescriptorCount() - before < 300);
    for (int number = 0; number < 599; number++) {
      Index index = indexes.get(number);
      assertEquals(number * (index.rows(ROWS) - 1), index.reader(NUMBER).get(index.rows(ROWS) - 1));
    }
    // A file that is not held open can be replaced, and must not be read as the old one.
    holding(599, "second", 20_001).close();
    assertThrows(InputException.class, () -> indexes.get(599).reader(NUMBER).get(1));
    indexes.forEach(Index::close);
  }

  private Index holding(int number, String identity, int rows) throws IOException {
    return Index.openOrBuild(
        file.resolveSibling("index" + number),
        identity,
        writer -> {
          try (IndexPart part = writer.part(0)) {
            TableWriter table = part.table(ROWS);
            for (long row = 0; row < rows; row++) {
              table.set(NUMBER, number * row);
              table.endRow();
            }
          }
        });
  }

  @Property(seed = "1", tries = 30)
  void keptBytesOfAnySizeReadBack(@ForAll long seed) throws IOException {
    var random = new Random(seed);
    Map<Long, byte[]> kept = new HashMap<>();
    try (Index index =
        Index.openOrBuild(
            file,
            "kept " + seed,
            writer -> {
              for (int piece = 0; piece < 100; piece++) {
                var bytes = new byte[1 + random.nextInt(1 << random.nextInt(18))];
                random.nextBytes(bytes);
                kept.put(writer.keep(bytes), bytes);
              }
            })) {
      kept.forEach((offset, bytes) -> assertArrayEquals(bytes, index.kept(offset, bytes.length)));
    }
  }
}
