package dev.batchscope.zeebe.engine.limit;

import static java.util.stream.Collectors.joining;

import dev.batchscope.core.Bytes;
import dev.batchscope.core.Words;
import dev.batchscope.core.model.Limit;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.Table;
import dev.batchscope.core.result.TableOf;
import dev.batchscope.replay.Outcome;
import dev.batchscope.zeebe.engine.rebuild.Demand;
import dev.batchscope.zeebe.engine.rebuild.Rebuilt;
import dev.batchscope.zeebe.release.SizeSettings;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.Stream;

/** A demand held against a limit, in the words and tables that findings and {@code fit} share. */
public final class FitAssessment {
  public static final String LIMIT_FROM = "limitFromBytes";
  public static final String LIMIT_BELOW = "limitBelowBytes";

  private static final int MAX_ROWS = 24;

  public final Demand demand;
  public final Limit limit;
  public final Rebuilt batch;
  public final OptionalLong largestFitting;

  private record Line(String record, long count, long charged, long payloadBytes, String payload) {}

  public FitAssessment(Demand demand, Limit limit) {
    this.demand = demand;
    this.limit = limit;
    batch = demand.batch();
    largestFitting = demand.largestFitting(limit.bytes());
  }

  public boolean fits() {
    return batch.neededLimit() <= limit.bytes();
  }

  /** {@code deploying 'a.bpmn' (2,500,000 bytes)}. */
  public String attempt() {
    return demand.action()
        + (demand.noun().isEmpty() ? "" : " (" + Words.count(demand.amount(), demand.noun()) + ")");
  }

  /** {@code a batch of 5,001,410 bytes, 119.2% of the limit of 4 MiB}. */
  public String need() {
    return "a batch of "
        + demand.certainty().qualify(Bytes.exact(batch.charged()))
        + ", "
        + Words.percent(limit.shareOf(batch.charged()))
        + " of the limit of "
        + limit.describe();
  }

  public String cause() {
    long payloadBytes =
        batch.parts().stream().mapToLong(part -> part.count() * part.payloadBytes()).sum();
    String cause = "";
    if (payloadBytes * 2 < batch.charged() && batch.records() > 100) {
      cause =
          "The number of records makes the size, not the payload: "
              + Words.count(batch.records(), "record")
              + " of "
              + Bytes.exact(batch.charged() / batch.records())
              + " on average must go into one batch.";
    } else if (batch.heaviestPayload().isPresent()) {
      Rebuilt.Carried payload = batch.heaviestPayload().get();
      List<Rebuilt.Part> holders = batch.partsWith(payload);
      long copies = holders.stream().mapToLong(Rebuilt.Part::count).sum();
      cause =
          "One batch holds "
              + Words.count(copies, "copy")
              + " of "
              + payload.label()
              + " ("
              + Bytes.exact(payload.bytes())
              + "), in "
              + holders.stream()
                  .map(part -> part.kind().title())
                  .distinct()
                  .collect(joining(" and "))
              + (payloadBytes > copies * payload.bytes()
                  ? ", and "
                      + Bytes.exact(payloadBytes - copies * payload.bytes())
                      + " of other payloads."
                  : ".");
    }
    return Stream.concat(Stream.of(cause), demand.notes().stream())
        .filter(sentence -> !sentence.isEmpty())
        .collect(joining(" "));
  }

  /** The largest amount that fits, or nothing when that is not known. */
  public String room() {
    return largestFitting.isEmpty()
        ? ""
        : (demand.certainty() == Demand.Certainty.EXACT ? "At most " : "At most about ")
            + Words.count(largestFitting.getAsLong(), demand.noun())
            + " would fit. ";
  }

  public String remedy() {
    return room() + demand.remedy() + orRaise();
  }

  /** The smallest whole limit that leaves the batch its headroom. */
  public long roomyMegabytes() {
    return (long) Math.ceil(batch.charged() / (1 - Outcome.HEADROOM) / Bytes.MIB);
  }

