package dev.batchscope.zeebe.analysis.query.fit;

import dev.batchscope.core.InputException;
import dev.batchscope.core.Progress;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.Result;
import dev.batchscope.core.service.Arguments;
import dev.batchscope.core.service.Options;
import dev.batchscope.core.service.Parameter;
import dev.batchscope.core.service.PastedText;
import dev.batchscope.core.service.Query;
import dev.batchscope.core.service.SizeError;
import dev.batchscope.zeebe.model.Subjects;
import dev.batchscope.zeebe.model.history.PartitionCount;
import dev.batchscope.zeebe.release.BrokerVersion;
import dev.batchscope.zeebe.release.Release;
import dev.batchscope.zeebe.release.SizeSettings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Component;

/** The {@code fit} command: will it fit, with no log at all. */
@Component(service = Query.class)
public final class FitQuery implements Query.ForSystem {
  private static final Parameter<Path> DEPLOY =
      Parameter.path("deploy", "FILE", "The files of one deployment.").as(Parameter.Arity.LIST);
  private static final Parameter<Path> VARIABLES =
      Parameter.path(
          "variables",
          "FILE.json",
          "A JSON object: the variables with which an instance is created.");

  private static final Parameter<BrokerVersion> VERSION =
      Parameter.of(
          "broker-version",
          "VERSION",
          "The release whose rules apply. Default: " + BrokerVersion.NEWEST_KNOWN + ".",
          BrokerVersion::parseSupported);
  private static final Parameter<Long> PARTITIONS =
      Parameter.number(
          "partitions", "The cluster's partition count. Default: 1.", 1, PartitionCount.MAX);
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
    return Subjects.SYSTEM;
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
    return List.of(DEPLOY, VARIABLES, PastedText.ERROR, VERSION, PARTITIONS, PROCESS);
  }

  @Override
  public Optional<Arguments> argumentsFor(List<Path> files) {
    return files.stream()
            .allMatch(
                file ->
                    Files.isRegularFile(file)
                        && file.toString().matches("(?is).*\\.(bpmn|bpmn20\\.xml|dmn|form|rpa)"))
        ? Optional.of(
            Arguments.NONE.with(
                DEPLOY.name(), files.stream().map(Path::toString).toArray(String[]::new)))
        : Optional.empty();
  }

  @Override
  public boolean takesDesign() {
    return true;
  }

  @Override
  public List<Parameter<?>> designSettings() {
    return DesignFit.SETTINGS;
  }

  @Override
  public Result run(Arguments arguments, Options options, Progress progress) {
    Submission submission =
        submission(arguments)
            .orElseThrow(() -> new InputException("Give --deploy, --variables or --error."));
    var release = new Release(arguments.get(VERSION));
    if (DesignFit.SETTINGS.stream().anyMatch(arguments::has)) {
      return new DesignFit(
              submission,
              release,
              options.limitOr(SizeSettings.defaultLimit(release)),
              partitions(arguments).orElse(FitAnswer.USUAL_PARTITIONS),
              arguments)
          .result();
    }
    return new FitAnswer(
            submission,
            release,
            options.limitOr(SizeSettings.defaultLimit(release)),
            partitions(arguments),
            1)
        .result();
  }

  @Override
  public List<SizeError> errorsIn(PastedText pasted, Arguments arguments, Options options) {
    var context =
        new ErrorContext(
            pasted.text(),
            ErrorContext.releaseOf(arguments.get(VERSION), pasted.text()),
            options,
            arguments.get(DEPLOY).isPresent() || arguments.get(VARIABLES).isPresent());
    return Stream.of(
            new OverflowErrors(context).all(),
            new BrokerErrors(context).all(),
            new TransportErrors(context).all())
        .flatMap(List::stream)
        .toList();
  }

  @Override
  public Result explain(SizeError error, PastedText pasted, Arguments arguments, Options options) {
    Release release = ErrorContext.releaseOf(arguments.get(VERSION), pasted.text());
    Optional<Submission> submission = submission(arguments);
    if (submission.isPresent()) {
      return new ErrorWithPayload(error, submission.get(), release, partitions(arguments), options)
          .explain();
    }
    Result.Builder answer = error.answer();
    if (release.isKnown() && arguments.get(VERSION).isEmpty()) {
      answer.say("The text names the release " + release.orAssumed() + ".");
    }
    FitAnswer.unknownVersion(release)
        .ifPresent(
            warning -> {
              answer.add(warning);
              if (answer.build().sections().get("certainty").text().equals("exact")) {
                answer.section("certainty", new Value.Text("estimate"));
              }
            });
    return answer.build();
  }

  private static OptionalInt partitions(Arguments arguments) {
    return arguments.get(PARTITIONS).stream().mapToInt(Long::intValue).findFirst();
  }

  private static Optional<Submission> submission(Arguments arguments) {
    if (arguments.get(DEPLOY).isEmpty()) {
      return arguments
          .get(VARIABLES)
          .map(file -> new Submission.Creation(VariablesFile.read(file), arguments.get(PROCESS)));
    }
    if (arguments.get(VARIABLES).isPresent()) {
      throw new InputException("Give either --deploy or --variables.");
    }
    return Optional.of(Submission.Deployment.read(arguments.all(DEPLOY)));
  }
}
