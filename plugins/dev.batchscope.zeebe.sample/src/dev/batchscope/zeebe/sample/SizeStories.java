package dev.batchscope.zeebe.sample;

import dev.batchscope.zeebe.engine.step.Documents;
import dev.batchscope.zeebe.sample.broker.Cluster;
import dev.batchscope.zeebe.sample.process.Instance;
import dev.batchscope.zeebe.sample.process.Model;
import dev.batchscope.zeebe.sample.process.ServiceTask;
import java.util.List;

/** Scenarios about large and repeated payloads. */
final class SizeStories {
  private SizeStories() {}

  static void resentCatalogue(Cluster cluster) {
    var model = new Model("quote", 4_000, ServiceTask.of("calculate-price", "customer"));
    Documents.Variable catalogue = Traffic.text("catalogue", cluster.noise(120_000));
    model.deploy(
        cluster,
        () ->
            Traffic.repeat(
                cluster,
                16,
                400,
                number ->
                    Instance.create(
                        cluster.partition(1),
                        model,
                        List.of(catalogue, Traffic.text("customer", "customer-" + number)))));
  }

  static void largeDeployment(Cluster cluster) {
    new Model("claims", 1_900_000, ServiceTask.of("assess")).deploy(cluster, () -> {});
  }
}
