package dev.batchscope.cli;

import dev.batchscope.core.Progress;
import dev.batchscope.core.app.SavedCase;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.result.Result;
import dev.batchscope.core.service.Arguments;
import dev.batchscope.core.service.Options;
import dev.batchscope.core.service.Parameter;
import dev.batchscope.core.service.Query;
import dev.batchscope.core.service.SystemChoice;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** The command of a query, built from its parameters. */
final class QueryCommand implements Command {
  private final Context context;
  private final Query query;
  private final InputOptions input = new InputOptions();
  private final ContentOption content = new ContentOption();
  private final LimitOption limit = new LimitOption();
  private final ReportOptions report = new ReportOptions();
  private final OptionSpec knowing =
      OptionSpec.builder("--input")
          .paramLabel("INPUT")
          .description(
              "A broker's data or configuration, whose limits then apply. It may be repeated.")
          .type(List.class)
          .auxiliaryTypes(Path.class)
          .build();
  private final Map<Parameter<?>, ArgSpec> given = new LinkedHashMap<>();

  QueryCommand(Context context, Query query) {
    this.context = context;
    this.query = query;
  }

  CommandSpec spec() {
    CommandSpec spec = CommandSpec.wrapWithoutInspection(this).name(query.name());
    spec.usageMessage().description(query.description().toArray(String[]::new));
    if (query instanceof Query.OnLog) {
      spec.addMixin("input", CommandSpec.forAnnotatedObject(input));
      spec.addMixin("content", CommandSpec.forAnnotatedObject(content));
    }
    if (query instanceof SystemChoice choice && choice.takesCase()) {
      spec.addOption(knowing);
    }
    for (Parameter<?> parameter : query.parameters()) {
      ArgSpec argument = argumentFor(parameter);
      given.put(parameter, argument);
      spec.add(argument);
    }
    return spec.addMixin("limit", CommandSpec.forAnnotatedObject(limit))
        .addMixin("report", CommandSpec.forAnnotatedObject(report));
  }

  private static ArgSpec argumentFor(Parameter<?> parameter) {
    if (parameter.arity() == Parameter.Arity.OPERAND) {
      return PositionalParamSpec.builder()
          .paramLabel(parameter.label())
          .description(parameter.description())
          .arity("1")
          .required(true)
          .type(String.class)
          .build();
    }
    OptionSpec.Builder option =
        OptionSpec.builder("--" + parameter.name())
            .paramLabel(parameter.label())
            .description(parameter.description());
    return (parameter.arity() == Parameter.Arity.LIST
            ? option.arity("1..*").type(String[].class)
            : option.arity("1").type(String.class))
        .build();
  }

  @Override
  public int run() throws IOException {
    Map<String, List<String>> texts = new LinkedHashMap<>();
    given.forEach(
        (parameter, argument) -> texts.put(parameter.name(), List.copyOf(argument.stringValues())));
    var arguments = new Arguments(texts);
    // Wrong values are reported before any work is done.
    given.keySet().forEach(arguments::all);
    SavedCase setup =
        context.setupOf(
            query instanceof SystemChoice
                ? knowing.stringValues().stream().map(Path::of).toList()
                : input.paths);
    report.check(
        Stream.concat(
                setup.inputs().stream(),
                given.keySet().stream()
                    .flatMap(parameter -> arguments.all(parameter).stream())
                    .filter(Path.class::isInstance)
                    .map(Path.class::cast))
            .toList());
    report.write("Batchscope " + query.name(), answer(arguments, setup), context.console());
    return Cli.DONE;
  }

  private Result answer(Arguments arguments, SavedCase setup) {
    Options options = content.applyTo(limit.options(context, setup));
    if (query instanceof SystemChoice choice) {
      Query.Informed asked = informed(choice, arguments, options, setup);
      return context
          .console()
          .working(
              query.name(), progress -> choice.run(asked.arguments(), asked.options(), progress));
    }
    if (query instanceof Query.Standalone standalone) {
      return context
          .console()
          .working(query.name(), progress -> standalone.run(arguments, options, progress));
    }
    try (Case opened = context.open(setup.inputs(), input.log, options)) {
      report.check(opened.files());
      Log log = context.oneLog(opened, input.log);
      return context
          .console()
          .working(
              query.name(),
              progress -> ((Query.OnLog) query).run(opened, log, arguments, options, progress))
          .noting(opened.only(log.name()).unread());
    }
  }

  private Query.Informed informed(
      SystemChoice choice, Arguments arguments, Options options, SavedCase setup) {
    if (knowing.stringValues().isEmpty()) {
      return choice.informedBy(Optional.empty(), arguments, options, new Progress());
    }
    try (Case opened = context.open(setup.inputs(), input.log, options)) {
      report.check(opened.files());
      return choice.informedBy(Optional.of(opened), arguments, options, new Progress());
    }
  }
}
