package dev.batchscope.zeebe.read.export;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import dev.batchscope.core.Progress;
import dev.batchscope.core.Words;
import dev.batchscope.core.input.DamageList;
import dev.batchscope.core.input.FoundJson;
import dev.batchscope.core.input.InputFile;
import dev.batchscope.core.input.JsonFile;
import dev.batchscope.core.input.JsonFinder;
import dev.batchscope.core.input.JsonShape;
import dev.batchscope.core.model.Damage;
import dev.batchscope.core.model.FieldsBuilder;
import dev.batchscope.core.model.RawValues;
import dev.batchscope.core.model.Value;
import java.io.IOException;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/** Streams the exported records of one file, and keeps count of what the file lacks. */
final class ExportFile implements JsonFile.Visitor {
  static final JsonFactory FACTORY =
      JsonFactory.builder()
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(RawValues.MAX_DEPTH)
                  .maxStringLength(JsonFinder.MAX_CHARS)
                  .build())
          .build();

  private static final List<String> MARKS =
      List.of("position", "sourceRecordPosition", "recordType", "valueType", "intent");

  /** No other member is read, so the claims and tokens of a record go nowhere. */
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
          "value",
          "recordValue");

  private static final JsonFile JSON =
      new JsonFile(
          new JsonShape(
              MARKS,
              3,
              Set.of("value", "recordValue", "rejectionReason", "authorizations"),
              Set.of(
                  "partitionId",
                  "brokerVersion",
                  "recordVersion",
                  "recordValue",
                  "rejectionType",
                  "authorizations",
                  "_source"),
              Set.of(
                  "index",
                  "term",
                  "total",
                  "value",
                  "relation",
                  "timed_out",
                  "terminated_early",
                  "failed",
                  "hits",
                  "_shards",
                  "entries")),
          "exported record");

  private static final String LACKS_ENVELOPE = "its position, recordType, valueType or intent";

  private final InputFile file;
  private final Consumer<ExportedRecord> records;
  private final DamageList damage;
  private final SearchReply reply = new SearchReply();
  private final Map<ExportedRecord.Lack, Long> lacks = new EnumMap<>(ExportedRecord.Lack.class);
  private long count;

  private ExportFile(InputFile file, Consumer<ExportedRecord> records, DamageList damage) {
    this.file = file;
    this.records = records;
    this.damage = damage;
  }

  /** Looks for a first record among so many bytes. */
  static JsonFile.Probe probe(InputFile file, long maxBytes, Progress progress) {
    var incomplete = new AtomicBoolean();
    JsonFile.Probe probe =
        JSON.probe(
            file,
            maxBytes,
            progress,
            found -> {
              incomplete.set(ExportedRecord.of(envelopeOf(found), found).isEmpty());
              return incomplete.get();
            });
    return probe.found() || !incomplete.get()
        ? probe
        : new JsonFile.Probe(
            false,
            Optional.of(
                "It seems to hold exported records, but each lacks "
                    + LACKS_ENVELOPE
                    + ". Export whole records, as a search gives them under _source."),
            probe.unfinished());
  }

  /** Returns what the file says of the search that it answers, if any. */
  static SearchReply read(
      InputFile file, Progress progress, Consumer<ExportedRecord> records, DamageList damage) {
    var export = new ExportFile(file, records, damage);
    JSON.read(file, progress, export, damage::add);
    export.lacks.forEach(
        (lack, lacking) ->
            damage.add(
                new Damage(
                    Damage.Type.PARTIAL_EXPORT,
                    file.name(),
                    -1,
                    "In "
                        + Words.number(lacking)
                        + " of its "
                        + Words.count(export.count, "record")
                        + ", "
                        + lack.sentence)));
    return export.reply;
  }

  @Override
  public boolean found(FoundJson found) throws IOException {
    Value fields = envelopeOf(found);
    Optional<ExportedRecord> record = ExportedRecord.of(fields, found);
    if (record.isPresent()) {
      count++;
      record.get().lacks().forEach(lack -> lacks.merge(lack, 1L, Long::sum));
      records.accept(record.get());
    } else if (!(fields.get("valueType") instanceof Value.Items)) {
      // Kibana repeats a hit's members as lists under "fields", which is no further record.
      damage.add(
          new Damage(
              Damage.Type.BROKEN_TEXT,
              file.name(),
              found.offset(),
              "The record in line "
                  + Words.number(found.line())
                  + " lacks "
                  + LACKS_ENVELOPE
                  + ", and is left out."));
    }
    return true;
  }

  @Override
  public void noted(String parent, String name, String value) {
    reply.note(parent, name, value);
  }

  private static Value envelopeOf(FoundJson found) throws IOException {
    FieldsBuilder fields = Value.fields();
    try (JsonParser json = new BoundedParser(found.parser(FACTORY))) {
      json.nextToken();
      while (json.nextToken() == JsonToken.FIELD_NAME) {
        String name = json.currentName();
        json.nextToken();
        if (ENVELOPE.contains(name)) {
          fields.put(name, RawValues.read(json));
        } else {
          json.skipChildren();
        }
      }
    }
    return fields.build();
  }
}
