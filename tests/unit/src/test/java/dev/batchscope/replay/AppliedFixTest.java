package dev.batchscope.replay;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.batchscope.support.Product;
import dev.batchscope.support.Samples;
import dev.batchscope.support.Tickets;
import dev.batchscope.zeebe.sample.BurstStories;
import dev.batchscope.zeebe.sample.TicketStories;
import dev.batchscope.zeebe.sample.process.Instance;
import dev.batchscope.zeebe.sample.process.Model;
import dev.batchscope.zeebe.sample.process.ServiceTask;
import dev.batchscope.zeebe.sample.process.Worker;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * A prediction is held against a sample that was written with the change really made. Both samples
 * are synthetic.
 */
class AppliedFixTest {
  private static JsonNode predicted(Path data, String setting) {
    return Product.json("simulate", data, "--set", setting).at("/runs/0");
  }

  /** The same setting makes the sample's own figures appear. */
  private static JsonNode observed(Path data, String setting) {
    return Product.json("simulate", data, "--set", setting).get("observed");
  }

  private static void assertWithin(
      double share, JsonNode real, JsonNode predicted, String... figures) {
    for (String figure : figures) {
      assertTrue(real.at(figure).isNumber() && predicted.at(figure).isNumber(), figure);
      assertEquals(
          real.at(figure).asDouble(),
          predicted.at(figure).asDouble(),
          share * real.at(figure).asDouble(),
          figure);
    }
  }

  private static String fixOf(Path data, String id, String setting) {
    return ProveTest.proven(data, id).at("/fix/settings/" + setting).asText();
  }

  private static Path jobs(long timeoutMillis, long workMillis, int capacity, int jobs) {
    return Tickets.cluster(
        2,
        TicketStories.task(
            "dispatch",
            "route",
            new Worker("w", Worker.Conduct.COMPLETES, timeoutMillis, workMillis, capacity),
            jobs,
            700));
  }

  @Test
  void aLongerTimeout() {
    Path faulty = jobs(3_000, 7_300, Integer.MAX_VALUE, 120);
    assertEquals("route:15s", fixOf(faulty, "job-timeouts", "job-timeout"));
    assertWithin(
        0.05,
        observed(jobs(15_000, 7_300, Integer.MAX_VALUE, 120), "job-timeout=route:15s"),
        predicted(faulty, "job-timeout=route:15s"),
        "/bytes",
        "/batches",
        "/timeOuts");
  }

  @Test
  void aTimeoutThatIsTooShort() {
    JsonNode predicted =
        Product.json(
                "simulate",
                jobs(60_000, 7_300, 40, 400),
                "--design",
                "job-timeout=route:5s workers=route:4")
            .at("/runs/0");
    assertWithin(
        0.05,
        observed(jobs(5_000, 7_300, 40, 400), "workers=route:1"),
        predicted,
        "/bytes",
        "/timeOuts");
  }

  @Test
  void moreWorkers() {
    Path faulty = jobs(300_000, 6_000, 2, 600);
    assertEquals("route:6", fixOf(faulty, "job-backlog", "workers"));
    assertWithin(
        0.05,
        observed(jobs(300_000, 6_000, 12, 600), "workers=route:1"),
        predicted(faulty, "workers=route:6"),
        "/bytes",
        "/batches",
        "/waitingJobs");
    JsonNode tooFew = observed(jobs(300_000, 6_000, 4, 600), "workers=route:1");
    assertWithin(
        0.05, tooFew, predicted(faulty, "workers=route:2"), "/bytes", "/batches", "/waitingJobs");
    assertWithin(0.25, tooFew, predicted(faulty, "workers=route:2"), "/oldestJobMillis");
  }

  @Test
  void aShorterTimeToLive() {
    LongFunction<Path> sample =
        timeToLive ->
            Tickets.cluster(1, TicketStories.usedMessages("placed", 5_990, timeToLive, 100));
    Path faulty = sample.apply(7_200_000);
    assertEquals("placed:2m", fixOf(faulty, "state-growth", "message-ttl"));
    assertWithin(
        0.05,
        observed(sample.apply(120_000), "message-ttl=placed:2m"),
        predicted(faulty, "message-ttl=placed:2m"),
        "/bytes",
        "/batches",
        "/keptBytes");
  }

  @Test
  void spreadTimers() {
    LongFunction<Path> sample =
        spread ->
            Samples.scripted(
                Samples.setup("8.5.4", 1),
                BurstStories.timers(2_400, (int) (spread / 100 + 1), spread));
    Path faulty = sample.apply(0);
    assertEquals("5s", fixOf(faulty, "checker-burst", "spread-timers"));
    JsonNode real = observed(sample.apply(5_000), "spread-timers=off");
    assertWithin(0.05, real, predicted(faulty, "spread-timers=5s"), "/bytes", "/batches");
    assertWithin(
        0.25, real, predicted(faulty, "spread-timers=5s"), "/waitMillis/p99", "/waitMillis/max");
  }

  @Test
  void aVariableKeptOutside() {
    IntFunction<Path> sample =
        length ->
            Samples.scripted(
                Samples.setup("8.5.4", 1),
                cluster -> {
                  var model =
                      new Model("claim", 2_000, ServiceTask.of("read"), ServiceTask.of("file"));
                  model.deploy(
                      cluster,
                      () ->
                          IntStream.range(0, 40)
                              .forEach(
                                  number ->
                                      cluster.after(
                                          100.0 * number,
                                          () ->
                                              Instance.create(
                                                  cluster.partition(1),
                                                  model,
                                                  List.of(
                                                      Samples.text("scan", "x".repeat(length)))))));
                });
    Path faulty = sample.apply(90_000);
    assertEquals("scan", fixOf(faulty, "duplicate-payload", "externalize"));
    assertWithin(
        0.05,
        observed(sample.apply(62), "load=1"),
        predicted(faulty, "externalize=scan"),
        "/bytes",
        "/batches");
  }
}
