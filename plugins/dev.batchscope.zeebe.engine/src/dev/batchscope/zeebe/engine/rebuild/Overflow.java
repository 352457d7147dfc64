package dev.batchscope.zeebe.engine.rebuild;

import dev.batchscope.core.model.Kind;
import dev.batchscope.core.model.ProvenLimit;
import dev.batchscope.core.model.Records;
import dev.batchscope.core.model.Value;
import dev.batchscope.zeebe.model.Partition;
import dev.batchscope.zeebe.model.fields.ErrorValue;
import dev.batchscope.zeebe.model.fields.IncidentValue;
import dev.batchscope.zeebe.model.fields.Role;
import dev.batchscope.zeebe.read.log.ZeebeLog;
import dev.batchscope.zeebe.read.log.ZeebeRecords;
import dev.batchscope.zeebe.release.OverflowMessage;
import dev.batchscope.zeebe.release.SizeRule;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;

/** The records that the engine wrote in place of a batch that was too large. */
public final class Overflow {
  /** The error type of the incident. */
  public static final String SIZE_INCIDENT = "MESSAGE_SIZE_EXCEEDED";

  /** The type of the rejection. */
  public static final String SIZE_REJECTION = "EXCEEDED_BATCH_RECORD_SIZE";

  /** Older releases rejected an overflow with one of these, and only the reason tells. */
  private static final Set<String> GENERAL_REJECTIONS =
      Set.of("PROCESSING_ERROR", "INVALID_ARGUMENT");

  /** What the engine wrote in place of the batch. */
  public enum Trace {
    REJECTION,
    ELEMENT_INCIDENT,
    JOB_INCIDENT,
    ERROR
  }

  private final ZeebeLog log;
  private final Trace trace;
  private final long row;
  private final long commandRow;
  private final long errorRow;

  private Overflow(ZeebeLog log, Trace trace, long row, long commandRow, long errorRow) {
    this.log = log;
    this.trace = trace;
    this.row = row;
    this.commandRow = commandRow;
    this.errorRow = errorRow;
  }

  /** The overflows in a partition's log, in order. There are none without a log. */
  public static Stream<Overflow> in(Partition partition) {
    return partition.data().log().stream()
        .flatMap(
            log -> {
              var finder = new Finder(log, log.records(), log.details());
              return log.records()
                  .rowsOf(
                      Role.REJECTION.or(IncidentValue.CREATED).or(ErrorValue.CREATED),
                      partition.progress())
                  .mapToObj(finder::at)
                  .flatMap(Optional::stream);
            });
  }

  /**
   * What like overflows share. A rough length tells apart the commands that name no subject, such
   * as job completions.
   */
  public String kind() {
    long own = commandRow >= 0 && trace != Trace.JOB_INCIDENT ? commandRow : row;
    ZeebeRecords details = log.details();
    return String.join(
        "\0",
        log.records().kind(own).title(),
        details.process(own),
        details.element(own),
        details.name(own),
        Long.toString(firstTwoDigits(details.length(own))));
  }

  private static long firstTwoDigits(long number) {
    return number < 100 ? number : 10 * firstTwoDigits(number / 10);
  }

  public Trace trace() {
    return trace;
  }

  /** The row of the rejection, incident or error event. */
  public long row() {
    return row;
  }

  /** The row of the command whose step overflowed, or of a rejection that repeats it, or -1. */
  public long commandRow() {
    return commandRow;
  }

  /** The row of the error event that banned the instance, or -1. */
  public long errorRow() {
    return errorRow;
  }

  /** Empty when the command was compacted away and nothing repeats it. */
  public Optional<Demand> demand(Rebuilder rebuilder) {
    if (trace == Trace.JOB_INCIDENT) {
      return Optional.of(rebuilder.demandOfJob(row, commandRow));
    }
    return commandRow < 0 ? Optional.empty() : Optional.of(rebuilder.demandOf(commandRow));
  }

  /** The engine's own words, where it left any. They may quote customer data. */
  public String message() {
    return (errorRow < 0 ? "" : exceptionIn(log, errorRow)) + log.frame(row).rejectionReason();
  }

  /** What the engine's message, where there is one, proves about the limit. */
  public ProvenLimit reportedLimit() {
    String text = message();
    SizeRule rule = SizeRule.ofAppending(log.details().version(row));
    return OverflowMessage.CLAIM
        .firstIn(text)
        .map(claim -> new ProvenLimit(claim.number(1), OptionalLong.of(claim.number(1) + 1)))
        .or(
            () ->
                OverflowMessage.find(text)
                    .filter(message -> !log.versions().isEmpty())
                    .map(message -> message.bounds(rule)))
        .orElse(ProvenLimit.NOTHING);
  }

  private static String exceptionIn(ZeebeLog log, long errorRow) {
    return ErrorValue.EXCEPTION_MESSAGE.find(log.frame(errorRow).value()).orElse("");
  }

  /** Tells whether a rejection, an incident or an error event stands for an overflow. */
  private record Finder(ZeebeLog log, Records records, ZeebeRecords details) {
    Optional<Overflow> at(long row) {
      Kind kind = records.kind(row);
      if (Role.REJECTION.test(kind)) {
        return isSizeRejection(row) ? Optional.of(ofRejection(row)) : Optional.empty();
      }
      return IncidentValue.TYPE.test(kind) ? ofIncident(row) : ofError(row);
    }

    private Overflow ofRejection(long row) {
      boolean banned =
          row + 1 < records.count()
              && ErrorValue.CREATED.test(records.kind(row + 1))
              && records.cause(row + 1) == records.cause(row);
      long command = records.causeRow(row);
      return new Overflow(
          log, Trace.REJECTION, row, command < 0 ? row : command, banned ? row + 1 : -1);
    }

    private Optional<Overflow> ofIncident(long row) {
      Value incident = log.frame(row).value();
      Trace trace =
          IncidentValue.JOB_KEY.find(incident).orElse(-1L) > 0
              ? Trace.JOB_INCIDENT
              : Trace.ELEMENT_INCIDENT;
      return IncidentValue.ERROR_TYPE
          .find(incident)
          .filter(SIZE_INCIDENT::equals)
          .map(unused -> new Overflow(log, trace, row, records.causeRow(row), -1));
    }

    private Optional<Overflow> ofError(long row) {
      boolean followsRejection =
          row > 0 && records.cause(row - 1) == records.cause(row) && isSizeRejection(row - 1);
      return !followsRejection && OverflowMessage.isIn(exceptionIn(log, row))
          ? Optional.of(new Overflow(log, Trace.ERROR, row, records.causeRow(row), row))
          : Optional.empty();
    }

    private boolean isSizeRejection(long row) {
      String type = details.rejectionType(row);
      return type.equals(SIZE_REJECTION)
          || (GENERAL_REJECTIONS.contains(type)
              && OverflowMessage.isIn(log.frame(row).rejectionReason()));
    }
  }
}
