package dev.batchscope.fluid;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.batchscope.core.InputException;
import dev.batchscope.core.Progress;
import dev.batchscope.core.input.InputFile;
import dev.batchscope.core.input.JsonDamage;
import dev.batchscope.core.model.Damage;
import dev.batchscope.fluid.log.DocumentIndexer;
import dev.batchscope.fluid.stream.Message;
import dev.batchscope.fluid.wire.Js;
import java.io.CharConversionException;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;

/**
 * Streams the sequenced messages of a file: an array, several arrays, or one object after another.
 */
final class MessageFile {
  private static final int MOST_MEMBERS = 100;

  /** The members of a message that are objects or lists. */
  private static final Set<String> NESTED =
      Set.of("contents", "metadata", "traces", "serverMetadata", "origin", "data");

  private MessageFile() {}

  /** Empty when the file does not start with a sequenced message. */
  static OptionalLong firstSequence(InputFile file) {
    try (JsonParser json = Js.FACTORY.createParser(file.path().toFile())) {
      // Names and numbers only, since another format's file may be one huge object.
      Map<String, String> first = new HashMap<>();
      boolean isObject = advance(json) && json.isExpectedStartObjectToken();
      while (isObject && first.size() < MOST_MEMBERS && json.nextToken() == JsonToken.FIELD_NAME) {
        first.put(json.currentName(), json.nextToken().isNumeric() ? Js.compact(json) : "null");
        if (json.currentToken().isStructStart()
            && !NESTED.contains(json.currentName())
            && !Message.isSequenced(first)) {
          return OptionalLong.empty();
        }
        json.skipChildren();
      }
      return Message.isSequenced(first)
          ? OptionalLong.of(Message.of(first, file.name(), 0).sequence())
          : OptionalLong.empty();
    } catch (IOException notMessages) {
      return OptionalLong.empty();
    }
  }

  static void read(InputFile file, DocumentIndexer document, Progress progress) {
    try (JsonParser json = Js.FACTORY.createParser(file.path().toFile())) {
      try {
        readAll(json, file, document, progress);
      } catch (JsonProcessingException | CharConversionException failure) {
        JsonDamage damage = JsonDamage.of(failure, json, file.size());
        document.damage(new Damage(damage.type(), file.name(), damage.offset(), damage.detail()));
      }
    } catch (IOException failure) {
      throw new InputException(file.name(), failure);
    }
  }

  private static void readAll(
      JsonParser json, InputFile file, DocumentIndexer document, Progress progress)
      throws IOException {
    for (long done = 0; advance(json); ) {
      long offset = json.currentTokenLocation().getByteOffset();
      Map<String, String> members = Js.members(json);
      Message message = Message.of(members, file.name(), offset);
      if (Message.isSequenced(members) && message.sequence() >= 0) {
        document.add(message);
      } else {
        document.damage(
            message.damage(
                Damage.Type.CORRUPT_ENTRY,
                Message.isSequenced(members)
                    ? "A message's sequenceNumber is not a whole number, so it is left out."
                    : "An item is not a sequenced message, and is left out."));
      }
      progress.advance(Math.max(0, offset - done));
      done = Math.max(done, offset);
    }
  }

  private static boolean advance(JsonParser json) throws IOException {
    JsonToken token = json.nextToken();
    while (token == JsonToken.START_ARRAY || token == JsonToken.END_ARRAY) {
      token = json.nextToken();
    }
    return token != null;
  }
}
