package dev.batchscope.zeebe.pack;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** The properties of record and state values that a scan looks at. */
public enum Property {
  INSTANCE("processInstanceKey"),
  PROCESS("bpmnProcessId"),
  ELEMENT("elementId", "targetElementId"),
  ELEMENT_TYPE("bpmnElementType"),
  SCOPE("flowScopeKey", "scopeKey", "elementInstanceKey", "batchElementInstanceKey"),
  NAME("name", "messageName", "signalName", "type"),
  WORKER("worker"),
  PARENT_INSTANCE("parentProcessInstanceKey"),
  RESOURCE_NAME("resourceName"),
  RESOURCE("resource"),
  VARIABLES("variables"),
  VALUE("value"),
  DECISION_VALUE("decisionOutput", "inputValue", "outputValue"),
  OTHER;

  private static final int LONGEST = 32;
  private static final Spelling[][] BY_LENGTH = new Spelling[LONGEST][];

  static {
    List<Spelling> all =
        Stream.of(values())
            .flatMap(property -> property.names.stream().map(name -> new Spelling(name, property)))
            .toList();
    Arrays.setAll(
        BY_LENGTH,
        length ->
            all.stream()
                .filter(spelling -> spelling.utf8.length == length)
                .toArray(Spelling[]::new));
  }

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  private final List<String> names;

  Property(String... names) {
    this.names = List.of(names);
  }

  /** Reads a map's key. */
  public static Property read(PackCursor cursor, byte[] bytes) {
    PackCursor.Token token = cursor.next();
    if (token != PackCursor.Token.STRING || cursor.contentLength() >= LONGEST) {
      cursor.finish(token);
      return OTHER;
    }
    int start = cursor.contentStart();
    for (Spelling spelling : BY_LENGTH[cursor.contentLength()]) {
      if (spelling.utf8[0] == bytes[start]
          && Arrays.equals(spelling.utf8, 0, spelling.utf8.length, bytes, start, cursor.offset())) {
        return spelling.property;
      }
    }
    return OTHER;
  }

  private static final class Spelling {
    final byte[] utf8;
    final Property property;

    Spelling(String name, Property property) {
      utf8 = name.getBytes(UTF_8);
      this.property = property;
    }
  }
}
