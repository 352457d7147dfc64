package dev.batchscope.core.app;

import dev.batchscope.core.browse.Explanation;
import dev.batchscope.core.result.Ref;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** A pin as a saved case holds it: the sort of its target, and then that target's parts. */
public final class PinText {
  private PinText() {}

  /** It is empty for what cannot be pinned. */
  public static List<String> of(Ref ref) {
    if (ref instanceof Ref.ToRecord record) {
      return List.of("record", record.log(), Long.toString(record.position()));
    }
    if (ref instanceof Ref.ToBatch batch) {
      return List.of("batch", batch.log(), Long.toString(batch.batch() + 1));
    }
    if (ref instanceof Ref.ToFamily family) {
      return List.of("family", family.store(), family.family());
    }
    if (ref instanceof Ref.ToEntity entity) {
      return List.of("key", Long.toString(entity.key()));
    }
    return ref instanceof Ref.ToFinding finding ? List.of("finding", finding.ref()) : List.of();
  }

  static Optional<Ref> read(List<String> parts) {
    if (parts.size() < 2 || parts.stream().anyMatch(Objects::isNull)) {
      return Optional.empty();
    }
    String last = parts.get(parts.size() - 1);
    long number = last.matches("\\d{1,19}") ? Explanation.keyIn(last).orElse(-1) : -1;
    return Stream.<Ref>of(
            new Ref.ToRecord(parts.get(1), number),
            new Ref.ToBatch(parts.get(1), number - 1),
            new Ref.ToFamily(parts.get(1), last),
            new Ref.ToEntity(number),
            new Ref.ToFinding(last))
        .filter(ref -> of(ref).equals(parts))
        .findFirst();
  }
}
