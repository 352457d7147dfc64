package dev.batchscope.zeebe.model.job;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.batchscope.core.model.Value;
import dev.batchscope.support.Product;
import dev.batchscope.support.Reports;
import dev.batchscope.support.Samples;
import dev.batchscope.support.Script;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which jobs are live and since when, on synthetic data. */
class JobsTest {

  @Test
  void aJobWaitsFromTheMomentThatItLastBecameAvailable() {
    Path data =
        Script.data(
            "8.5.4",
            1,
            script -> {
              for (int job = 0; job < 150; job++) {
                Value keys = Value.items(List.of(new Value.Key(Script.key(job))));
                script.at(
                    job,
                    1,
                    script.event("JOB", "CREATED", Script.key(job), "type", "ship"),
                    script.event(
                        "JOB_BATCH",
                        "ACTIVATED",
                        Script.key(999),
                        "type",
                        "ship",
                        "jobKeys",
                        keys));
                script.at(
                    300_000 + job,
                    1,
                    script.event("JOB", "TIMED_OUT", Script.key(job), "type", "ship"));
              }
            });
    for (Path input : List.of(data, Samples.segment(Samples.partition(data, 1), 1))) {
      JsonNode report = Product.json("analyze", input);
      assertEquals(150, report.at("/tables/jobBacklog/0/jobs").asInt());
      assertEquals(150, report.at("/tables/jobBacklog/0/oldestMillis").asInt(), 5);
      assertEquals(List.of(), Reports.findings(report, "job-backlog"));
    }
  }

  @Test
  void aFailedJobWaitsAgainWhenItHasRetriesOrItsIncidentIsResolved() {
    List<String> types = List.of("retried", "resolved", "stuck");
    Path data =
        Script.data(
            "8.5.4",
            1,
            script -> {
              for (int job = 0; job < types.size(); job++) {
                script.at(
                    job,
                    1,
                    script.event("JOB", "CREATED", Script.key(job), "type", types.get(job)),
                    script.event(
                        "JOB",
                        "FAILED",
                        Script.key(job),
                        "type",
                        types.get(job),
                        "retries",
                        job == 0 ? 1 : 0));
              }
              script.at(
                  10,
                  1,
                  script.event("INCIDENT", "RESOLVED", Script.key(9), "jobKey", Script.key(1)));
            });
    assertEquals(
        List.of("resolved", "retried"),
        Product.json("analyze", Samples.segment(Samples.partition(data, 1), 1))
            .at("/tables/jobBacklog")
            .findValuesAsText("jobType"));
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void theBacklogIsTheSameFromALogAloneAndFromASnapshotWithinIt(long seed) throws IOException {
    var random = new Random(seed);
    Map<Long, Integer> freeSince = new HashMap<>();
    Path data =
        Script.data(
            "8.5.4",
            1,
            script -> {
              script.cluster().after(50_500, script.cluster().partition(1)::snapshot);
              Set<Long> active = new HashSet<>();
              for (int time = 0; time <= 100_000; time += 1000) {
                long job = Script.key(random.nextInt(30));
                if (freeSince.remove(job) != null) {
                  active.add(job);
                  script.at(
                      time,
                      1,
                      script.event(
                          "JOB_BATCH",
                          "ACTIVATED",
                          job,
                          "type",
                          "ship",
                          "jobKeys",
                          Value.items(List.of(new Value.Key(job)))));
                } else if (active.contains(job) && random.nextBoolean()) {
                  active.remove(job);
                  script.at(time, 1, script.event("JOB", "COMPLETED", job, "type", "ship"));
                } else {
                  freeSince.put(job, time);
                  script.at(
                      time,
                      1,
                      script.event(
                          "JOB",
                          active.remove(job) ? "TIMED_OUT" : "CREATED",
                          job,
                          "type",
                          "ship"));
                }
              }
            });
    Path partition = Samples.partition(data, 1);
    try (Stream<Path> snapshots = Files.list(partition.resolve("snapshots"))) {
      PathUtils.deleteDirectory(
          snapshots
              .filter(Files::isDirectory)
              .max(
                  Comparator.comparingInt(
                      folder -> Integer.parseInt(folder.getFileName().toString().split("-")[0])))
              .orElseThrow());
    }
    for (Path input : List.of(data, Samples.segment(partition, 1))) {
      JsonNode report = Product.json("analyze", input);
      assertEquals(input.equals(data) ? 1 : 0, report.get("stores").size());
      assertEquals(freeSince.size(), report.at("/tables/jobBacklog/0/jobs").asInt());
      assertEquals(
          100_000 - Collections.min(freeSince.values()),
          report.at("/tables/jobBacklog/0/oldestMillis").asInt(),
          5);
    }
  }

  @Test
  void aCancelledJobDoesNotReturnWhenItsIncidentIsResolved() {
    Path data =
        Script.data(
            "8.5.4",
            1,
            script ->
                script.at(
                    0,
                    1,
                    script.event("JOB", "CREATED", Script.key(1), "type", "ship"),
                    script.event("JOB", "FAILED", Script.key(1), "type", "ship", "retries", 0),
                    script.event("JOB", "CANCELED", Script.key(1), "type", "ship"),
                    script.event("INCIDENT", "RESOLVED", Script.key(9), "jobKey", Script.key(1))));
    assertTrue(
        Product.json("analyze", Samples.segment(Samples.partition(data, 1), 1))
            .at("/tables/jobBacklog")
            .isMissingNode());
  }

  @Test
  void aJobKeepsItsOwnValueThroughUpdatesAndTheEndOfItsIncident() {
    Path data =
        Script.data(
            "8.5.4",
            1,
            script ->
                script.at(
                    0,
                    1,
                    script.event("JOB", "CREATED", Script.key(1), "type", "ship", "retries", 1),
                    script.event(
                        "JOB",
                        "FAILED",
                        Script.key(1),
                        "type",
                        "ship",
                        "retries",
                        0,
                        "worker",
                        "w"),
                    script.event(
                        "JOB",
                        "RETRIES_UPDATED",
                        Script.key(1),
                        "type",
                        "ship",
                        "retries",
                        7,
                        "worker",
                        "w"),
                    script.event("INCIDENT", "RESOLVED", Script.key(9), "jobKey", Script.key(1))));
    JsonNode job =
        Product.lines(
                "sql",
                "SELECT worker, retries FROM live_jobs",
                Samples.segment(Samples.partition(data, 1), 1))
            .get(0);
    assertEquals(
        List.of("w", "7"), List.of(job.get("worker").asText(), job.get("retries").asText()));
  }
}
