package dev.batchscope.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.batchscope.core.InputException;
import dev.batchscope.core.Words;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Locale;
import java.util.Set;

/** What a user has typed: whether it may run, and where in it an error lies. */
record QueryText(String sql) {
  private static final int MAX_CHARACTERS = 1 << 20;
  private static final int SHOWN_CHARACTERS = 60;
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final String ONLY_READS =
      "A query only reads: it is one SELECT on the case's tables, and opens no file.";

  /** The others read files, change settings, or run a text that could. */
  private static final Set<String> HARMLESS_FUNCTIONS =
      Set.of(
          "range",
          "generate_series",
          "unnest",
          "repeat",
          "json_each",
          "json_tree",
          "duckdb_columns",
          "duckdb_functions",
          "duckdb_keywords",
          "duckdb_settings",
          "duckdb_views");

  static QueryText of(String sql) {
    if (sql.length() > MAX_CHARACTERS || sql.indexOf(0) >= 0) {
      throw new InputException(
          "A query has at most "
              + Words.count(MAX_CHARACTERS, "character")
              + ", and no zero byte.");
    }
    return new QueryText(sql);
  }

  /** It only parses. Even preparing a text would run all its statements but the last. */
  void refuseUnlessItOnlyReads(Connection connection) throws SQLException {
    JsonNode parsed;
    try (PreparedStatement parse =
        connection.prepareStatement("SELECT json_serialize_sql(?::VARCHAR)::VARCHAR")) {
      parse.setString(1, sql);
      try (ResultSet tree = parse.executeQuery()) {
        tree.next();
        parsed = JSON.readTree(tree.getString(1));
      }
    } catch (JsonProcessingException tooDeep) {
      throw new InputException("The query is nested too deeply.");
    }
    if (parsed.path("error").asBoolean()) {
      throw parsed.path("error_type").asText().equals("parser")
          ? at(
              parsed.path("error_message").asText(),
              sql.offsetByCodePoints(
                  0,
                  Math.min(
                      Math.max(0, parsed.path("position").asInt()),
                      sql.codePointCount(0, sql.length()))))
          : new InputException(
              ONLY_READS
                  + (sql.toUpperCase(Locale.ROOT).contains("PIVOT")
                      ? " A PIVOT must list its values with IN."
                      : ""));
    }
    if (parsed.path("statements").size() != 1) {
      throw new InputException(
          parsed.path("statements").isEmpty()
              ? "The query is empty."
              : ONLY_READS + " This text has a second statement.");
    }
    refuseOtherFunctions(parsed);
  }

  private void refuseOtherFunctions(JsonNode node) {
    String function = node.at("/function/function_name").asText();
    if (node.path("type").asText().equals("TABLE_FUNCTION")
        && !HARMLESS_FUNCTIONS.contains(function.toLowerCase(Locale.ROOT))) {
      throw atByte(
          "The table function " + function + " is not allowed. " + ONLY_READS,
          node.path("query_location").asInt());
    }
    node.forEach(this::refuseOtherFunctions);
  }

  InputException explain(SQLException failure) {
    String message = String.valueOf(failure.getMessage());
    try {
      JsonNode error = JSON.readTree(message.substring(Math.max(0, message.indexOf('{'))));
      String type = error.path("exception_type").asText();
      String text =
          type
              + " error: "
              + error.path("exception_message").asText(message)
              + (type.equals("Permission") ? ". " + ONLY_READS : "");
      return error.has("position")
          ? atByte(text, error.path("position").asInt())
          : new InputException(text);
    } catch (JsonProcessingException plain) {
      return new InputException(message);
    }
  }

  /** A place beyond the text lies in one of our views. */
  private InputException atByte(String message, int offset) {
    byte[] bytes = sql.getBytes(UTF_8);
    return offset < 0 || offset > bytes.length
        ? new InputException(message)
        : at(message, new String(bytes, 0, offset, UTF_8).length());
  }

  private InputException at(String message, int index) {
    String before = sql.substring(0, Math.min(index, sql.length()));
    String rest = sql.substring(before.length()).lines().findFirst().orElse("").strip();
    return new InputException(
        message
            + "\nThat is in line "
            + (before.chars().filter(c -> c == '\n').count() + 1)
            + ", column "
            + (before.length() - before.lastIndexOf('\n'))
            + (rest.isEmpty()
                ? ", at its end."
                : ", at: " + Words.shortened(rest, SHOWN_CHARACTERS)));
  }
}
