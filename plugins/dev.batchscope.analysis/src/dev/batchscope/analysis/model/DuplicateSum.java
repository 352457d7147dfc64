package dev.batchscope.analysis.model;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Some duplicated payloads together.
 *
 * @param name what they are, such as {@code variable 'order'}
 * @param owner the process, topic or document that they belong to, or empty
 * @param heaviest the one of them for which references would save most
 * @param crowded the one of them with the most copies in one batch
 */
public record DuplicateSum(
    String name,
    String owner,
    long payloads,
    long sentCopies,
    long systemCopies,
    long storeCopies,
    long bytes,
    long savableBytes,
    DuplicateGroup heaviest,
    DuplicateGroup crowded) {
  public static DuplicateSum of(String name, String owner, DuplicateGroup group) {
    return new DuplicateSum(
        name,
        owner,
        1,
        group.sentCopies(),
        group.logCopies() - group.sentCopies(),
        group.storeCopies(),
        (group.logCopies() + group.storeCopies()) * group.payloadBytes(),
        group.savableBytes(),
        group,
        group);
  }

  /** It keeps the name and the owner where both have the same. */
  public DuplicateSum plus(DuplicateSum other) {
    return new DuplicateSum(
        name.equals(other.name) ? name : "(several)",
        owner.equals(other.owner) ? owner : "(several)",
        payloads + other.payloads,
        sentCopies + other.sentCopies,
        systemCopies + other.systemCopies,
        storeCopies + other.storeCopies,
        bytes + other.bytes,
        savableBytes + other.savableBytes,
        other.heaviest.savableBytes() > heaviest.savableBytes() ? other.heaviest : heaviest,
        other.crowded.mostInOneBatch() > crowded.mostInOneBatch() ? other.crowded : crowded);
  }

  /** Joins those with one key. What saves most comes first. */
  public static List<DuplicateSum> rolledUp(
      Stream<DuplicateSum> sums, Function<DuplicateSum, Object> key) {
    return sums
        .collect(Collectors.toMap(key, sum -> sum, DuplicateSum::plus, LinkedHashMap::new))
        .values()
        .stream()
        .sorted(
            Comparator.comparingLong((DuplicateSum sum) -> -sum.savableBytes)
                .thenComparingLong(sum -> -sum.bytes)
                .thenComparing(DuplicateSum::name))
        .toList();
  }
}
