package dev.batchscope.zeebe.export;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import dev.batchscope.core.FileWindow;
import dev.batchscope.core.InputException;
import dev.batchscope.core.Progress;
import dev.batchscope.core.input.InputFile;
import dev.batchscope.core.input.JsonDamage;
import dev.batchscope.core.model.Damage;
import dev.batchscope.core.model.FieldsBuilder;
import dev.batchscope.core.model.RawValues;
import dev.batchscope.core.model.Value;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Finds exported records wherever a JSON file nests them: in lines, arrays, objects keyed by topic,
 * search hits or zdb's entries. It holds one record at a time.
 */
final class ExportWalker {
  private static final int TOKENS_TO_RECOGNISE = 5_000;
  private static final int MOST_DAMAGE = 100;
  private static final Set<String> ENVELOPE =
      Set.of(
          "position",
          "sourceRecordPosition",
          "key",
          "timestamp",
          "recordType",
          "valueType",
          "intent",
          "partitionId",
          "brokerVersion",
          "rejectionType",
          "rejectionReason",
          "requestStreamId",
          "requestId",
          "index",
          "term",
          "value",
          "recordValue");

  static final JsonFactory FACTORY =
      JsonFactory.builder()
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(RawValues.MOST_DEPTH)
                  .maxStringLength(BoundedParser.MOST_CHARS)
                  .build())
          .build();

  private final InputFile file;
  private final Progress progress;

  /** Returns whether to go on. */
  private final Predicate<ExportedRecord> visitor;

  private final List<Damage> damage = new ArrayList<>();
  private long tokensLeft;
  private long start;
  private long done;

  private ExportWalker(
      InputFile file, Progress progress, long mostTokens, Predicate<ExportedRecord> visitor) {
    this.file = file;
    this.progress = progress;
    this.visitor = visitor;
    tokensLeft = mostTokens;
  }

  static boolean holdsRecords(InputFile file, Progress progress) {
    var found = new AtomicBoolean();
    new ExportWalker(
            file,
            progress,
            TOKENS_TO_RECOGNISE,
            record -> {
              found.set(true);
              return false;
            })
        .readFrom(0);
    return found.get();
  }

  static List<Damage> read(InputFile file, Progress progress, Consumer<ExportedRecord> visitor) {
    var walker =
        new ExportWalker(
            file,
            progress,
            Long.MAX_VALUE,
            record -> {
              visitor.accept(record);
              return true;
            });
    long from = 0;
    while (from >= 0) {
      from = walker.readFrom(from);
    }
    return walker.damage;
  }

  /** Returns where to go on after damage, or -1. */
  private long readFrom(long from) {
    start = from;
    try (InputStream in = Channels.newInputStream(FileChannel.open(file.path()).position(from));
        JsonParser json = FACTORY.createParser(in)) {
      long top = from;
      try {
        while (tokensLeft > 0 && json.nextToken() != null) {
          top = offsetOf(json);
          walk(json, Value.nil());
        }
        return -1;
      } catch (JsonProcessingException | CharConversionException failure) {
        long resume =
            top < 0 || tokensLeft <= TOKENS_TO_RECOGNISE || damage.size() == MOST_DAMAGE - 1
                ? -1
                : nextLine(top);
        JsonDamage found = JsonDamage.of(failure, json, file.size() - from);
        damage.add(
            resume < 0
                ? new Damage(
                    found.type(),
                    file.name(),
                    found.offset() < 0 ? -1 : from + found.offset(),
                    found.detail())
                : new Damage(
                    found.type() == Damage.Type.BEYOND_LIMIT
                        ? found.type()
                        : Damage.Type.CORRUPT_ENTRY,
                    file.name(),
                    top,
                    "A record cannot be read. Reading went on in the next line that starts one."));
        return resume;
      }
    } catch (CharConversionException notText) {
      return -1;
    } catch (IOException failure) {
      throw new InputException(file.name(), failure);
    }
  }

  private long offsetOf(JsonParser json) {
    long offset = json.currentTokenLocation().getByteOffset();
    return offset < 0 ? -1 : start + offset;
  }

  /** The next line that starts with a brace, as one record of JSON Lines does, or -1. */
  private long nextLine(long after) throws IOException {
    try (var window = new FileWindow(file, LITTLE_ENDIAN)) {
      for (long offset = after; offset < window.size() - 1; offset++) {
        int at = window.load(offset, 2);
        if (window.buffer().get(at) == '\n' && window.buffer().get(at + 1) == '{') {
          return offset + 1;
        }
      }
      return -1;
    }
  }

  /**
   * {@code around} is what the enclosing object has said so far, which in zdb's output is the raft
   * entry.
   */
  private void walk(JsonParser json, Value around) throws IOException {
    tokensLeft--;
    if (json.isExpectedStartArrayToken()) {
      while (tokensLeft > 0 && json.nextToken() != JsonToken.END_ARRAY) {
        walk(json, around);
      }
    } else if (json.isExpectedStartObjectToken()) {
      long offset = offsetOf(json);
      Map<String, Value> members = new HashMap<>();
      while (tokensLeft > 0 && json.nextToken() == JsonToken.FIELD_NAME) {
        String name = json.currentName();
        json.nextToken();
        if (ENVELOPE.contains(name) && !json.isExpectedStartArrayToken()) {
          members.put(name, RawValues.read(new BoundedParser(json)));
        } else {
          walk(json, name.equals("entries") ? fieldsOf(members) : Value.nil());
        }
      }
      offer(fieldsOf(members), around, offset);
    }
  }

  private void offer(Value fields, Value entry, long offset) {
    if (ExportedRecord.isMeant(fields)) {
      Optional<ExportedRecord> record = ExportedRecord.of(fields, entry);
      if (record.isEmpty() && damage.size() < MOST_DAMAGE - 1) {
        damage.add(
            new Damage(
                Damage.Type.CORRUPT_ENTRY,
                file.name(),
                offset,
                "A record lacks its position, type or intent, and is left out."));
      }
      tokensLeft = record.map(visitor::test).orElse(true) ? tokensLeft : 0;
      progress.advance(Math.max(0, offset - done));
      done = Math.max(done, offset);
    } else if (fields.get("value") instanceof Value.Fields message) {
      // A consumer's dump of a topic has each record as a message's value.
      offer(message, entry, offset);
    }
  }

  private static Value fieldsOf(Map<String, Value> members) {
    FieldsBuilder fields = Value.fields();
    members.forEach(fields::put);
    return fields.build();
  }
}
