package dev.batchscope.zeebe.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import dev.batchscope.core.model.FieldsBuilder;
import dev.batchscope.core.model.Kind;
import dev.batchscope.core.model.RawValues;
import dev.batchscope.core.model.Value;
import dev.batchscope.zeebe.pack.PackEncoder;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.Map;
import java.util.Set;

/** Turns a record's value from its JSON form back into the one that the broker stores. */
final class StoredForm {
  private static final Set<String> BINARIES = Set.of("resource", "checksum");
  private static final Set<String> JSON_TEXTS =
      Set.of("value", "decisionOutput", "inputValue", "outputValue");
  private static final Set<String> DOCUMENTS =
      Set.of("variables", "counterValues", "setValues", "variablesDocument");
  private static final Map<String, String> RENAMED =
      Map.of("duplicate", "isDuplicate", "checkpointId", "id", "checkpointPosition", "position");

  private StoredForm() {}

  /** Exporters decode documents and variables, and rename a few properties. */
  static Value ofExported(Value value, Kind kind) {
    FieldsBuilder stored = Value.fields();
    for (Value.Member member : value.members()) {
      // Exporters add it to these records.
      if (!member.name().equals("duplicate") || kind.type().equals("DECISION")) {
        stored.put(member.name(), member.value());
      }
    }
    return convert(stored.build(), true);
  }

  /** zdb prints the stored value, with every binary in Base64. */
  static Value ofPrinted(Value value) {
    return convert(value, false);
  }

  private static Value convert(Value value, boolean exported) {
    if (value instanceof Value.Items) {
      return Value.items(value.values().stream().map(item -> convert(item, exported)).toList());
    }
    // The broker's own numbers are whole, however a tool has passed them on.
    if (value instanceof Value.Decimal number) {
      return new Value.Whole((long) number.value());
    }
    if (!(value instanceof Value.Fields)) {
      return value.isNil() ? new Value.Text("") : value;
    }
    FieldsBuilder stored = Value.fields();
    for (Value.Member member : value.members()) {
      stored.put(
          exported ? RENAMED.getOrDefault(member.name(), member.name()) : member.name(),
          property(member.name(), member.value(), exported));
    }
    return stored.build();
  }

  private static Value property(String name, Value value, boolean exported) {
    if (DOCUMENTS.contains(name) && value instanceof Value.Fields) {
      return PackEncoder.packed(value);
    }
    if (value instanceof Value.Text && exported && JSON_TEXTS.contains(name)) {
      return PackEncoder.packed(parsed(value));
    }
    if (value instanceof Value.Text
        && (BINARIES.contains(name) || JSON_TEXTS.contains(name) || DOCUMENTS.contains(name))) {
      try {
        return new Value.Binary(ByteBuffer.wrap(Base64.getDecoder().decode(value.text())));
      } catch (IllegalArgumentException notBase64) {
        return new Value.Binary(ByteBuffer.wrap(value.text().getBytes(UTF_8)));
      }
    }
    return name.equals("customHeaders") ? value : convert(value, exported);
  }

  /** Text that is not JSON, as after an exporter cut it, stays a string. */
  private static Value parsed(Value text) {
    try (JsonParser json = ExportWalker.FACTORY.createParser(text.text())) {
      Value value = json.nextToken() == null ? text : RawValues.read(new BoundedParser(json));
      return json.nextToken() == null ? value : text;
    } catch (IOException notJson) {
      return text;
    }
  }
}
