package dev.batchscope.core.input;

import dev.batchscope.core.Words;
import dev.batchscope.core.model.Damage;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The damage that one reader meets. Beyond the first hundred places it is only counted. */
public final class DamageList {
  private static final int MOST_LISTED = 100;

  private final List<Damage> listed = new ArrayList<>();
  private long unlisted;

  public void add(Damage damage) {
    if (listed.size() < MOST_LISTED) {
      listed.add(damage);
    } else {
      unlisted++;
    }
  }

  public List<Damage> all() {
    return unlisted == 0
        ? List.copyOf(listed)
        : Stream.concat(
                listed.stream(),
                Stream.of(
                    new Damage(
                        Damage.Type.CORRUPT_ENTRY,
                        listed.get(MOST_LISTED - 1).file(),
                        -1,
                        Words.count(unlisted, "more damaged place") + " after those listed.")))
            .toList();
  }
}
