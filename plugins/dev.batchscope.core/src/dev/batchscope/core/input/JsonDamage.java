package dev.batchscope.core.input;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import dev.batchscope.core.Words;
import dev.batchscope.core.model.Damage;
import java.io.IOException;
import java.util.Optional;

/**
 * Why reading a JSON file stopped. Jackson's own message is not shown, as it quotes the content.
 */
public record JsonDamage(Damage.Type type, long offset, String detail) {
  public static JsonDamage of(IOException failure, JsonParser json, long size) {
    JsonLocation place = json.currentLocation();
    String line = "line " + Words.number(place.getLineNr());
    long offset = Math.min(place.getByteOffset(), size);
    if (failure instanceof StreamConstraintsException) {
      return new JsonDamage(
          Damage.Type.BEYOND_LIMIT,
          offset,
          "A value in "
              + line
              + " is too long or nests too deeply. The rest of the file is not read.");
    }
    return failure instanceof JsonEOFException || offset == size || json.isClosed()
        ? new JsonDamage(
            Damage.Type.TORN_TAIL,
            offset,
            "The JSON is cut off"
                + (failure instanceof JsonEOFException ? "" : ", or broken at its very end,")
                + " in "
                + line
                + ".")
        : new JsonDamage(
            Damage.Type.CORRUPT_ENTRY,
            offset,
            "The JSON is broken in " + line + ". The rest of the file is not read.");
  }

  /** For a file that is named as JSON and that no format took. Only its start is looked at. */
  static Optional<String> whyNotJson(InputFile file) {
    if (!file.fileName().matches("(?i).*\\.(nd)?jsonl?")) {
      return Optional.empty();
    }
    try (JsonParser json = new JsonFactory().createParser(file.path().toFile())) {
      int tokens = 0;
      while (tokens < 10_000 && json.nextToken() != null) {
        tokens++;
      }
      return Optional.empty();
    } catch (IOException failure) {
      JsonLocation place =
          failure instanceof JsonProcessingException broken ? broken.getLocation() : null;
      return Optional.of(
          "It is not valid JSON"
              + (place == null ? "" : " in line " + place.getLineNr())
              + ". Remove comments, code fences, NaN and other text around it.");
    }
  }
}
