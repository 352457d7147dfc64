package dev.batchscope.zeebe.analysis.size;

import dev.batchscope.core.Bytes;
import dev.batchscope.core.InputException;
import dev.batchscope.core.Progress;
import dev.batchscope.core.SmallFiles;
import dev.batchscope.core.Words;
import dev.batchscope.core.model.Limit;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.Result;
import dev.batchscope.core.result.Table;
import dev.batchscope.core.service.Arguments;
import dev.batchscope.core.service.Options;
import dev.batchscope.core.service.Parameter;
import dev.batchscope.core.service.Query;
import dev.batchscope.zeebe.engine.rebuild.Demand;
import dev.batchscope.zeebe.engine.rebuild.Demands;
import dev.batchscope.zeebe.engine.rebuild.Rebuilt;
import dev.batchscope.zeebe.engine.step.Definition;
import dev.batchscope.zeebe.engine.step.DeploymentStep;
import dev.batchscope.zeebe.engine.step.Documents;
import dev.batchscope.zeebe.engine.step.Resource;
import dev.batchscope.zeebe.log.ZeebeLog;
import dev.batchscope.zeebe.record.BrokerVersion;
import dev.batchscope.zeebe.record.Keys;
import dev.batchscope.zeebe.record.SizeRule;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Component;

/** The {@code fit} command: will it fit, with no log at all. */
@Component(service = Query.class)
public final class FitQuery implements Query.ForSystem {
  private static final Parameter<Path> DEPLOY =
      Parameter.path("deploy", "FILE", "The BPMN, DMN and form files of one deployment.")
          .as(Parameter.Arity.LIST);
  private static final Parameter<Path> VARIABLES =
      Parameter.path(
          "variables",
          "FILE.json",
          "A JSON object: the variables with which an instance is created.");
  private static final Parameter<Path> ERROR =
      Parameter.path("error", "FILE", "A pasted error message or stack trace.");
  private static final Parameter<BrokerVersion> VERSION =
      Parameter.of(
          "broker-version",
          "VERSION",
          "The release whose rules apply. Default: " + BrokerVersion.NEWEST_KNOWN + ".",
          BrokerVersion::parseSupported);
  private static final Parameter<Long> PARTITIONS =
      Parameter.number(
          "partitions", "The cluster's partition count. Default: 1.", 1, Keys.MOST_PARTITIONS);
  private static final Parameter<String> PROCESS =
      Parameter.of(
          "process-id",
          "ID",
          "With --variables: the process's id, which every variable's record repeats.",
          text -> text);

  @Override
  public String name() {
    return "fit";
  }

  @Override
  public String system() {
    return ZeebeLog.SYSTEM;
  }

  @Override
  public int rank() {
    return 0;
  }

  @Override
  public List<String> description() {
    return List.of(
        "Says whether a deployment, a set of variables or a payload will fit, or explains a size error.",
        "It rebuilds the batch that the broker would write, and needs no log. The exit status is 0 whether or not it fits.");
  }

  @Override
  public List<Parameter<?>> parameters() {
    return List.of(DEPLOY, VARIABLES, ERROR, VERSION, PARTITIONS, PROCESS);
  }

  @Override
  public Result run(Arguments arguments, Options options, Progress progress) {
    if (Stream.of(DEPLOY, VARIABLES, ERROR)
            .filter(source -> arguments.get(source).isPresent())
            .count()
        != 1) {
      throw new InputException("Give exactly one of --deploy, --variables and --error.");
    }
    BrokerVersion version = arguments.get(VERSION).orElse(BrokerVersion.NEWEST_KNOWN);
    Limit limit = options.limitOr(SizeRule.DEFAULT_LIMIT);
    if (arguments.get(ERROR).isPresent()) {
      return new ErrorText(arguments.get(ERROR).get(), SizeRule.of(version), limit).explain();
    }
    var demands = new Demands(version);
    String rules =
        "These are the rules of "
            + version
            + (arguments.get(VERSION).isEmpty() ? " (assumed; --broker-version sets it)" : "");
    return arguments.get(VARIABLES).isPresent()
        ? answer(
            creation(demands, arguments), limit, rules + ". Sizes are of MessagePack, not of JSON.")
        : deployment(demands, arguments, limit, rules);
  }

  private static Demand creation(Demands demands, Arguments arguments) {
    String process = arguments.get(PROCESS).orElse("process");
    Value command =
        demands
            .shapes()
            .of("PROCESS_INSTANCE_CREATION")
            .with(
                "variables",
                Documents.join(VariablesFile.read(arguments.get(VARIABLES).orElseThrow())))
            .build();
    return demands
        .instanceCreation(command, new Definition(process, 1, Demands.SOME_KEY))
        .given(
            arguments.get(PROCESS).isEmpty(),
            Demand.Certainty.ESTIMATE,
            "The process id is assumed to be 'process'; --process-id makes the size exact.");
  }

  private static Result deployment(
      Demands demands, Arguments arguments, Limit limit, String rules) {
    List<Value> files =
        arguments.all(DEPLOY).stream()
            .map(
                file ->
                    demands
                        .shapes()
                        .of("DEPLOYMENT_RESOURCE")
                        .with("resourceName", String.valueOf(file.getFileName()))
                        .with("resource", new Value.Binary(ByteBuffer.wrap(SmallFiles.read(file))))
                        .build())
            .toList();
    Value command = demands.shapes().of("DEPLOYMENT").with("resources", files).build();
    List<Resource> parsed = DeploymentStep.parse(command);
    for (int number = 0; number < files.size(); number++) {
      String name = files.get(number).get("resourceName").text();
      if (parsed.get(number).items().isEmpty()) {
        throw new InputException(
            name
                + " defines no executable process or decision, so the broker would refuse it whatever its size.");
      }
      if (parsed.get(number).type() != Resource.Type.BPMN
          && !demands
              .shapes()
              .version()
              .atLeast(8, parsed.get(number).type() == Resource.Type.DMN ? 0 : 3)) {
        throw new InputException(
            "Zeebe "
                + demands.shapes().version()
                + " cannot deploy "
                + name
                + ": DMN came with 8.0, and forms with 8.3.");
      }
    }
    int partitions = arguments.get(PARTITIONS).orElse(1L).intValue();
    String assumed = "";
    if (arguments.get(PARTITIONS).isEmpty()) {
      Rebuilt distributed = demands.deployment(command, DeploymentStep.History.NONE, 3).batch();
      assumed =
          " (assumed; --partitions sets it). On 3 partitions the batch is "
              + Bytes.exact(distributed.charged())
              + (distributed.neededLimit() <= limit.bytes()
                  ? ", which fits"
                  : ", which does not fit");
    }
    return answer(
        demands.deployment(command, DeploymentStep.History.NONE, partitions),
        limit,
        rules + ", for new files on " + Words.count(partitions, "partition") + assumed + ".");
  }

  private static Result answer(Demand demand, Limit limit, String basis) {
    var verdict = new Verdict(demand, limit);
    Table records = verdict.records();
    return Result.builder()
        .say(
            (verdict.fits() ? "It fits: " : "It does not fit: ")
                + verdict.attempt()
                + " needs "
                + verdict.need()
                + ".")
        .say(verdict.cause())
        .say(verdict.fits() ? verdict.room().strip() : verdict.remedy())
        .say(basis)
        .sections(verdict.figures())
        .section("records", records.toValue())
        .add(records)
        .add(verdict.gates())
        .build();
  }
}
