package dev.batchscope.fluid.analysis;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import dev.batchscope.core.InputException;
import dev.batchscope.core.SmallFiles;
import dev.batchscope.core.Words;
import dev.batchscope.fluid.wire.Js;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/**
 * The ops that a file given to {@code fit} stands for.
 *
 * @param bytes the payload's own size, as compact UTF-8
 * @param wrapped whether the file holds a value, for which an op was made up
 */
record PayloadFile(List<String> ops, long bytes, boolean wrapped) {
  private static final String SET_OP =
      "{\"type\":\"component\",\"contents\":{\"address\":\"A\",\"contents\":{\"content\":{\"address\":\"root\",\"contents\":{\"key\":\"key\",\"path\":\"/\",\"type\":\"set\",\"value\":{\"type\":\"Plain\",\"value\":%s}}},\"type\":\"op\"}}}";

  static PayloadFile read(Path file) {
    String text = SmallFiles.readText(file);
    try (JsonParser json = Js.FACTORY.createParser(text)) {
      if (json.nextToken() == null) {
        throw new InputException(file + " is empty.");
      }
      String value = Js.compact(json);
      if (json.nextToken() != null) {
        throw new JsonParseException(json, "more than one value");
      }
      List<String> items = value.startsWith("[") ? Js.items(value) : List.of(value);
      for (String item : items) {
        if (!Js.members(item).keySet().containsAll(Set.of("type", "contents"))) {
          return setting(value, Js.utf8Bytes(value));
        }
      }
      return items.isEmpty()
          ? setting(value, value.length())
          : new PayloadFile(items, items.stream().mapToLong(Js::utf8Bytes).sum(), false);
    } catch (StreamConstraintsException failure) {
      throw new InputException(
          file
              + " is beyond the "
              + Words.number(Js.MOST_CHARS)
              + " characters or 1,000 levels that Batchscope reads here.");
    } catch (IOException notJson) {
      if (text.stripLeading().matches("(?s)\\[?\\s*\\{\\s*\".*")) {
        throw new InputException(file + " starts like JSON, but is not one JSON value.");
      }
      return setting(Js.quote(text), Js.utf8Bytes(text));
    }
  }

  private static PayloadFile setting(String value, long bytes) {
    return new PayloadFile(List.of(SET_OP.replace("%s", value)), bytes, true);
  }
}
