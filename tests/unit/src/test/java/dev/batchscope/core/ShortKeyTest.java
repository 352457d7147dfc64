package dev.batchscope.core;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class ShortKeyTest {
  @Property(seed = "1", tries = 5000)
  void equalsAPlainComparisonWhateverLiesAroundTheBytes(
      @ForAll long seed, @ForAll @IntRange(max = 40) int length, @ForAll boolean changed) {
    var random = new Random(seed);
    byte[] key = randomBytes(length, random);
    int from = random.nextInt(9);
    byte[] source = randomBytes(from + length + random.nextInt(40), random);
    System.arraycopy(key, 0, source, from, length);
    assertEquals(ShortKey.slot(key, 0, length, 20), ShortKey.slot(source, from, length, 20));
    boolean differs = changed && length > 0;
    if (differs) {
      source[from + random.nextInt(length)] ^= (byte) (1 << random.nextInt(Byte.SIZE));
    }
    assertEquals(!differs, new ShortKey(key, 0, length).matches(source, from, length));
  }

  private static byte[] randomBytes(int count, Random random) {
    var bytes = new byte[count];
    random.nextBytes(bytes);
    return bytes;
  }
}
