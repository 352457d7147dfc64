package dev.batchscope.zeebe.read.config;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.batchscope.zeebe.config.PodState;
import dev.batchscope.zeebe.config.Statement;
import dev.batchscope.zeebe.release.Program;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * All that is kept of one file of configuration.
 *
 * @param programs those that it configures. It is empty for a file that has nothing to do with
 *     Zeebe.
 * @param variables the environment's values, for placeholders
 * @param chart the version of the Helm chart, or nothing
 */
record Extract(
    List<Statement> statements,
    Set<Program> programs,
    Map<String, String> variables,
    List<PodState> pods,
    String chart) {
  private static final ObjectMapper JSON =
      new ObjectMapper()
          .setVisibility(PropertyAccessor.IS_GETTER, JsonAutoDetect.Visibility.NONE)
          .setVisibility(PropertyAccessor.FIELD, JsonAutoDetect.Visibility.ANY);

  boolean isOfZeebe() {
    return !programs.isEmpty() || !statements.isEmpty() || !chart.isEmpty();
  }

  /** Without the variables that no known setting refers to. */
  Extract keeping(Set<String> referred) {
    Map<String, String> kept = new TreeMap<>(variables);
    kept.keySet().retainAll(referred);
    return new Extract(statements, programs, kept, pods, chart);
  }

  /**
   * Another file may later refer to a further variable, and must not fall back on its default. A
   * size is no secret.
   */
  Extract forCache(Set<String> referred) {
    Map<String, String> kept = new TreeMap<>(variables);
    kept.replaceAll(
        (name, value) ->
            referred.contains(name) || value.matches("\\d{1,15} ?[KMG]B") ? value : "${notKept}");
    return new Extract(statements, programs, kept, pods, chart);
  }

  String encoded() throws IOException {
    return JSON.writeValueAsString(this);
  }

  static Extract decode(String text) throws IOException {
    return JSON.readValue(text, Extract.class);
  }
}
