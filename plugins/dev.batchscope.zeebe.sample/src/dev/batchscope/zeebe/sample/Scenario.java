package dev.batchscope.zeebe.sample;

import dev.batchscope.core.Progress;
import dev.batchscope.zeebe.record.BrokerVersion;
import dev.batchscope.zeebe.sample.broker.Cluster;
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
    String name, String description, Cluster.Setup setup, Consumer<Cluster> script) {
  private static final BrokerVersion USUAL = new BrokerVersion(8, 5, 4);

  public static final List<Scenario> ALL =
      List.of(
          new Scenario(
              "healthy",
              "small orders and nothing else",
              Cluster.Setup.of(USUAL, 1),
              cluster -> {}),
          new Scenario(
              "demo", "several of the others at once", Cluster.Setup.of(USUAL, 3), Scenario::demo),
          new Scenario(
              "duplicates",
              "one catalogue sent to many instances",
              Cluster.Setup.of(USUAL, 1),
              SizeStories::resentCatalogue),
          new Scenario(
              "near-limit",
              "a deployment that only just fits",
              Cluster.Setup.of(USUAL, 3),
              SizeStories::largeDeployment));

  public static Scenario named(String name) {
    return ALL.stream().filter(scenario -> scenario.name.equals(name)).findFirst().orElseThrow();
  }

  public Scenario with(Cluster.Setup other) {
    return new Scenario(name, description, other, script);
  }

  /** Writes a data directory with at least this many bytes of records, and returns how many. */
  public long write(Path folder, long bytes, long seed, Progress progress) throws IOException {
    progress.begin("Writing synthetic data", bytes);
    return Cluster.write(
        folder,
        setup,
        seed,
        progress,
        cluster -> {
          Traffic.orders(cluster, bytes);
          script.accept(cluster);
        });
  }

  private static void demo(Cluster cluster) {
    cluster.after(2_000, () -> SizeStories.resentCatalogue(cluster));
    cluster.after(6_000, () -> SizeStories.largeDeployment(cluster));
  }
}
