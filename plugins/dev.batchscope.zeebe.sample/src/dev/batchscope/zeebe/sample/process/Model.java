package dev.batchscope.zeebe.sample.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.batchscope.core.model.Value;
import dev.batchscope.zeebe.engine.step.DeploymentStep;
import dev.batchscope.zeebe.engine.step.PlannedRecord;
import dev.batchscope.zeebe.engine.step.Shapes;
import dev.batchscope.zeebe.model.fields.DeploymentResourceValue;
import dev.batchscope.zeebe.model.fields.DeploymentValue;
import dev.batchscope.zeebe.model.history.Definition;
import dev.batchscope.zeebe.model.history.Definitions;
import dev.batchscope.zeebe.sample.broker.SampleCluster;
import dev.batchscope.zeebe.sample.broker.SamplePartition;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A synthetic process: a start event, its activities in a row, and an end event. */
public final class Model {
  private final String id;
  private final int fileBytes;
  private final List<Activity> activities;
  private @Nullable Definition definition;
  private Value content = Value.nil();

  /** The file is padded to {@code fileBytes}, as diagrams and documentation pad real ones. */
  public Model(String id, int fileBytes, Activity... activities) {
    this.id = id;
    this.fileBytes = fileBytes;
    this.activities = List.of(activities);
  }

  String id() {
    return id;
  }

  List<Activity> activities() {
    return activities;
  }

  Definition definition() {
    return requireNonNull(definition, "The process is not deployed.");
  }

  /** Sends the deployment, and goes on once every partition has it. */
  public void deploy(SampleCluster cluster, Runnable whenDeployed) {
    Shapes shapes = cluster.shapes();
    content = content.isNil() ? new Value.Binary(ByteBuffer.wrap(xml(cluster))) : content;
    Value file =
        shapes
            .of(DeploymentResourceValue.TYPE)
            .with(DeploymentResourceValue.RESOURCE_NAME, id + ".bpmn")
            .with(DeploymentResourceValue.RESOURCE, content)
            .build();
    Value command =
        shapes.of(DeploymentValue.TYPE).with(DeploymentValue.RESOURCES, List.of(file)).build();
    SamplePartition first = cluster.partition(1);
    first.request(
        PlannedRecord.command(DeploymentValue.CREATE, -1, command),
        step -> {
          List<PlannedRecord> results =
              DeploymentStep.results(
                  shapes,
                  first::nextKey,
                  command,
                  DeploymentStep.parse(command),
                  (type, name) ->
                      Optional.ofNullable(definition)
                          .map(
                              known ->
                                  new Definitions.Known(
                                      1, known.key(), Definitions.checksum(file))),
                  cluster.setup().partitions());
          results.forEach(step::add);
          step.then(
              () -> {
                definition =
                    definition == null ? new Definition(id, 1, results.get(0).key()) : definition;
                new Distribution(cluster, results, whenDeployed).send();
              });
        });
  }

  private byte[] xml(SampleCluster cluster) {
    String start =
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<definitions xmlns=\"http://www.omg.org/spec/BPMN/20100524/MODEL\">\n<process id=\""
            + id
            + "\" isExecutable=\"true\">\n<documentation>Synthetic. ";
    String end =
        "</documentation>\n<startEvent id=\"start\"/>\n"
            + activities.stream()
                .map(activity -> "<task id=\"" + activity.id().replaceAll("[<&\"]", "_") + "\"/>\n")
                .collect(joining())
            + "<endEvent id=\"end\"/>\n</process>\n</definitions>\n";
    return (start + cluster.noise(Math.max(0, fileBytes - start.length() - end.length())) + end)
        .getBytes(UTF_8);
  }
}
