package dev.batchscope.replay;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.batchscope.support.Product;
import dev.batchscope.support.RealData;
import dev.batchscope.support.Reports;
import dev.batchscope.support.Samples;
import dev.batchscope.support.Tickets;
import dev.batchscope.zeebe.engine.step.PlannedRecord;
import dev.batchscope.zeebe.read.record.Keys;
import dev.batchscope.zeebe.sample.TicketStories;
import dev.batchscope.zeebe.sample.broker.SampleCluster;
import dev.batchscope.zeebe.sample.process.Worker;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Each kind of finding gets the smallest change that resolves it, or the reason why no replay can
 * tell.
 */
class ProveTest {
  static JsonNode proven(Path data, String id, Object... options) {
    return Reports.findings(
            Product.json(
                Stream.concat(
                        Stream.of("analyze", data, "--prove", "--only", id), Stream.of(options))
                    .toArray()),
            id)
        .get(0);
  }

  @ParameterizedTest
  @CsvSource({
    "rejected-deployment, batch-rejected, setting, limit, 6291456, refusedBatches, 1",
    "rejected-instance, batch-rejected, application, externalize, document, refusedBatches, 1",
    "job-loop, batch-rejected, application, externalize, pdf, refusedBatches, 4",
    "timer-storm, checker-burst, application, spread-timers, 5s, longestWaitMillis, 2800",
    "message-expiry, checker-burst, setting, checker-batch, 200, longestWaitMillis, 1490",
    "multi-instance, large-multi-instance, application, nest-multi-instance, approve:200, longestWaitMillis, 5700",
    "job-timeouts, job-timeouts, application, job-timeout, render-pdf:15s, timeOuts, 40",
    "few-workers, job-backlog, application, workers, plan-route:4, waitingJobs, 440",
    "kept-messages, state-growth, application, message-ttl, order-placed:2m, keptBytes, 1486890",
    "duplicates, duplicate-payload, application, externalize, catalogue, variableBytes, 5760240",
  })
  void aFindingGetsAChangeThatTheCustomerCanMakeToday(
      String scenario,
      String id,
      String kind,
      String setting,
      String value,
      String measure,
      double before) {
    JsonNode fix = proven(Samples.of(scenario), id).get("fix");
    assertEquals(
        List.of(kind, value, measure),
        Stream.of("/kind", "/settings/" + setting, "/measure")
            .map(path -> fix.at(path).asText())
            .toList());
    assertEquals(before, fix.get("before").asDouble(), before / 20);
    assertTrue(
        fix.get("resolves").asBoolean() && fix.get("after").asDouble() < before / 2, fix::toString);
  }

  @ParameterizedTest
  @CsvSource({
    "jobs-time-out, job-timeouts, 204",
    "instances-accumulate, job-backlog, 427",
    "messages-fill-state, state-growth, 7409337"
  })
  void aTicketIsResolvedAndItsProofBeginsAtTheFindingsOwnFigure(
      String ticket, String id, long before) {
    JsonNode finding =
        proven(RealData.extracted("tickets/" + ticket + ".tar.xz").resolve(ticket + "/faulty"), id);
    assertEquals(before, finding.at("/fix/before").asLong());
    assertEquals(
        before,
        finding.at(id.equals("state-growth") ? "/figures/bytes" : "/figures/count").asLong());
    assertTrue(finding.at("/fix/resolves").asBoolean());
  }

  @ParameterizedTest
  @CsvSource({"rejected-deployment, false", "rejected-instance, true"})
  void onlyALimitAboveAnExactlyRebuiltBatchIsNoEstimate(String scenario, boolean isEstimate) {
    assertEquals(
        isEstimate,
        proven(Samples.of(scenario), "batch-rejected").at("/fix/estimate").booleanValue());
  }

  @Test
  void nothingIsProvenUnlessAskedFor() {
    assertFalse(
        Reports.onlyFinding(Product.json("analyze", Samples.of("job-timeouts")), "job-timeouts")
            .has("fix"));
  }

