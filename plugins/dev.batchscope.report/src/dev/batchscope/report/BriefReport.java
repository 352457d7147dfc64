package dev.batchscope.report;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;

import dev.batchscope.core.Words;
import dev.batchscope.core.result.Finding;
import dev.batchscope.core.result.Result;
import dev.batchscope.core.result.Severity;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * An analysis on two screens of a terminal: the headline, the findings, and what was not checked.
 * The first warnings and errors come with their advice, and so do as many others as there is room
 * for.
 */
public final class BriefReport {
  private static final int MAX_LINES = 90;
  private static final int ALWAYS_ADVISED = 3;
  private static final int MAX_GAPS = 6;
  private static final int MAX_NAMED = 6;

  /** The blank line and the sentence that sum up the findings for which there is no room. */
  private static final int LINES_OF_REST = 4;

  private BriefReport() {}

  /** {@code whereMore} is the sentence that says how to get the rest. */
  public static String of(Result result, String whereMore) {
    var start = new TextLines().wrapped("", String.join(" ", result.headline()));
    TextLines end =
        gapsOf(result)
            .blank()
            .wrapped(
                "", Words.count(CheckTables.passedIds(result), "check") + " passed. " + whereMore);
    return start.add(findingsOf(result, MAX_LINES - start.size() - end.size())).add(end).text();
  }

  private static TextLines findingsOf(Result result, int maxLines) {
    List<FindingLines> all = FindingLines.of(result);
    if (all.stream().anyMatch(one -> one.finding().proof().isSettled())) {
      // Proofs were asked for, so none gives way for lack of room.
      var proven = new TextLines();
      all.forEach(
          one ->
              proven.add(
                  isProblem(one.finding()) || one.finding().fix().isPresent()
                      ? one.withAdvice()
                      : one.summary()));
      return proven;
    }
    List<TextLines> shown = new ArrayList<>();
    int room = maxLines - LINES_OF_REST;
    for (FindingLines one : all) {
      boolean leads = shown.size() < ALWAYS_ADVISED;
      TextLines lines = leads && isProblem(one.finding()) ? one.withAdvice() : one.summary();
      if (!leads && lines.size() > room) {
        break;
      }
      room -= lines.size();
      shown.add(lines);
    }
    for (int place = 0; place < shown.size() && shown.size() == all.size(); place++) {
      if (isProblem(all.get(place).finding())) {
        TextLines advised = all.get(place).withAdvice();
        room -= advised.size() - shown.get(place).size();
        shown.set(place, room < 0 ? shown.get(place) : advised);
      }
    }
    var lines = new TextLines();
    shown.forEach(lines::add);
    List<Finding> rest = all.stream().skip(shown.size()).map(FindingLines::finding).toList();
    if (all.isEmpty()) {
      lines.blank().wrapped("", "The checks that could be made found nothing.");
    } else if (!rest.isEmpty()) {
      lines
          .blank()
          .wrapped(
              "",
              "There is no room for "
                  + Words.count(rest.size(), "more finding")
                  + " ("
                  + bySeverity(rest)
                  + "): "
                  + Words.listed(rest.stream().map(Finding::id).distinct().toList(), MAX_NAMED)
                  + ".");
    }
    return lines;
  }

  private static boolean isProblem(Finding finding) {
    return finding.severity() != Severity.INFO;
  }

  private static String bySeverity(List<Finding> findings) {
    return findings.stream()
        .collect(
            groupingBy(
                Finding::severity,
                () -> new TreeMap<Severity, Long>(Comparator.reverseOrder()),
                counting()))
        .entrySet()
        .stream()
        .map(one -> Words.count(one.getValue(), one.getKey().label()))
        .collect(joining(", "));
  }

  /**
   * Checks that lack the same thing are named together, since the customer is asked for it once.
   */
  private static TextLines gapsOf(Result result) {
    Map<String, List<String>> byReason =
        result.notChecked().stream()
            .collect(
                groupingBy(
                    Result.NotChecked::reason,
                    LinkedHashMap::new,
                    mapping(Result.NotChecked::id, Collectors.toList())));
    var lines = new TextLines();
    if (!byReason.isEmpty()) {
      lines.blank().wrapped("", "Not checked");
    }
    byReason.entrySet().stream()
        .limit(MAX_GAPS)
        .forEach(
            gap ->
                lines.wrapped(
                    "  - ", gap.getKey() + " (" + Words.listed(gap.getValue(), MAX_NAMED) + ")"));
    if (byReason.size() > MAX_GAPS) {
      lines.wrapped(
          "  - ",
          "Further checks lack other things, for "
              + Words.count(byReason.size() - MAX_GAPS, "more reason")
              + ".");
    }
    return lines;
  }
}
