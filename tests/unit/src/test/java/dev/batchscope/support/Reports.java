package dev.batchscope.support;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** Picks things out of the JSON that commands print. */
public final class Reports {
  private Reports() {}

  public static Stream<JsonNode> items(JsonNode list) {
    return StreamSupport.stream(list.spliterator(), false);
  }

  public static List<JsonNode> findings(JsonNode report, String id) {
    return items(report.get("findings"))
        .filter(finding -> finding.get("id").asText().equals(id))
        .toList();
  }

  public static JsonNode onlyFinding(JsonNode report, String id) {
    assertEquals(
        1,
        findings(report, id).size(),
        () ->
            id
                + " in "
                + report.get("findings").findValuesAsText("summary")
                + report.get("notChecked"));
    return findings(report, id).get(0);
  }

  /** The ids of the findings that are more than information. */
  public static List<String> alarms(JsonNode report) {
    return items(report.get("findings"))
        .filter(finding -> !finding.get("severity").asText().equals("info"))
        .map(finding -> finding.get("id").asText())
        .toList();
  }

  /** The first item whose field has this text or number. */
  public static JsonNode where(JsonNode list, String field, Object value) {
    return items(list)
        .filter(item -> item.path(field).asText().equals(value.toString()))
        .findFirst()
        .orElseThrow(() -> new AssertionError("No " + field + " = " + value + " in " + list));
  }

  public static List<Long> numbers(JsonNode list) {
    return items(list).map(JsonNode::asLong).toList();
  }

  public static void assertMentions(Object text, String... parts) {
    for (String part : parts) {
      assertTrue(text.toString().contains(part), () -> "'" + part + "' is not in: " + text);
    }
  }

  public static long sum(JsonNode rows, String field) {
    return items(rows).mapToLong(row -> row.get(field).asLong()).sum();
  }
}
