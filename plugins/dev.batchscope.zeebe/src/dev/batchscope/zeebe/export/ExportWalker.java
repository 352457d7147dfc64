package dev.batchscope.zeebe.export;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import dev.batchscope.core.Bytes;
import dev.batchscope.core.InputException;
import dev.batchscope.core.Progress;
import dev.batchscope.core.input.DamageList;
import dev.batchscope.core.input.InputFile;
import dev.batchscope.core.input.JsonDamage;
import dev.batchscope.core.model.Damage;
import dev.batchscope.core.model.FieldsBuilder;
import dev.batchscope.core.model.RawValues;
import dev.batchscope.core.model.Value;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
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
  private static final long BYTES_TO_RECOGNISE = Bytes.MIB;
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

  private final DamageList damage = new DamageList();
  private long tokensLeft;
  private long start;
  private long done;

  /** Where the latest object began that could be one line of the file, or -1. */
  private long line;

  private boolean inArray;

  private ExportWalker(
      InputFile file, Progress progress, long mostTokens, Predicate<ExportedRecord> visitor) {
    this.file = file;
    this.progress = progress;
    this.visitor = visitor;
    tokensLeft = mostTokens;
  }

  /** The first lines may be something else, as in a file that was split by size. */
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
        .readAll(BYTES_TO_RECOGNISE);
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
    walker.readAll(file.size());
    return walker.damage.all();
  }

  private void readAll(long lastResume) {
    try {
      long from = 0;
      while (from >= 0 && tokensLeft-- > 0) {
        progress.check();
        from = readFrom(from, lastResume);
      }
    } catch (CharConversionException notText) {
      return;
    } catch (IOException failure) {
      throw new InputException(file.name(), failure);
    }
  }

  /** Returns where to go on after damage, or -1. */
  private long readFrom(long from, long lastResume) throws IOException {
    // Going on inside an array takes its opening bracket again.
    byte[] opening = inArray ? new byte[] {'['} : new byte[0];
    start = from - opening.length;
    line = from;
    try (InputStream in = new SequenceInputStream(new ByteArrayInputStream(opening), open(from));
        JsonParser json = FACTORY.createParser(in)) {
      try {
        while (tokensLeft > 0 && json.nextToken() != null) {
          inArray = json.isExpectedStartArrayToken();
          walk(json, Value.nil());
        }
        return -1;
      } catch (JsonProcessingException | CharConversionException failure) {
        JsonDamage found = JsonDamage.of(failure, json, file.size() - start);
        long resume = line < 0 ? -1 : nextLine(Math.max(line, done), lastResume);
        damage.add(
            resume < 0
                ? new Damage(
                    found.type(),
                    file.name(),
                    found.offset() < 0 ? -1 : start + found.offset(),
                    found.detail())
                : new Damage(
                    found.type() == Damage.Type.BEYOND_LIMIT
                        ? found.type()
                        : Damage.Type.CORRUPT_ENTRY,
                    file.name(),
                    line,
                    "A line cannot be read. Reading went on in the next that starts a record."));
        return resume;
      }
    }
  }

  private InputStream open(long from) throws IOException {
    return Channels.newInputStream(FileChannel.open(file.path()).position(from));
  }

  private long offsetOf(JsonParser json) {
    long offset = json.currentTokenLocation().getByteOffset();
    return offset < 0 ? -1 : start + offset;
  }

  /** The next line that starts with a brace, as one record of JSON Lines does, or -1. */
  private long nextLine(long after, long last) throws IOException {
    try (InputStream in = new BufferedInputStream(open(after))) {
      int previous = 0;
      for (long offset = after; offset < last && previous >= 0; offset++) {
        int next = in.read();
        if (previous == '\n' && next == '{') {
          return offset;
        }
        previous = next;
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
      line = json.getParsingContext().getNestingDepth() <= (inArray ? 2 : 1) ? offset : line;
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
      if (record.isEmpty()) {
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