  @Test
  void whereNoWorkerEverRanNothingIsInvented() {
    JsonNode finding = proven(Samples.of("no-worker"), "job-backlog");
    assertTrue(finding.get("fix").isNull());
    Reports.assertMentions(finding.get("unproven"), "No worker asks for these jobs");
    JsonNode report =
        Product.json("simulate", Samples.of("no-worker"), "--set", "workers=pay-back:10");
    assertEquals(
        List.of(50L, 50L),
        Stream.of("/baseline/waitingJobs", "/runs/0/waitingJobs")
            .map(path -> report.at(path).asLong())
            .toList());
    Reports.assertMentions(report.at("/runs/0/notModelled"), "neither how long the work takes");
    Product.Output refused =
        Product.run("simulate", Samples.of("no-worker"), "--finding", "job-backlog");
    assertEquals(2, refused.status());
    Reports.assertMentions(refused.err(), "nothing to replay", "No worker asks");
  }

  @Test
  void aLongerTimeoutIsNoFixForJobsThatTheWorkerLoses() {
    JsonNode finding =
        proven(
            Tickets.cluster(1, Tickets.task("lost", Worker.Conduct.HOLDS, 4_000, 5_000, 30, 3_000)),
            "job-timeouts");
    assertTrue(finding.get("fix").isNull());
    Reports.assertMentions(finding.get("unproven"), "never answered");
  }

  @Test
  void moreWorkersAreNotShownToHelpWhereJobsArePushedPastTheBacklog() {
    JsonNode report =
        Product.json(
            "simulate",
            RealData.extracted("tickets/push-passes-backlog.tar.xz")
                .resolve("push-passes-backlog/faulty"),
            "--set",
            "workers=berth-refund-47:9");
    assertEquals(511, report.at("/runs/0/waitingJobs").asLong());
    Reports.assertMentions(report.at("/runs/0/notModelled"), "were pushed");
  }

  @Test
  void workersThatTheModelDoesNotReproduceProveNothing() {
    // The same type is served at once in one process, and never in the other.
    Path data =
        Tickets.cluster(
            1,
            TicketStories.task(
                "served",
                "mixed",
                new Worker("w", Worker.Conduct.COMPLETES, 30_000, 50),
                400,
                1_000),
            cluster ->
                cluster.after(
                    390_000,
                    () ->
                        TicketStories.task(
                                "left",
                                "mixed",
                                new Worker("", Worker.Conduct.ABSENT, 0, 0),
                                200,
                                1)
                            .accept(cluster)),
            TicketStories.task(
                "late", "mixed", new Worker("v", Worker.Conduct.COMPLETES, 30_000, 50), 300, 0.1));
    Reports.assertMentions(
        Product.json("simulate", data, "--set", "workers=mixed:2").at("/runs/0/notModelled"),
        "against 0 and 200 in the logs",
        "proves nothing");
  }

  @Test
  void aTimeToLiveThatWouldLoseMessagesIsNotAdvised() {
    Path data =
        Tickets.cluster(
            1,
            TicketStories.usedMessages("paid", 2_000, 3_600_000, 50),
            cluster ->
                cluster.after(
                    99_000,
                    () ->
                        cluster
                            .partition(1)
                            .request(
                                PlannedRecord.command(
                                    "MESSAGE_SUBSCRIPTION",
                                    "CREATE",
                                    -1,
                                    cluster.shapes().of("MESSAGE_SUBSCRIPTION").build()),
                                step ->
                                    step.event(
                                        "MESSAGE_SUBSCRIPTION",
                                        "CORRELATING",
                                        1,
                                        cluster
                                            .shapes()
                                            .of("MESSAGE_SUBSCRIPTION")
                                            .with("messageKey", firstMessage(cluster))
                                            .build()))));
    assertEquals(
        1,
        Product.json("simulate", data, "--set", "message-ttl=paid:10s")
            .at("/runs/0/lostMessages")
            .asLong());
    JsonNode finding = proven(data, "state-growth");
    assertTrue(finding.get("fix").isNull(), finding::toString);
    Reports.assertMentions(finding.get("unproven"), "without harm elsewhere");
  }

  private static long firstMessage(SampleCluster cluster) {
    return Keys.of(cluster.partition(1).id(), 1);
  }

