package dev.batchscope.core;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class HandoverTest {
  @Property(seed = "1", tries = 50)
  void theSinkGetsEveryItemInOrderAndLargeOnesAtOnce(@ForAll long seed) {
    var random = new Random(seed);
    List<Integer> received = new ArrayList<>();
    int count = random.nextInt(3000);
    try (var handover = new Handover<Integer>(received::add)) {
      for (int item = 0; item < count; item++) {
        boolean isLarge = random.nextInt(500) == 0;
        handover.add(item, isLarge ? Handover.LARGE_BYTES : random.nextInt(20_000));
        if (isLarge) {
          assertEquals(item + 1, received.size());
        }
      }
      handover.finish();
    }
    assertEquals(IntStream.range(0, count).boxed().toList(), received);
  }

  @Example
  void aFailureOfTheSinkReachesTheSender() {
    try (var handover =
        new Handover<Integer>(
            item -> {
              throw new InputException("Full");
            })) {
      handover.add(1, Handover.LARGE_BYTES / 2);
      assertEquals("Full", assertThrows(InputException.class, handover::finish).getMessage());
    }
  }
}
