package dev.batchscope.zeebe.sample;

import dev.batchscope.core.Progress;
import dev.batchscope.zeebe.release.BrokerVersion;
import dev.batchscope.zeebe.sample.broker.SampleCluster;
import dev.batchscope.zeebe.sample.process.Worker;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/**
 * A story that {@code sample} can write.
 *
 * @param script starts what happens, beside the everyday traffic
 */
public record Scenario(
    String name, String description, SampleCluster.Setup setup, Consumer<SampleCluster> script) {
  private static final String USUAL = "8.5.4";

  public static final List<Scenario> ALL =
      List.of(
          of("healthy", "small orders and nothing else", USUAL, 1, cluster -> {}),
          of("demo", "several of the others at once", USUAL, 3, Scenario::demo),
          of(
              "duplicates",
              "one catalogue sent to many instances",
              USUAL,
              1,
              SizeStories::resentCatalogue),
          of(
              "redeployment",
              "an unchanged file deployed again and again",
              USUAL,
              1,
              SizeStories::redeployments),
          of(
              "near-limit",
              "a deployment that only just fits",
              USUAL,
              3,
              SizeStories.deployment("claims", 1_900_000)),
          of(
              "rejected-deployment",
              "a 2.5 MB file against the 4 MiB limit",
              USUAL,
              3,
              SizeStories.deployment("underwriting", 2_500_000)),
          of(
              "rejected-instance",
              "an instance created with 2.8 MB of variables",
              USUAL,
              1,
              SizeStories::largeInstance),
          of("job-loop", "a job whose result never fits", USUAL, 1, SizeStories::jobLoop),
          of("signal", "a tiny signal with 7,500 subscribers", USUAL, 1, SizeStories::signal),
          of(
              "call-activity",
              "an instance banned while passing on 4 MiB",
              "8.2.8",
              1,
              SizeStories::callActivity),
          of(
              "cancel",
              "an instance with too many children to cancel",
              "8.2.3",
              1,
              SizeStories::cancellation),
          of(
              "multi-instance",
              "15,000 children started in chunks",
              USUAL,
              1,
              SizeStories.multiInstance(15_000)),
          of(
              "oversized-command",
              "an upload that stops the partition",
              "8.2.3",
              1,
              SizeStories::oversizedCommand),
          of(
              "wide-job",
              "a job that fits as MessagePack but not as JSON",
              "8.2.16",
              1,
              SizeStories::wideJob),
          of(
              "output-collection",
              "a list rewritten by every iteration",
              USUAL,
              1,
              SizeStories.outputCollection(2_000, 400)),
          of(
              "timer-storm",
              "3,000 timers that come due at once",
              "8.2.16",
              1,
              BurstStories.timerStorm(3_000, 1)),
          of(
              "message-expiry",
              "a minute's messages expiring in one run",
              "8.2.16",
              1,
              BurstStories::messageExpiry),
          of(
              "repeated-timers",
              "scans that write waiting timers again",
              "8.2.16",
              1,
              BurstStories.timerStorm(1_000, 5)),
          of(
              "exporter-lag",
              "a disabled exporter that holds back compaction",
              USUAL,
              1,
              SupportStories.stuckExporter(1)),
          of(
              "incidents",
              "a worker that fails until incidents pile up",
              USUAL,
              1,
              TicketStories.incidents()),
          of(
              "job-timeouts",
              "work that outlasts its timeout, so jobs run twice",
              USUAL,
              1,
              TicketStories.timeOuts()),
          of(
              "no-worker",
              "jobs that no worker asks for",
              USUAL,
              1,
              TicketStories.task(
                  "refund", "pay-back", new Worker("", Worker.Conduct.ABSENT, 0, 0), 50, 6_000)),
          of(
              "few-workers",
              "jobs that come faster than their worker finishes them",
              USUAL,
              1,
              TicketStories.task(
                  "dispatch",
                  "plan-route",
                  new Worker("route-service", Worker.Conduct.COMPLETES, 300_000, 4_000, 3),
                  700,
                  500)),
          of(
              "held-jobs",
              "jobs activated for a week, and never completed",
              USUAL,
              1,
              TicketStories.task(
                  "onboarding",
                  "verify-id",
                  new Worker("id-service", Worker.Conduct.HOLDS, 7 * 86_400_000L, 0),
                  60,
                  10_000)),
          of(
              "retry-loop",
              "failures that never use up their retries",
              USUAL,
              1,
              TicketStories.task(
                  "sync",
                  "push-to-crm",
                  new Worker("crm-service", Worker.Conduct.FAILS_FOR_EVER, 30_000, 500),
                  20,
                  1_000)),
          of(
              "idle-polling",
              "a worker that polls without pause, and gets nothing",
              USUAL,
              1,
              TicketStories.emptyPolls("archive", 30_000, 10)),
          of(
              "kept-messages",
              "used messages that stay for an hour",
              USUAL,
              1,
              TicketStories.usedMessages("order-placed", 4_000, 3_600_000, 100)),
          of(
              "leader-flapping",
              "a new leader every two minutes, and so no snapshot",
              USUAL,
              1,
              TicketStories.elections(15, 120_000)));

  private static Scenario of(
      String name,
      String description,
      String version,
      int partitions,
      Consumer<SampleCluster> script) {
    return new Scenario(
        name,
        description,
        SampleCluster.Setup.of(BrokerVersion.parse(version), partitions),
        script);
  }

  public static Scenario named(String name) {
    return ALL.stream().filter(scenario -> scenario.name.equals(name)).findFirst().orElseThrow();
  }

  public Scenario with(SampleCluster.Setup other) {
    return new Scenario(name, description, other, script);
  }

  /** Writes a data directory with at least this many bytes of records, and returns how many. */
  public long write(Path folder, long bytes, long seed, Progress progress) throws IOException {
    return write(folder, bytes, seed, 1, progress);
  }

  /** The same with everyday traffic at a multiple of its usual rate. */
  public long write(Path folder, long bytes, long seed, double rate, Progress progress)
      throws IOException {
    progress.begin("Writing synthetic data", bytes);
    return SampleCluster.write(
        folder,
        setup,
        seed,
        progress,
        cluster -> {
          Traffic.orders(cluster, bytes, rate);
          script.accept(cluster);
        });
  }

  private static void demo(SampleCluster cluster) {
    SupportStories.stuckExporter(Math.min(2, cluster.setup().partitions())).accept(cluster);
    cluster.after(
        15_000,
        () ->
            TicketStories.task(
                    "invoice",
                    "book-invoice",
                    new Worker("ledger-service", Worker.Conduct.FAILS, 30_000, 20),
                    45,
                    1_500)
                .accept(cluster));
    cluster.after(
        16_000,
        () ->
            TicketStories.task(
                    "report",
                    "render-pdf",
                    new Worker("print-service", Worker.Conduct.COMPLETES, 5_000, 7_000),
                    30,
                    2_000)
                .accept(cluster));
    cluster.after(12_000, () -> BurstStories.timerStorm(1_000, 5).accept(cluster));
    cluster.after(2_000, () -> SizeStories.resentCatalogue(cluster));
    cluster.after(4_000, () -> SizeStories.outputCollection(900, 250).accept(cluster));
    cluster.after(6_000, () -> SizeStories.deployment("claims", 1_900_000).accept(cluster));
    cluster.after(9_000, () -> SizeStories.deployment("underwriting", 2_500_000).accept(cluster));
  }
}