  @Test
  void eachOfTwoRefusalsGetsTheLimitThatItsOwnRemedyNames() {
    List<JsonNode> findings =
        Reports.findings(
            Product.json(
                "analyze", Samples.deployments("8.5.4", 4 << 20, 2_200_000, 3_900_000), "--prove"),
            "batch-rejected");
    assertEquals(
        Set.of(6L << 20, 10L << 20),
        findings.stream()
            .map(finding -> finding.at("/fix/settings/limit").asLong())
            .collect(toSet()));
    findings.forEach(
        finding -> {
          String size = (finding.at("/fix/settings/limit").asLong() >> 20) + "MB";
          Reports.assertMentions(finding.get("remedy"), "to " + size);
          Reports.assertMentions(
              finding.at("/fix/yaml").asText(), "maxMessageSize: " + size + "\n");
        });
  }

  @Test
  void aSymptomTakesTheFixOfItsCauseEvenWhenItIsProvenAlone() {
    Path data = Samples.of("repeated-timers");
    assertEquals(
        proven(data, "checker-burst").at("/fix/settings"),
        proven(data, "repeated-commands").at("/fix/settings"));
  }

  @Test
  void simulateOpensTheSameRun() {
    Path data = Samples.of("few-workers");
    JsonNode fix = proven(data, "job-backlog").get("fix");
    JsonNode report = Product.json("simulate", data, "--finding", "job-backlog");
    assertEquals(
        List.of(fix.get("settings"), fix.get("before"), fix.get("after")),
        Stream.of("/runs/0/settings", "/baseline/waitingJobs", "/runs/0/waitingJobs")
            .map(report::at)
            .toList());
    assertEquals(report.at("/observed/batches"), report.at("/baseline/batches"));
  }

  @ParameterizedTest
  @CsvSource({
    "8.1.20, ZEEBE_BROKER_NETWORK_MAXMESSAGESIZE",
    "8.5.4, ZEEBE_BROKER_NETWORK_MAXMESSAGESIZE ZEEBE_BROKER_GATEWAY_NETWORK_MAXMESSAGESIZE ZEEBE_GATEWAY_NETWORK_MAXMESSAGESIZE",
    "8.9.2, CAMUNDA_CLUSTER_NETWORK_MAXMESSAGESIZE CAMUNDA_API_GRPC_MAXMESSAGESIZE SPRING_SERVLET_MULTIPART_MAXFILESIZE SPRING_SERVLET_MULTIPART_MAXREQUESTSIZE",
  })
  void theLimitComesWithAllThatMustChangeUnderTheNamesOfItsRelease(
      String release, String variables) {
    JsonNode fix =
        proven(Samples.of("near-limit", "--broker-version", release), "batch-near-limit")
            .get("fix");
    assertEquals(
        Stream.of(variables.split(" ", -1)).map(name -> name + "=5MB\n").collect(joining()),
        fix.get("environment").asText());
    Reports.assertMentions(
        fix.get("configuration").asText(),
        fix.get("yaml").asText(),
        fix.get("environment").asText());
  }

  @Test
  void typesOfOneWorkerOnSeveralPartitionsEachGetTheirOwnTimeout() {
    Path data =
        Tickets.cluster(
            3,
            TicketStories.task(
                "a",
                "io.acme:scan, v=2",
                new Worker("w", Worker.Conduct.COMPLETES, 2_000, 3_000),
                40,
                1_000),
            TicketStories.task(
                "b",
                "ship+bill",
                new Worker("w", Worker.Conduct.COMPLETES, 2_000, 4_600),
                30,
                1_000));
    JsonNode fix = proven(data, "job-timeouts").get("fix");
    assertEquals(
        "ship%2Bbill:10s+io.acme:scan%2C%20v%3D2:7s", fix.at("/settings/job-timeout").asText());
    assertEquals(
        0,
        Product.json(
                "simulate",
                data,
                "--design",
                "job-timeout=" + fix.at("/settings/job-timeout").asText())
            .at("/runs/0/timeOuts")
            .asLong(-1));
  }

  @ParameterizedTest
  @CsvSource({
    "workers=nobody:2, no job of the type 'nobody'",
    "workers=2, TYPE:FACTOR",
    "job-timeout=render-pdf:5, Give it a unit",
    "externalize=nothing, no variable 'nothing'",
    "message-ttl=none:1m, no message named 'none'",
    "workers=5%:2, as %25"
  })
  void aWrongNameOrValueIsSaidBeforeAnythingRuns(String setting, String message) {
    Product.Output output = Product.run("simulate", Samples.of("job-timeouts"), "--set", setting);
    assertEquals(2, output.status());
    Reports.assertMentions(output.err(), message);
  }
}