  public String orRaise() {
    long roomy = roomyMegabytes();
    return " Or raise "
        + limit.setting()
        + " to "
        + (demand.certainty() == Demand.Certainty.AT_LEAST ? "more than " : "")
        + roomy
        + "MB, which leaves "
        + Math.round(100 * Outcome.HEADROOM)
        + "% of headroom above the "
        + "batch's need of "
        + demand.certainty().qualify(Bytes.exact(batch.neededLimit()))
        + "."
        + (roomy * Bytes.MIB > SizeSettings.DEFAULT_SEGMENT_BYTES
            ? " The log's segment size must be at least as large."
            : "");
  }

  public Value.Fields figures() {
    Value fitting =
        largestFitting.isPresent() ? new Value.Whole(largestFitting.getAsLong()) : Value.nil();
    boolean inBytes = demand.noun().equals(Demand.BYTE);
    return Value.fields()
        .put("fits", fits())
        .put("certainty", demand.certainty().name().toLowerCase(Locale.ROOT).replace('_', '-'))
        .put("chargedBytes", batch.charged())
        .put("limitBytes", limit.bytes())
        .put("neededLimitBytes", batch.neededLimit())
        .put(inBytes ? "payloadBytes" : "count", demand.amount())
        .put(inBytes ? "largestFittingBytes" : "largestFittingCount", fitting)
        .put("chargedWithReferencesBytes", batch.chargedWithReferences())
        .build();
  }

  /**
   * The batch record by record, with each copy named. A long run of one kind is one row. Without a
   * known limit, the note does not say whether references would make it fit.
   */
  public Table records(boolean limitKnown) {
    List<Line> lines = new ArrayList<>();
    Map<Rebuilt.Carried, Long> copies = new HashMap<>();
    long smallestListed = batch.parts().size() <= MAX_ROWS ? 0 : batch.charged() / MAX_ROWS;
    Map<String, Integer> folded = new HashMap<>();
    for (Rebuilt.Part part : batch.parts()) {
      var line =
          new Line(
              part.kind().label(),
              part.count(),
              part.count() * batch.rule().recordCharge(part.length()),
              part.count() * part.payloadBytes(),
              describe(part, copies));
      Integer place =
          line.charged() >= smallestListed ? null : folded.putIfAbsent(line.record(), lines.size());
      if (place == null) {
        lines.add(line);
      } else {
        Line sum = lines.get(place);
        lines.set(
            place,
            new Line(
                sum.record(),
                sum.count() + line.count(),
                sum.charged() + line.charged(),
                sum.payloadBytes() + line.payloadBytes(),
                line.payloadBytes() == 0 ? sum.payload() : "smaller payloads"));
      }
    }
    long framing = batch.charged() - lines.stream().mapToLong(Line::charged).sum();
    long referring = batch.chargedWithReferences();
    return new TableOf<Line>("records", "The rebuilt batch")
        .text("record", "Record", Line::record)
        .count("count", "Count", Line::count)
        .bytes("chargedBytes", "Charged", Line::charged)
        .bytes("payloadBytes", "Payload", Line::payloadBytes)
        .text("payload", "Holds", Line::payload)
        .of(lines)
        .withNote(
            "With "
                + Bytes.exact(framing)
                + " for the batch itself, that is "
                + Bytes.exact(batch.charged())
                + "."
                + ((limitKnown && fits()) || referring == batch.charged()
                    ? ""
                    : " With references in place of the copies (a proposal) it would be "
                        + Bytes.exact(referring)
                        + (!limitKnown
                            ? "."
                            : batch.rule().fits(referring, limit.bytes())
                                ? ", and fit."
                                : ", still too much.")));
  }

  private static String describe(Rebuilt.Part part, Map<Rebuilt.Carried, Long> copies) {
    part.payloads().forEach(payload -> copies.merge(payload, part.count(), Long::sum));
    return part.payloads().stream()
        .max(Comparator.comparingLong(Rebuilt.Carried::bytes))
        .map(
            largest ->
                (part.count() == 1 ? "copy " + copies.get(largest) : "a copy each")
                    + " of "
                    + largest.label()
                    + (part.payloads().size() == 1
                        ? ""
                        : " and " + Words.number(part.payloads().size() - 1L) + " more"))
        .orElse("");
  }
}
