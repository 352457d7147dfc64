package dev.batchscope.fluid;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.batchscope.core.Progress;
import dev.batchscope.core.Top;
import dev.batchscope.core.Words;
import dev.batchscope.core.index.Column;
import dev.batchscope.core.index.ColumnReader;
import dev.batchscope.core.index.Index;
import dev.batchscope.core.index.IndexPart;
import dev.batchscope.core.index.IndexWriter;
import dev.batchscope.core.index.Layout;
import dev.batchscope.core.index.TableWriter;
import dev.batchscope.core.input.DamageNotes;
import dev.batchscope.core.input.Format;
import dev.batchscope.core.input.Intake;
import dev.batchscope.core.model.Damage;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.model.Records;
import dev.batchscope.core.model.Replica;
import dev.batchscope.fluid.log.DocumentIndexer;
import dev.batchscope.fluid.log.FluidLog;
import dev.batchscope.fluid.stream.Message;
import dev.batchscope.fluid.wire.Js;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;
import org.osgi.service.component.annotations.Component;

/** Derives a log for each document from the boxcars that routerlicious writes to Kafka. */
@Component
public final class BoxcarFormat implements Format {
  /** A partition may carry thousands of documents, and each log keeps a file open. */
  private static final int MOST_DOCUMENTS = 100;

  private static final int SAMPLED_RECORDS = 8;
  private static final Layout BOXCARS = new Layout("boxcars");
  private static final Column DOCUMENT = BOXCARS.column("document");

  @Override
  public String lookedFor() {
    return "routerlicious boxcars in Kafka topics";
  }

  @Override
  public int rank() {
    return 90;
  }

  @Override
  public void read(Intake intake) {
    List<Log> copies = intake.replicas().stream().map(Replica::log).toList();
    for (Log carrier : intake.logs().stream().filter(log -> !copies.contains(log)).toList()) {
      if (LongStream.range(0, Math.min(SAMPLED_RECORDS, carrier.records().count()))
          .anyMatch(row -> !documentOf(carrier, row).isEmpty())) {
        try (Index boxcars =
            intake
                .cache()
                .index(
                    "boxcars",
                    carrier.index(),
                    index -> listDocuments(index, carrier, intake.progress()))) {
          addDocuments(carrier, boxcars, intake);
        }
      }
    }
  }

  private static void listDocuments(IndexWriter index, Log carrier, Progress progress) {
    Records records = carrier.records();
    progress.begin("Sorting the boxcars of " + carrier.name());
    try (IndexPart part = index.part(0)) {
      TableWriter table = part.table(BOXCARS);
      for (long row = 0; row < records.count(); row++) {
        progress.check();
        table.set(DOCUMENT, table.textId(DOCUMENT, documentOf(carrier, row)));
        table.endRow();
      }
    }
  }

  /** Empty when the record is no boxcar. */
  private static String documentOf(Log carrier, long row) {
    try {
      String json = textOf(carrier, row);
      return json.startsWith("{") && Js.textAt(json, "/type").equals("boxcar")
          ? Js.textAt(json, "/documentId")
          : "";
    } catch (IOException notJson) {
      return "";
    }
  }

  private static String textOf(Log carrier, long row) {
    return carrier.carried(row).map(bytes -> new String(bytes, UTF_8)).orElse("");
  }

  private static void addDocuments(Log carrier, Index boxcars, Intake intake) {
    List<String> ids = boxcars.texts(DOCUMENT);
    ColumnReader documents = boxcars.reader(DOCUMENT);
    Records records = carrier.records();
    var bytes = new long[ids.size()];
    for (long row = 0; row < records.count(); row++) {
      bytes[documents.getInt(row)] += records.bytes(row);
    }
    for (long chosen :
        Top.rows(
            ids.size() - 1L,
            MOST_DOCUMENTS,
            number -> bytes[(int) number + 1],
            intake.progress())) {
      int id = (int) chosen + 1;
      String name = carrier.name() + "/" + ids.get(id);
      LongStream rows =
          LongStream.range(0, records.count()).filter(row -> documents.get(row) == id);
      Index index =
          intake
              .cache()
              .index(
                  "fluid "
                      + DocumentIndexer.VERSION
                      + " "
                      + intake.payloadFloor()
                      + " "
                      + ids.get(id),
                  boxcars,
                  writer -> build(writer, carrier, rows, intake));
      DamageNotes.readNamed(index, List.of(name)).forEach(intake::add);
      intake.add(new FluidLog(name, index, true));
    }
    if (ids.size() - 1 > MOST_DOCUMENTS) {
      intake.skip(
          carrier.name(),
          "Of its "
              + Words.count(ids.size() - 1L, "document")
              + ", the "
              + MOST_DOCUMENTS
              + " with the most bytes are unpacked.");
    }
  }

  private static void build(IndexWriter index, Log carrier, LongStream rows, Intake intake) {
    try (var document = new DocumentIndexer(index, intake.payloadFloor())) {
      var arrivals = new AtomicLong();
      rows.forEach(
          row -> {
            intake.progress().check();
            try {
              for (String element :
                  Js.items(Js.members(textOf(carrier, row)).getOrDefault("contents", ""))) {
                messageOf(element, arrivals, carrier).ifPresent(document::add);
              }
            } catch (IOException failure) {
              document.damage(
                  new Damage(
                      Damage.Type.CORRUPT_ENTRY,
                      carrier.name(),
                      -1,
                      "The boxcar at offset "
                          + carrier.records().position(row)
                          + " cannot be decoded."));
            }
          });
      DamageNotes.writeNamed(index, List.of(carrier.name()), document.finish());
    }
  }

  /** A raw operation has no sequence number yet, so the order of arrival stands in for one. */
  private static Optional<Message> messageOf(String json, AtomicLong arrivals, Log carrier)
      throws IOException {
    // Older servers put each element in a string.
    Map<String, String> element = Js.members(Js.unquoted(json));
    String type = Js.text(element.get("type"));
    Map<String, String> operation = Js.members(element.getOrDefault("operation", ""));
    if (type.equals("RawOperation")) {
      operation.put("sequenceNumber", Long.toString(arrivals.incrementAndGet()));
      operation.put("clientId", element.getOrDefault("clientId", "null"));
      operation.put("timestamp", element.getOrDefault("timestamp", "-1"));
    }
    return type.equals("RawOperation") || type.equals("SequencedOperation")
        ? Optional.of(Message.of(operation, carrier.name(), -1))
        : Optional.empty();
  }
}
