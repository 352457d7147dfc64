package dev.batchscope.core.model;

import static java.util.stream.Collectors.joining;

import dev.batchscope.core.Words;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The inputs of a case that were not read, or only in part. All others were read whole. */
public record Unread(List<Input> inputs) {
  /** How each sentence begins that says what a result lacks. */
  public static final String INCOMPLETE = "This result is incomplete: ";

  private static final int MAX_NAMED = 3;

  /** {@code reason} is that of its worst damage. */
  public record Input(String name, Extent extent, String reason) {
    /** {@code data.tgz was not read. It is cut short.} */
    public String sentence() {
      return name
          + (extent == Extent.NOT_READ ? " was not read. " : " was read only in part. ")
          + reason;
    }
  }

  /** Those that were not read at all come first. */
  static Unread of(List<Damage> damage) {
    Map<String, Input> byName = new LinkedHashMap<>();
    damage.stream()
        .filter(one -> one.type().extent() != Extent.READ)
        .sorted(Comparator.comparing((Damage one) -> one.type().extent()).reversed())
        .forEach(
            one ->
                byName.putIfAbsent(
                    one.file(), new Input(one.file(), one.type().extent(), one.detail())));
    return new Unread(List.copyOf(byName.values()));
  }

  public boolean isEmpty() {
    return inputs.isEmpty();
  }

  /** The sentence with which every result of the case starts, unless all was read. */
  public Optional<String> headline() {
    return isEmpty()
        ? Optional.empty()
        : Optional.of(
            INCOMPLETE
                + Stream.of(
                        clause(Extent.NOT_READ, "not read"),
                        clause(Extent.PARTLY_READ, "read only in part"))
                    .flatMap(Optional::stream)
                    .collect(joining(", and "))
                + ".");
  }

  private Optional<String> clause(Extent extent, String outcome) {
    List<String> names =
        inputs.stream().filter(input -> input.extent() == extent).map(Input::name).toList();
    return names.isEmpty()
        ? Optional.empty()
        : Optional.of(
            Words.count(names.size(), "input")
                + (names.size() == 1 ? " was " : " were ")
                + outcome
                + " ("
                + Words.listed(names, MAX_NAMED)
                + ")");
  }
}
