package dev.batchscope.zeebe.sample.broker;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.batchscope.core.Progress;
import dev.batchscope.zeebe.engine.step.Shapes;
import dev.batchscope.zeebe.release.BrokerVersion;
import dev.batchscope.zeebe.release.SizeSettings;
import dev.batchscope.zeebe.sample.disk.JournalWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.function.Consumer;

/** Synthetic partitions on one simulated clock. */
public final class SampleCluster {
  private static final long START_MILLIS = Instant.parse("2025-03-03T09:00:00Z").toEpochMilli();

  /** How the synthetic brokers are configured. */
  public record Setup(BrokerVersion version, int partitions, long limitBytes, int segmentBytes) {
    public static Setup of(BrokerVersion version, int partitions) {
      return new Setup(
          version,
          partitions,
          SizeSettings.DEFAULT_BYTES,
          (int) SizeSettings.DEFAULT_SEGMENT_BYTES);
    }
  }

  private record Event(double time, long number, Runnable action) {}

  private final Map<String, Places> places = new HashMap<>();
  private final Setup setup;
  private final Shapes shapes;
  private final Random random;
  private final List<SamplePartition> partitions = new ArrayList<>();
  private final PriorityQueue<Event> events =
      new PriorityQueue<>(Comparator.comparingDouble(Event::time).thenComparingLong(Event::number));
  private long scheduled;
  private double elapsed;

  private SampleCluster(Setup setup, long seed) {
    this.setup = setup;
    shapes = new Shapes(setup.version());
    random = new Random(seed);
  }

  /** Runs a script until nothing is left to do, and returns the bytes of records written. */
  public static long write(
      Path folder, Setup setup, long seed, Progress progress, Consumer<SampleCluster> script)
      throws IOException {
    var cluster = new SampleCluster(setup, seed);
    try {
      for (int id = 1; id <= setup.partitions(); id++) {
        cluster.partitions.add(
            new SamplePartition(
                cluster,
                id,
                folder.resolve(JournalWriter.groupOf(setup.version()) + "/partitions/" + id),
                progress));
      }
      script.accept(cluster);
      for (Event event = cluster.events.poll(); event != null; event = cluster.events.poll()) {
        cluster.elapsed = event.time();
        event.action().run();
      }
    } finally {
      for (SamplePartition partition : cluster.partitions) {
        partition.close();
      }
    }
    return cluster.bytesWritten();
  }

  public Setup setup() {
    return setup;
  }

  public Shapes shapes() {
    return shapes;
  }

  public Random random() {
    return random;
  }

  public SamplePartition partition(int id) {
    return partitions.get(id - 1);
  }

  public long now() {
    return START_MILLIS + (long) elapsed;
  }

  public void after(double millis, Runnable action) {
    events.add(new Event(elapsed + millis, scheduled++, action));
  }

  public long bytesWritten() {
    return partitions.stream().mapToLong(SamplePartition::bytesWritten).sum();
  }

  /** Random letters, which do not compress or repeat. */
  public String noise(int length) {
    var letters = new byte[length];
    for (int at = 0; at < length; at++) {
      letters[at] = (byte) ('a' + random.nextInt(26));
    }
    return new String(letters, US_ASCII);
  }

  /** A worker's room, which all partitions share. */
  public Places placesOf(String worker, int count) {
    return places.computeIfAbsent(worker, unused -> new Places(count));
  }
}
