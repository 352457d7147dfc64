package dev.batchscope.replay;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.batchscope.core.service.Design;
import dev.batchscope.support.Product;
import dev.batchscope.support.Reports;
import dev.batchscope.support.Tickets;
import dev.batchscope.zeebe.engine.change.ApplicationChanges;
import dev.batchscope.zeebe.sample.TicketStories;
import dev.batchscope.zeebe.sample.process.Worker;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

/** What must hold for any workers, and for any name in a setting. */
class WorkerPropertiesTest {
  @Property(seed = "18", tries = 8)
  void moreWorkersOrTimeNeverDoWorseAndNoChangeGivesTheLog(
      @ForAll @IntRange(min = 1, max = 6) int capacity,
      @ForAll @IntRange(min = 800, max = 5_000) int workMillis,
      @ForAll @IntRange(min = 1, max = 3) int partitions) {
    Path data =
        Tickets.cluster(
            partitions,
            TicketStories.task(
                "p",
                "t",
                new Worker("w", Worker.Conduct.COMPLETES, 60_000, workMillis, capacity),
                120,
                400));
    JsonNode report =
        Product.json(
            "simulate", data, "--set", "workers=t:1,t:2,t:40", "--set", "job-timeout=t:1m");
    List<Long> waiting =
        Reports.items(report.get("runs")).map(run -> run.get("waitingJobs").asLong()).toList();
    assertEquals(waiting.stream().sorted(Comparator.reverseOrder()).toList(), waiting);
    assertEquals(
        report.at("/baseline/waitingJobs").asDouble(), (double) waiting.get(0), capacity + 1.0);
    assertTrue(waiting.get(2) <= 1, waiting::toString);
    assertEquals(
        report.at("/baseline/bytes").asDouble(),
        report.at("/runs/0/bytes").asDouble(),
        0.05 * report.at("/baseline/bytes").asDouble());
    assertEquals(0, Reports.sum(report.get("runs"), "timeOuts"));
  }

  @Property(seed = "18", tries = 300)
  void anyNameComesBackFromADesign(@ForAll("names") String one, @ForAll("names") String other) {
    List<String> names = Stream.of(one, other).distinct().toList();
    Design design =
        Design.parse(
            "A: workers=" + NamedValues.write(names, name -> name, name -> "2") + " load=1");
    assertEquals(2, design.assignments().size());
    String value = design.assignments().get(0).split("=", 2)[1];
    assertFalse(value.contains(","));
    assertEquals(names, List.copyOf(ApplicationChanges.WORKERS.parse(value).byName().keySet()));
  }

  @Provide
  Arbitrary<String> names() {
    return Arbitraries.strings().withChars("a:+%,= \n'é字;2$").ofMinLength(1).ofMaxLength(8);
  }
}
