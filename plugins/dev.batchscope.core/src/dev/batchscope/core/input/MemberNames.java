package dev.batchscope.core.input;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * Looks up the member names of a {@link JsonShape} in a buffer, without making a string of each.
 */
final class MemberNames {
  /** {@code mark} is the name's bit among the shape's marks, or 0. */
  record Name(String text, int mark, boolean content, boolean familiar, boolean noted) {}

  static final Name OTHER = new Name("", 0, false, false, false);

  /** No shape has a longer name. */
  static final int LONGEST = 32;

  /** Each format has a shape or two, and may search millions of texts for it. */
  private static final Map<JsonShape, MemberNames> KNOWN = new ConcurrentHashMap<>();

  private final List<List<Name>> byLength =
      Stream.<List<Name>>generate(ArrayList::new).limit(LONGEST + 1L).toList();

  private MemberNames(JsonShape shape) {
    Stream.of(Set.copyOf(shape.marks()), shape.contents(), shape.familiar(), shape.noted())
        .flatMap(Set::stream)
        .distinct()
        .forEach(
            text -> {
              int mark = shape.marks().indexOf(text);
              boolean content = shape.contents().contains(text);
              byLength
                  .get(text.length())
                  .add(
                      new Name(
                          text,
                          mark < 0 ? 0 : 1 << mark,
                          content,
                          mark >= 0 || shape.familiar().contains(text),
                          shape.noted().contains(text)));
            });
  }

  static MemberNames of(JsonShape shape) {
    return KNOWN.computeIfAbsent(shape, MemberNames::new);
  }

  Name at(TextWindow text, long from, long to) {
    if (to - from <= LONGEST) {
      for (Name name : byLength.get((int) (to - from))) {
        if (text.holds(from, name.text())) {
          return name;
        }
      }
    }
    return OTHER;
  }
}
