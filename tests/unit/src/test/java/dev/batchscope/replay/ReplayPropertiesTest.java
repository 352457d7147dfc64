package dev.batchscope.replay;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.batchscope.core.Progress;
import dev.batchscope.core.browse.Anatomies;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.model.Records;
import dev.batchscope.core.model.Span;
import dev.batchscope.core.service.Design;
import dev.batchscope.core.service.Options;
import dev.batchscope.replay.lab.Experiment;
import dev.batchscope.replay.lab.Lab;
import dev.batchscope.replay.lab.Variant;
import dev.batchscope.support.Product;
import dev.batchscope.support.Samples;
import dev.batchscope.zeebe.sample.process.Instance;
import dev.batchscope.zeebe.sample.process.Model;
import dev.batchscope.zeebe.sample.process.MultiInstance;
import dev.batchscope.zeebe.sample.process.ServiceTask;
import dev.batchscope.zeebe.sample.process.TimerCatch;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** What holds for every replay, whatever its settings. */
class ReplayPropertiesTest {
  private static final Path DATA =
      Samples.scripted(
          Samples.setup("8.5.4", 1),
          cluster -> {
            var timer = new TimerCatch("wait", number -> 0);
            var model =
                new Model(
                    "p",
                    3000,
                    ServiceTask.of("a"),
                    new MultiInstance("each", 7, 7, 300, false),
                    timer);
            model.deploy(
                cluster,
                () ->
                    IntStream.range(0, 12)
                        .forEach(
                            number ->
                                cluster.after(
                                    number % 5,
                                    () ->
                                        Instance.create(
                                            cluster.partition(1),
                                            model,
                                            List.of(
                                                Samples.text("v", cluster.noise(400 * number)))))));
            cluster.after(5000, () -> timer.check(cluster.partition(1)));
          });

  private record Written(List<Long> positions, long chargedBytes) {}

  private static List<String> settings(Random random) {
    int limit = 2000 + random.nextInt(9000);
    return Stream.of(
            "max-commands=" + (1 + random.nextInt(12)),
            "chunk-bytes=" + (300 + random.nextInt(limit - 300)),
            "chunk-records=" + (1 + random.nextInt(20)),
            "limit=" + limit,
            "references=true",
            "checker-async=false",
            "output-collection=incremental")
        .filter(unused -> random.nextBoolean())
        .toList();
  }

  private static List<Written> replay(Case opened, List<String> settings) {
    List<Written> batches = new ArrayList<>();
    Log log = opened.logs().get(0);
    Simulator simulator =
        Product.SERVICES.extensions().all(Simulator.class).stream()
            .filter(one -> one.supports(log))
            .findFirst()
            .orElseThrow();
    Variant variant =
        new Lab(Product.SERVICES.extensions(), opened, Options.DEFAULTS, Lab.Scope.ALL)
            .plan(Experiment.of(List.of(new Design("", settings))))
            .get(0);
    var unchanged = Run.of(opened, log, Options.DEFAULTS, new Progress());
    var tally = new Tally(List.of(log), Span.at(0));
    tally.traceTo(
        (from, position, records, charged) ->
            batches.add(
                new Written(
                    records.get().stream().map(Anatomies.Part::position).toList(), charged)));
    try (Simulator.Model model = simulator.model(unchanged)) {
      simulator.replay(List.of(model), List.of(unchanged.with(variant.settings())), tally);
    }
    return batches;
  }

  @Property(seed = "1", tries = 60)
  void noRecordIsLostOrReorderedWithinItsCauseAndChunksKeepTheirBounds(@ForAll long seed) {
    List<String> settings = settings(new Random(seed));
    ToLongFunction<String> bound =
        name ->
            settings.stream()
                .filter(setting -> setting.startsWith(name))
                .mapToLong(setting -> Long.parseLong(setting.substring(name.length() + 1)))
                .findFirst()
                .orElse(Long.MAX_VALUE);
    try (Case opened = Product.open(DATA)) {
      Records records = opened.logs().get(0).records();
      List<Written> batches = replay(opened, settings);
      List<Long> order = batches.stream().flatMap(batch -> batch.positions().stream()).toList();
      // Another limit cuts the children anew, and each added command stands at a child's position.
      Stream<Long> logged =
          bound.applyAsLong("limit") < Long.MAX_VALUE ? order.stream().distinct() : order.stream();
      assertEquals(
          LongStream.rangeClosed(1, records.count()).boxed().toList(), logged.sorted().toList());
      Set<Long> written = new HashSet<>(Set.of(-1L));
      Map<List<Long>, Long> latest = new HashMap<>();
      for (long position : order) {
        long row = position - 1;
        assertTrue(written.contains(records.cause(row)));
        written.add(position);
        // Siblings may overtake each other when batches are cut elsewhere; one entity's records may
        // not.
        assertTrue(
            records.cause(row) < 0
                || latest.merge(List.of(records.cause(row), records.key(row)), position, Math::max)
                    == position);
      }
      batches.forEach(
          batch ->
              assertTrue(
                  batch.positions().size() <= bound.applyAsLong("chunk-records")
                      && (batch.positions().size() == 1
                          || batch.chargedBytes() <= bound.applyAsLong("chunk-bytes"))));
    }
  }

  @Property(seed = "1", tries = 25)
  void theSameInputGivesTheSameOutcome(@ForAll long seed) {
    var random = new Random(seed);
    Stream<String> reshaping =
        Stream.of(
                "checker-batch=" + (1 + random.nextInt(9)),
                "checker-single-command=true",
                "multi-instance-chunk=" + (1 + random.nextInt(4)),
                "broker-version=8.2.3",
                "partitions=5")
            .filter(unused -> random.nextBoolean());
    Object[] command =
        Stream.concat(
                Stream.of("simulate", DATA.toString(), "--batch-records"),
                Stream.concat(reshaping, settings(random).stream())
                    .flatMap(setting -> Stream.of("--set", setting)))
            .toArray();
    assertEquals(Product.json(command), Product.json(command));
  }
}
