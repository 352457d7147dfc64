package dev.batchscope.support;

import static java.util.stream.Collectors.toSet;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.batchscope.core.Progress;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Subject;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.Check;
import dev.batchscope.core.result.Finding;
import dev.batchscope.core.result.Result;
import dev.batchscope.core.rule.Measure;
import dev.batchscope.core.rule.Rule;
import dev.batchscope.core.rule.RuleRunner;
import dev.batchscope.core.service.Extensions;
import dev.batchscope.core.service.Failure;
import dev.batchscope.core.service.Options;
import dev.batchscope.core.service.SystemProfile;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * The base of every rule's test class, which has the rule's name and package. It runs that rule
 * alone, and asks for a case that raises it, one that passes, and one that cannot be checked.
 */
public abstract class RuleTest {
  private static final Pattern NUMBER = Pattern.compile("(?<![\\w.,-])\\d+(?:[.,:-]\\d+)*");

  protected abstract Result raised() throws Exception;

  protected abstract Result quiet() throws Exception;

  protected abstract Result notChecked() throws Exception;

  @Test
  void isRaised() throws Exception {
    assertTrue(outcomes(raised()).contains(Check.Outcome.RAISED));
  }

  @Test
  protected void isQuiet() throws Exception {
    Result result = quiet();
    assertEquals(
        Set.of(Check.Outcome.PASSED),
        outcomes(result),
        () -> summaries(result) + " " + result.notChecked());
  }

  @Test
  protected void isNotChecked() throws Exception {
    Result result = notChecked();
    assertTrue(
        outcomes(result).contains(Check.Outcome.NOT_CHECKED),
        () -> summaries(result) + " " + result.checks());
    assertFalse(result.notChecked().get(0).reason().isBlank());
  }

  protected final Rule<?> rule() {
    return Product.SERVICES.extensions().all(Rule.class).stream()
        .filter(rule -> getClass().getName().equals(rule.getClass().getName() + "Test"))
        .findFirst()
        .orElseThrow();
  }

  protected final Result check(Path... inputs) {
    return check(Options.DEFAULTS, inputs);
  }

  protected final Result checkWithLimit(long bytes, Path... inputs) {
    return check(Options.DEFAULTS.withLimit(OptionalLong.of(bytes)), inputs);
  }

  /** Runs the rule, and holds every finding against what all findings promise. */
  protected final Result check(Options options, Path... inputs) {
    var alone =
        new Extensions(
            Stream.concat(
                    Stream.of(rule()),
                    Product.SERVICES.extensions().all(SystemProfile.class).stream())
                .toList());
    try (Case opened =
        Product.SERVICES.open(List.of(inputs), Product.CACHE, options, new Progress())) {
      Result result = new RuleRunner(alone).analyze(opened, options, new Progress());
      result.findings().forEach(finding -> assertWellFormed(finding, result));
      return result;
    }
  }

  protected final Finding only(Path... inputs) {
    return only(check(inputs));
  }

  protected static Finding only(Result result) {
    assertEquals(1, result.findings().size(), () -> summaries(result) + " " + result.notChecked());
    return result.findings().get(0);
  }

  protected static long figure(Finding finding, String name) {
    assertFalse(finding.figures().get(name).isNil(), name);
    return finding.figures().get(name).number();
  }

  protected static Set<Check.Outcome> outcomes(Result result) {
    return result.checks().stream().map(Check::outcome).collect(toSet());
  }

  private static List<String> summaries(Result result) {
    return result.findings().stream().map(Finding::summary).toList();
  }

  private static void assertWellFormed(Finding finding, Result result) {
    assertNotEquals(Failure.CHECK_FAILED, finding.id(), finding.explanation());
    assertFalse(finding.explanation().isBlank() || finding.remedy().isBlank(), finding.summary());
    assertFalse(
        finding.subjects().contains(Subject.NONE),
        "A finding names what it is about: " + finding.summary());
    // Quoted names, releases and the names of files and partitions hold digits that are no figures.
    String prose =
        finding
            .summary()
            .replaceAll("(?<!\\w)'.*?'(?!\\w)|\\b\\d+\\.\\d+\\.\\d+\\b|\\S*[/_]\\S*", "");
    Set<String> known =
        Stream.of(
                finding.figures().values().stream().flatMap(RuleTest::spellings),
                finding.subjects().stream().map(Subject::describe),
                result.checks().stream().map(Check::target))
            .flatMap(texts -> texts)
            .flatMap(RuleTest::numbersIn)
            .collect(toSet());
    assertEquals(
        List.of(),
        numbersIn(prose).filter(number -> !known.contains(number)).toList(),
        "Numbers that are no figures: " + finding.summary());
  }

  private static Stream<String> spellings(Value figure) {
    if (figure instanceof Value.Whole
        || figure instanceof Value.Decimal
        || figure instanceof Value.Key) {
      Number value =
          figure instanceof Value.Decimal decimal
              ? (Number) decimal.value()
              : (Number) figure.number();
      return Stream.of(Measure.values()).map(measure -> measure.write(value));
    }
    return Stream.concat(
        Stream.of(figure.text()), figure.values().stream().flatMap(RuleTest::spellings));
  }

  private static Stream<String> numbersIn(String text) {
    return NUMBER.matcher(text).results().map(MatchResult::group);
  }
}
