package dev.batchscope.analysis.tables;

import dev.batchscope.analysis.model.DuplicateGroup;
import dev.batchscope.analysis.model.DuplicateSum;
import dev.batchscope.analysis.model.Duplicates;
import dev.batchscope.core.Bytes;
import dev.batchscope.core.Words;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.model.Previews;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.TableOf;
import dev.batchscope.core.result.Unit;
import java.util.List;

/** The ways in which duplicated payloads are summed up. */
public enum DuplicateRollUp {
  NAME("duplicatesByName", "name"),
  OWNER("duplicatesByOwner", "process, topic or document"),
  /** A path is read from the record, so this covers only the largest payloads. */
  PATH("duplicatesByPath", "field path"),
  PAYLOAD("duplicatesByPayload", "single payload");

  private static final int PREVIEW_CHARACTERS = 120;

  private final String id;
  private final String noun;

  DuplicateRollUp(String id, String noun) {
    this.id = id;
    this.noun = noun;
  }

  public String noun() {
    return noun;
  }

  /** What saves most comes first. */
  public List<DuplicateSum> sumsOf(Duplicates found) {
    return switch (this) {
      case NAME -> DuplicateSum.rolledUp(found.sums().stream(), DuplicateSum::name);
      case OWNER -> DuplicateSum.rolledUp(found.sums().stream(), DuplicateSum::owner);
      case PATH ->
          DuplicateSum.rolledUp(
              found.largest().stream().map(DuplicateRollUp::withPath), DuplicateSum::name);
      case PAYLOAD -> found.largest().stream().map(DuplicateRollUp::withPath).toList();
    };
  }

  private static DuplicateSum withPath(DuplicateGroup group) {
    String path = group.path();
    return DuplicateSum.of(
        group.label() + (path.isEmpty() ? "" : " at " + path),
        group.first().source() instanceof Log log ? log.owners().apply(group.first().holder()) : "",
        group);
  }

  public TableOf<DuplicateSum> columns(boolean withContent) {
    var columns = new TableOf<DuplicateSum>(id, "Duplicates by " + noun);
    if (this == OWNER) {
      columns.text("owner", "Belongs to", sum -> sum.owner().isEmpty() ? "(none)" : sum.owner());
    } else {
      columns.text("payload", "Payload", DuplicateSum::name);
    }
    columns
        .bytes("savableBytes", "Could save", DuplicateSum::savableBytes)
        .summed()
        .bytes("bytes", "All copies", DuplicateSum::bytes)
        .summed()
        .count("payloads", "Distinct", DuplicateSum::payloads)
        .summed()
        .count("sentCopies", "Sent", DuplicateSum::sentCopies)
        .summed()
        .count("systemCopies", "Copied", DuplicateSum::systemCopies)
        .summed()
        .count("storeCopies", "In state", DuplicateSum::storeCopies)
        .summed()
        .count("mostInOneBatch", "In one batch", sum -> sum.crowded().mostInOneBatch())
        .leadingTo(sum -> sum.heaviest().first().ref());
    return withContent
        ? columns.column(
            "content",
            "Starts with",
            Unit.CONTENT,
            sum ->
                new Value.Text(
                    sum.heaviest().content().isNil()
                        ? ""
                        : Previews.of(sum.heaviest().content(), PREVIEW_CHARACTERS)))
        : columns;
  }

  /** How to read the table. */
  public String note(Duplicates found) {
    return "Clients sent some copies, and the system copied the others. A reference in place of each copy could save so much, with one copy left in each log and state."
        + (compareTo(PATH) >= 0 && found.groups() > found.largest().size()
            ? " This covers the "
                + found.largest().size()
                + " largest of "
                + Words.count(found.groups(), "payload")
                + "."
            : "");
  }

  /** The story of some copies in a sentence. */
  public static String describe(DuplicateSum sum) {
    int together = sum.crowded().mostInOneBatch();
    boolean isOne = sum.payloads() == 1;
    String inState = Words.count(sum.storeCopies(), "copy");
    return (sum.sentCopies() + sum.systemCopies() == 0
            ? "The state holds "
                + inState
                + " of "
                + (isOne ? "it" : "these " + Words.count(sum.payloads(), "payload"))
                + ", and the logs hold none"
            : (isOne ? "It was" : "These " + Words.count(sum.payloads(), "payload") + " were")
                + " sent "
                + Words.count(sum.sentCopies(), "time")
                + " and copied "
                + Words.count(sum.systemCopies(), "time")
                + " by the system"
                + (sum.storeCopies() > 0 ? ", and the state holds " + inState : ""))
        + ". References could save "
        + Bytes.rounded(sum.savableBytes())
        + " of "
        + Bytes.rounded(sum.bytes())
        + ". "
        + (together > 1
            ? Words.number(together)
                + " copies share one batch, so they count against the limit together."
            : "No two copies share a batch.");
  }
}
