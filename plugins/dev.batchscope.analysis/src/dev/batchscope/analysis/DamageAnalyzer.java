package dev.batchscope.analysis;

import dev.batchscope.core.Progress;
import dev.batchscope.core.Words;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Damage;
import dev.batchscope.core.result.Finding;
import dev.batchscope.core.result.Ref;
import dev.batchscope.core.result.Result;
import dev.batchscope.core.result.Severity;
import dev.batchscope.core.service.Analyzer;
import dev.batchscope.core.service.Options;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.osgi.service.component.annotations.Component;

/** Turns the damage that the readers met into findings. */
@Component
public final class DamageAnalyzer implements Analyzer {
  private static final int MOST_EVIDENCE = 50;

  private record Advice(
      String id, Severity severity, String noun, String explanation, String remedy) {}

  @Override
  public String id() {
    return "corrupt-entry";
  }

  @Override
  public int rank() {
    return 1;
  }

  @Override
  public Result analyze(Case opened, Options options, Progress progress) {
    Result.Builder result = Result.builder();
    opened.damage().stream()
        .collect(Collectors.groupingBy(Damage::type, TreeMap::new, Collectors.toList()))
        .forEach(
            (type, places) -> {
              Advice advice = adviceFor(type);
              Damage first = places.get(0);
              Finding.Builder finding =
                  Finding.of(
                          advice.id(),
                          advice.severity(),
                          "Found "
                              + Words.count(places.size(), advice.noun())
                              + (places.size() == 1 ? ", in " : ", the first in ")
                              + first.file()
                              + (first.offset() < 0 ? "" : " at offset " + first.offset())
                              + ".")
                      .explanation(advice.explanation())
                      .remedy(advice.remedy())
                      .threshold("Any occurrence.");
              places.stream()
                  .limit(MOST_EVIDENCE)
                  .forEach(
                      place ->
                          finding.evidence(
                              place.detail(), new Ref.ToFile(place.file(), place.offset())));
              result.add(finding.build());
            });
    return result.build();
  }

  private static Advice adviceFor(Damage.Type type) {
    return switch (type) {
      case TORN_TAIL ->
          new Advice(
              "torn-tail",
              Severity.WARNING,
              "incomplete last entry",
              "The log ends in the middle of a write. A power loss does that, and so does copying the files of a running system. Everything before it was read.",
              "Nothing to repair: the entry is dropped at the next start. If the file was cut short on its way here, ask for it again.");
      case CORRUPT_ENTRY ->
          new Advice(
              "corrupt-entry",
              Severity.ERROR,
              "corrupt place",
              "Bytes that had been written completely have changed. The figures leave out what could not be read.",
              "Compare with the original file to rule out the transfer. If that is damaged too, restore this replica from another one, and check the disk.");
      case LOG_GAP ->
          new Advice(
              "log-gap",
              Severity.ERROR,
              "gap",
              "Entries are missing where the log should go on. The figures cover only what is there.",
              "Check that every segment was copied, and at the same moment. If the original has the gap too, restore this replica from another one.");
      case BEYOND_LIMIT ->
          new Advice(
              "beyond-limit",
              Severity.WARNING,
              "oversized entry",
              "It is larger or nests deeper than Batchscope reads, which no usual configuration allows. The figures leave it out.",
              "Find out what wrote it. If it is legitimate, measure it with the system's own tools.");
      case SNAPSHOT_CHECKSUM ->
          new Advice(
              "snapshot-checksum",
              Severity.ERROR,
              "bad snapshot file",
              "The snapshot is not what was written, so its figures cannot be trusted.",
              "Ask for the snapshot again. If the original fails too, take another replica's.");
    };
  }
}
