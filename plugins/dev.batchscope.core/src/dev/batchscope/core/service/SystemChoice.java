package dev.batchscope.core.service;

import static java.util.stream.Collectors.joining;

import dev.batchscope.core.InputException;
import dev.batchscope.core.Progress;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Configured;
import dev.batchscope.core.model.Limit;
import dev.batchscope.core.model.Subject;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.Result;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One command for a question that several systems answer, each with its own parameters. */
public final class SystemChoice implements Query.Standalone {
  private static final Parameter<Design> DESIGN =
      Parameter.of(
          "design",
          "'NAME: a=1 b=2'",
          "Answer under a design, as 'simulate' takes it.",
          Design::parse);

  private final List<Query.ForSystem> answers;
  private final Parameter<String> system;

  private SystemChoice(List<Query.ForSystem> answers) {
    this.answers = answers;
    system =
        Parameter.choice(
            "system",
            "Whose rules apply. Default: the one that the error or the options belong to, or else "
                + answers.get(0).system()
                + ".",
            answers.stream().map(Query.ForSystem::system).toList());
  }

  /** The queries by name, with those that share one joined. */
  public static List<Query> join(List<Query> queries) {
    Stream<SystemChoice> joined =
        queries.stream()
            .filter(Query.ForSystem.class::isInstance)
            .map(Query.ForSystem.class::cast)
            .sorted(Comparator.comparingInt(Query.ForSystem::rank))
            .collect(Collectors.groupingBy(Query::name))
            .values()
            .stream()
            .map(SystemChoice::new);
    return Stream.concat(
            joined, queries.stream().filter(query -> !(query instanceof Query.ForSystem)))
        .sorted(Comparator.comparing(Query::name))
        .toList();
  }

  @Override
  public String name() {
    return answers.get(0).name();
  }

  @Override
  public List<String> description() {
    return answers.stream().flatMap(answer -> answer.description().stream()).toList();
  }

  @Override
  public List<Parameter<?>> parameters() {
    Map<String, Parameter<?>> byName = new LinkedHashMap<>(Map.of(system.name(), system));
    answers.forEach(
        answer ->
            answer
                .parameters()
                .forEach(
                    parameter ->
                        byName.merge(parameter.name(), parameter, Parameter::orChoicesOf)));
    if (answers.stream().anyMatch(Query.ForSystem::takesDesign)) {
      byName.put(DESIGN.name(), DESIGN);
    }
    return List.copyOf(byName.values());
  }

  @Override
  public Optional<Arguments> argumentsFor(List<Path> files) {
    return answers.stream().flatMap(answer -> answer.argumentsFor(files).stream()).findFirst();
  }

  /** The systems, with the default first. */
  public List<String> systems() {
    return answers.stream().map(Query.ForSystem::system).toList();
  }

  /** The parameters that one system takes, as that system describes them. */
  public List<Parameter<?>> parametersOf(String wanted) {
    return answers.stream()
        .filter(answer -> answer.system().equals(wanted))
        .flatMap(
            answer ->
                Stream.concat(
                    answer.parameters().stream(),
                    Stream.of(DESIGN).filter(unused -> answer.takesDesign())))
        .toList();
  }

  /** Whether a case can tell it anything. */
  public boolean takesCase() {
    return answers.stream().anyMatch(Query.ForSystem::takesCase);
  }

  /** Lets each system fill in what a case knows. Call it before {@code run}. */
  public Informed informedBy(
      Optional<Case> opened, Arguments arguments, Options options, Progress progress) {

    var asked = new Informed(arguments, options);
    for (Query.ForSystem answer : answers) {
      asked = answer.informedBy(opened, asked, progress);
    }
    // A limit that a configuration states holds where nothing closer does.
    Map<String, Long> limits = new HashMap<>(asked.options().systemLimits());
    opened.stream()
        .filter(unused -> options.limit().isEmpty())
        .flatMap(one -> one.sources(Configured.class).stream())
        .forEach(
            one ->
                one.limit()
                    .ifPresent(
                        limit ->
                            limits.putIfAbsent(
                                one.subject().id(Subject.SYSTEM).orElseThrow(), limit.bytes())));
    return new Informed(asked.arguments(), asked.options().withSystemLimits(limits));
  }

  /** The system of which a text holds a size error. */
  public Optional<String> systemOf(PastedText pasted) {
    return answers.stream()
        .flatMap(
            answer ->
                answer.errorsIn(pasted, Arguments.NONE, Options.DEFAULTS).stream()
                    .map(error -> Map.entry(error, answer.system())))
        .min(Map.Entry.comparingByKey(SizeError.TELLING))
        .map(Map.Entry::getValue);
  }

  @Override
  public Result run(Arguments arguments, Options options, Progress progress) {
    return run(arguments, arguments.get(PastedText.ERROR).map(PastedText::read), options, progress);
  }

