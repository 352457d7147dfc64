package dev.batchscope.report.text;

import static java.util.stream.Collectors.joining;

import dev.batchscope.core.Words;
import dev.batchscope.core.result.Result;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** What to ask a customer for, so that the checks which could not be made can be. */
public final class CustomerRequest {
  private static final Pattern ASKING = Pattern.compile("Ask for (.+?)\\.(?= [A-Z]|$)");

  private CustomerRequest() {}

  /** Each thing once, in the fullest words that a check has for it. */
  public static List<String> items(Result result) {
    List<String> all =
        result.notChecked().stream()
            .flatMap(gap -> ASKING.matcher(gap.reason()).results())
            .map(asked -> Words.printable(CustomerText.of(asked.group(1))))
            .distinct()
            .toList();
    return all.stream()
        .filter(item -> all.stream().noneMatch(other -> other.startsWith(item + ",")))
        .toList();
  }

  /** A message to paste into a ticket. It is empty when nothing that a customer has would help. */
  public static Optional<String> of(Result result) {
    return Optional.of(items(result))
        .filter(items -> !items.isEmpty())
        .map(
            items ->
                "To finish our checks, could you please send us the following?\n\n"
                    + items.stream().map(item -> "- " + item + "\n").collect(joining()));
  }
}
