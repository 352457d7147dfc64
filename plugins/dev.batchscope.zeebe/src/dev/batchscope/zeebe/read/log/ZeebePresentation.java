package dev.batchscope.zeebe.read.log;

import static java.util.stream.Collectors.joining;

import dev.batchscope.core.Bytes;
import dev.batchscope.core.Words;
import dev.batchscope.core.browse.Dimension;
import dev.batchscope.core.browse.Listings;
import dev.batchscope.core.browse.Presentation;
import dev.batchscope.core.model.Batches;
import dev.batchscope.core.model.Kind;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.model.Payloads;
import dev.batchscope.core.model.Previews;
import dev.batchscope.core.model.Records;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.Severity;
import dev.batchscope.core.result.TableOf;
import dev.batchscope.core.result.Unit;
import dev.batchscope.zeebe.read.pack.PayloadFinder;
import dev.batchscope.zeebe.read.record.Names;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Component;

/** How the window lists and groups Zeebe's records. */
@Component
public final class ZeebePresentation implements Presentation {
  private static final int PREVIEW_CHARACTERS = 160;

  /** A larger variable is not unpacked for one line of a listing. */
  private static final long MAX_PREVIEWED_BYTES = 256 * Bytes.KIB;

  @Override
  public String system() {
    return ZeebeLog.SYSTEM;
  }

  @Override
  public TableOf<Long> records(Log log) {
    var own = (ZeebeLog) log;
    Records records = own.records();
    ZeebeRecords details = own.details();
    Batches batches = own.batches();
    return Listings.recordsFrom(log, row -> markOf(records.kind(row)))
        .bytes("bytes", Listings.stored(log), records::bytes)
        .summed()
        .text(
            "kind",
            "Record",
            row ->
                records.kind(row).role().equals(Names.EVENT)
                    ? records.kind(row).title()
                    : records.kind(row).label())
        .text("name", "Name", details::name)
        .text("element", "Element", details::element)
        .column(
            "summary", "Summary", Unit.CONTENT, row -> new Value.Text(summary(own, records, row)))
        .text("process", "Process", details::process)
        .key("key", "Key", records::key)
        .key("instance", "Instance", records::instance)
        .bytes("chargedBytes", "Charged", records::charged)
        .summed()
        .position("batch", "Batch", row -> batches.ofRow(row) + 1)
        .position("sourceRecordPosition", "Source", records::cause);
  }

  private static Optional<Severity> markOf(Kind kind) {
    if (kind.is("INCIDENT", "CREATED") || kind.is("ERROR", "CREATED")) {
      return Optional.of(Severity.ERROR);
    }
    return Optional.of(Severity.WARNING).filter(unused -> kind.role().equals(Names.REJECTION));
  }

  private static String summary(ZeebeLog log, Records records, long row) {
    Kind kind = records.kind(row);
    if (kind.role().equals(Names.REJECTION)) {
      return joined(
          log.details().rejectionType(row), log.decode(row).get("rejectionReason").text());
    }
    Value value = log.frame(row).value();
    return switch (kind.type()) {
      case "INCIDENT" -> joined(value.get("errorType").text(), value.get("errorMessage").text());
      case "VARIABLE" ->
          records.bytes(row) > MAX_PREVIEWED_BYTES
              ? ""
              : Previews.of(log.decode(row).get("value").get("value"), PREVIEW_CHARACTERS);
      case "JOB" ->
          kind.role().equals(Names.COMMAND)
              ? joined(value.get("errorMessage").text())
              : joined(
                  value.get("worker").text(),
                  Words.count(value.get("retries").number(), "retry") + " left",
                  value.get("errorMessage").text());
      case "JOB_BATCH" ->
          joined(
              value.get("worker").text(),
              kind.role().equals(Names.COMMAND)
                  ? "asks for " + Words.count(value.get("maxJobsToActivate").number(), "job")
                  : Words.count(value.get("jobKeys").members().size(), "job"),
              "timeout " + Words.duration((double) value.get("timeout").number()));
      case "TIMER" ->
          value.get("dueDate").number() > 0
              ? "due " + Words.time(value.get("dueDate").number())
              : "";
      case "MESSAGE" ->
          value.get("timeToLive").number() >= 0
              ? "kept for " + Words.duration((double) value.get("timeToLive").number())
              : "";
      case "DEPLOYMENT" ->
          joined(
              value.get("resources").values().stream()
                  .map(resource -> resource.get("resourceName").text())
                  .toArray(String[]::new));
      default -> value.get("bpmnElementType").text().toLowerCase(Locale.ROOT).replace('_', ' ');
    };
  }

  private static String joined(String... parts) {
    return Words.shortened(
        Stream.of(parts).filter(part -> !part.isEmpty()).collect(joining(", ")),
        PREVIEW_CHARACTERS);
  }

  @Override
  public List<Dimension> dimensions() {
    return List.of(
        new Dimension("variable", "Variable", log -> payloads((ZeebeLog) log, true)),
        Dimension.of("process", "Process", Log::owners),
        Dimension.of("element", "Element", log -> ((ZeebeLog) log).details()::element),
        Dimension.of("jobType", "Job type", log -> namesOf((ZeebeLog) log, "JOB")),
        Dimension.of("message", "Message", log -> namesOf((ZeebeLog) log, "MESSAGE")),
        new Dimension("resource", "Resource", log -> payloads((ZeebeLog) log, false)),
        Dimension.of(
            "instance",
            "Instance",
            log -> {
              Records records = log.records();
              return row -> records.instance(row) > 0 ? Long.toString(records.instance(row)) : "";
            }));
  }

  @Override
  public Set<String> comparedDimensions() {
    return Set.of("process", "jobType", "message", "variable");
  }

  /** The names in the records whose type has a word in it. */
  private static LongFunction<String> namesOf(ZeebeLog log, String word) {
    Records records = log.records();
    ZeebeRecords details = log.details();
    boolean[] wanted = records.kindsThat(kind -> kind.type().contains(word));
    return row -> wanted[records.kindId(row)] ? details.name(row) : "";
  }

  /**
   * A variable has its own records, and its large copies inside others. A resource has only copies.
   */
  private static Dimension.Reader payloads(ZeebeLog log, boolean ofVariables) {
    Records records = log.records();
    ZeebeRecords details = log.details();
    Payloads payloads = log.payloads();
    boolean[] variables = records.kindsThat(kind -> kind.type().equals("VARIABLE"));
    return (row, groups) -> {
      if (!variables[records.kindId(row)]) {
        payloads
            .in(row)
            .filter(
                payload ->
                    !payloads.isPart(payload)
                        && !payloads.name(payload).isEmpty()
                        && payloads.noun(payload).equals(PayloadFinder.RESOURCE) != ofVariables)
            .forEach(payload -> groups.accept(payloads.name(payload), payloads.bytes(payload)));
      } else if (ofVariables) {
        groups.accept(details.name(row), records.bytes(row));
      }
    };
  }

  @Override
  public Map<String, Unit> fieldUnits() {
    return Map.of(
        "timestamp",
        Unit.TIME,
        "deadline",
        Unit.TIME,
        "dueDate",
        Unit.TIME,
        "recurringTime",
        Unit.TIME,
        "creationTimestamp",
        Unit.TIME,
        "timeout",
        Unit.MILLIS,
        "timeToLive",
        Unit.MILLIS,
        "retryBackoff",
        Unit.MILLIS,
        "requestId",
        Unit.ID);
  }
}