  /** The same, with an error that lies in no file. */
  public Result run(
      Arguments arguments, Optional<PastedText> pasted, Options options, Progress progress) {
    Optional<Query.ForSystem> named =
        arguments
            .get(system)
            .flatMap(
                wanted ->
                    answers.stream().filter(answer -> answer.system().equals(wanted)).findFirst());
    if (pasted.isPresent()) {
      if (arguments.has(DESIGN)) {
        throw new InputException(
            "An error comes from the real system, so it goes with no --design.");
      }
      return explain(pasted.get(), named, arguments, options);
    }
    List<Query.ForSystem> able =
        answers.stream()
            .filter(
                answer ->
                    foreignOption(answer, arguments).isEmpty() && knowsChoices(answer, arguments))
            .toList();
    Query.ForSystem chosen = named.orElse(able.size() == 1 ? able.get(0) : answers.get(0));
    checkOptions(chosen, arguments);
    Optional<Design> design = arguments.get(DESIGN);
    return design.isEmpty()
        ? chosen.run(arguments, options.forSystem(chosen.system()), progress)
        : under(design.get(), chosen, arguments, options.forSystem(chosen.system()), progress);
  }

  private static Result under(
      Design design, Query.ForSystem chosen, Arguments given, Options options, Progress progress) {
    Parameter<Long> limit = Parameter.size("limit", "").orOff(Limit.OFF);
    List<Parameter<?>> known =
        Stream.of(List.<Parameter<?>>of(limit), chosen.designSettings(), chosen.parameters())
            .flatMap(List::stream)
            .filter(one -> !one.label().contains("FILE"))
            .toList();
    Arguments arguments = given;
    for (String assignment : design.assignments()) {
      String[] sides = assignment.split("=", 2);
      String name = sides[0].strip();
      Parameter<?> setting =
          known.stream()
              .filter(one -> one.name().equals(name))
              .findFirst()
              .orElseThrow(
                  () ->
                      new InputException(
                          chosen.name()
                              + " has no setting '"
                              + name
                              + "' for "
                              + chosen.system()
                              + ". It has "
                              + known.stream()
                                  .map(Parameter::name)
                                  .distinct()
                                  .collect(joining(", "))
                              + "."));
      if (sides.length < 2 || arguments.has(setting)) {
        throw new InputException("Give " + name + " once, with one value.");
      }
      if (!sides[1].strip().equalsIgnoreCase(Design.UNCHANGED)) {
        setting.parse(sides[1]);
        arguments = arguments.with(name, sides[1].strip());
      }
    }
    Result answer =
        chosen.run(
            arguments,
            arguments
                .get(limit)
                .map(bytes -> options.withLimit(OptionalLong.of(bytes)))
                .orElse(options),
            progress);
    return Result.builder()
        .addAll(answer)
        .say("This is under the design '" + design.text() + "'.")
        .build();
  }

  private Result explain(
      PastedText pasted, Optional<Query.ForSystem> named, Arguments arguments, Options options) {
    record Reading(Query.ForSystem answer, SizeError error) {}
    List<Reading> readings = new ArrayList<>();
    for (Query.ForSystem answer : answers) {
      List<SizeError> errors =
          answer.errorsIn(pasted, arguments, options.forSystem(answer.system()));
      if (!errors.isEmpty()) {
        readings.add(new Reading(answer, SizeError.mostTelling(errors)));
      }
    }
    if (readings.isEmpty()) {
      throw new InputException(
          pasted.name()
              + " holds no size error that Batchscope knows. Looked for those of "
              + answers.stream().map(Query.ForSystem::system).collect(joining(", "))
              + ", which docs/rejections.md lists. Paste the whole message, with its causes.");
    }
    Reading best =
        readings.stream()
            .filter(reading -> named.isEmpty() || named.get().equals(reading.answer()))
            .min(Comparator.comparing(Reading::error, SizeError.TELLING))
            .orElseThrow(
                () ->
                    new InputException(
                        pasted.name()
                            + " holds a size error of "
                            + readings.get(0).answer().system()
                            + ". Leave --system out."));
    checkOptions(best.answer(), arguments);
    return Result.builder()
        .section("system", new Value.Text(best.answer().system()))
        .addAll(
            best.answer()
                .explain(
                    best.error(), pasted, arguments, options.forSystem(best.answer().system())))
        .build();
  }

  private void checkOptions(Query.ForSystem chosen, Arguments arguments) {
    foreignOption(chosen, arguments)
        .ifPresent(
            name -> {
              throw new InputException(
                  "--"
                      + name
                      + " needs --system "
                      + answers.stream()
                          .filter(answer -> takes(answer, name))
                          .map(Query.ForSystem::system)
                          .collect(joining(" or "))
                      + (arguments.get(PastedText.ERROR).isPresent()
                          ? ", but this is an error of " + chosen.system()
                          : "")
                      + ".");
            });
  }

  private Optional<String> foreignOption(Query query, Arguments arguments) {
    return arguments.texts().entrySet().stream()
        .filter(given -> !given.getValue().isEmpty())
        .map(Map.Entry::getKey)
        .filter(
            name ->
                !name.equals(system.name()) && !name.equals(DESIGN.name()) && !takes(query, name))
        .findFirst();
  }

  private static boolean takes(Query query, String name) {
    return query.parameters().stream().anyMatch(parameter -> parameter.name().equals(name));
  }

  private static boolean knowsChoices(Query query, Arguments arguments) {
    return query.parameters().stream()
        .filter(parameter -> !parameter.choices().isEmpty())
        .allMatch(
            parameter ->
                arguments.texts().getOrDefault(parameter.name(), List.of()).stream()
                    .allMatch(
                        text -> parameter.choices().stream().anyMatch(text::equalsIgnoreCase)));
  }
}
