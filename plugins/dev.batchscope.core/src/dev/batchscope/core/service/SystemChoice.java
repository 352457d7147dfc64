package dev.batchscope.core.service;

import static java.util.stream.Collectors.joining;

import dev.batchscope.core.InputException;
import dev.batchscope.core.Progress;
import dev.batchscope.core.result.Result;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One command for a question that several systems answer, each with its own parameters. */
final class SystemChoice implements Query.Standalone {
  private final List<Query.ForSystem> answers;
  private final Parameter<String> system;

  private SystemChoice(List<Query.ForSystem> answers) {
    this.answers = answers;
    system =
        Parameter.choice(
            "system",
            "Whose rules apply. Default: " + answers.get(0).system() + ".",
            answers.stream().map(Query.ForSystem::system).toList());
  }

  /** The queries by name, with those that share one joined. */
  static List<Query> join(List<Query> queries) {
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
                .forEach(parameter -> byName.putIfAbsent(parameter.name(), parameter)));
    return List.copyOf(byName.values());
  }

  @Override
  public Result run(Arguments arguments, Options options, Progress progress) {
    String wanted = arguments.get(system).orElse(answers.get(0).system());
    Query.ForSystem chosen =
        answers.stream().filter(answer -> answer.system().equals(wanted)).findFirst().orElseThrow();
    arguments
        .texts()
        .forEach(
            (name, values) -> {
              if (!values.isEmpty() && !name.equals(system.name()) && !takes(chosen, name)) {
                throw new InputException(
                    "--"
                        + name
                        + " needs --system "
                        + answers.stream()
                            .filter(answer -> takes(answer, name))
                            .map(Query.ForSystem::system)
                            .collect(joining(" or "))
                        + ".");
              }
            });
    return chosen.run(arguments, options, progress);
  }

  private static boolean takes(Query query, String name) {
    return query.parameters().stream().anyMatch(parameter -> parameter.name().equals(name));
  }
}
