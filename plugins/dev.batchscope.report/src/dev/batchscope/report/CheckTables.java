package dev.batchscope.report;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toMap;

import dev.batchscope.core.Words;
import dev.batchscope.core.result.Check;
import dev.batchscope.core.result.Result;
import dev.batchscope.core.result.Table;
import dev.batchscope.core.result.TableOf;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What became of a result's checks, as tables. */
public final class CheckTables {
  private static final int MAX_NAMED = 10;

  private CheckTables() {}

  private record Group(String id, Check.Outcome outcome) {}

  /** Those that have rows. */
  public static List<Table> of(Result result) {
    return Stream.of(notChecked(result), outcomes(result))
        .filter(table -> !table.rows().isEmpty())
        .toList();
  }

  static Table notChecked(Result result) {
    return new TableOf<Result.NotChecked>("notChecked", "Not checked")
        .text("id", "Check", Result.NotChecked::id)
        .text("reason", "Reason", Result.NotChecked::reason)
        .of(result.notChecked());
  }

  private static Table outcomes(Result result) {
    Map<Group, List<String>> targets =
        result.checks().stream()
            .collect(
                groupingBy(
                    check -> new Group(check.id(), check.outcome()),
                    LinkedHashMap::new,
                    mapping(Check::target, Collectors.toList())));
    return new TableOf<Map.Entry<Group, List<String>>>("checks", "Checks")
        .text("id", "Check", group -> group.getKey().id())
        .text("result", "Result", group -> group.getKey().outcome().label())
        .text(
            "targets",
            "On",
            group ->
                Words.listed(
                    group.getValue().stream().filter(name -> !name.isEmpty()).toList(), MAX_NAMED))
        .of(List.copyOf(targets.entrySet()));
  }

  /** How many ids passed on every one of their targets. */
  public static long passedIds(Result result) {
    return result.checks().stream()
        .collect(
            toMap(Check::id, check -> check.outcome() == Check.Outcome.PASSED, Boolean::logicalAnd))
        .values()
        .stream()
        .filter(passed -> passed)
        .count();
  }
}
