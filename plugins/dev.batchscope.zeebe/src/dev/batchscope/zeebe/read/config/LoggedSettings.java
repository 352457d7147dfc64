package dev.batchscope.zeebe.read.config;

import dev.batchscope.core.Progress;
import dev.batchscope.core.model.Lines;
import dev.batchscope.zeebe.config.Form;
import dev.batchscope.zeebe.config.Statement;
import dev.batchscope.zeebe.read.lines.ApplicationLog;
import dev.batchscope.zeebe.release.BrokerMessage;
import dev.batchscope.zeebe.release.KnownSetting;
import dev.batchscope.zeebe.release.Program;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.LongFunction;
import org.apache.commons.lang3.StringUtils;

/**
 * The settings that application logs state. Only a node's latest start counts, since an earlier one
 * is out of date.
 */
final class LoggedSettings {
  private static final String DUMP = " with configuration ";

  private record Place(ApplicationLog log, long row, long time, long line, String node) {}

  private LoggedSettings() {}

  /** By the names of the logs. */
  static Map<String, List<Extract>> in(List<ApplicationLog> logs, Progress progress) {
    Map<String, List<Extract>> found = new LinkedHashMap<>();
    Map<String, Place> starts = latest(logs, BrokerMessage.STARTED, progress);
    for (Place start : starts.values()) {
      String text = start.log().unmaskedText(start.row());
      if (text.contains(DUMP + "{")) {
        var file = new ConfigurationFile("", start.node());
        new ReportedSettings(file, start.node())
            .startUp(
                file.trees.startOfJson(StringUtils.substringAfter(text, DUMP)),
                text.startsWith("Starting broker"));
        found
            .computeIfAbsent(start.log().name(), unused -> new ArrayList<>())
            .add(at(start, file.extract()));
      }
    }
    latest(logs, BrokerMessage.BATCH_RETRIED, progress)
        .forEach(
            (node, retry) -> {
              long most = retry.log().knownEntries().apply(retry.row()).numbers().get(1);
              if (most > 0 && retry.time() >= starts.getOrDefault(node, retry).time()) {
                var file = new ConfigurationFile("", node);
                file.section(Program.BROKER, node)
                    .put(
                        KnownSetting.MAX_COMMANDS.oldestKey(),
                        Long.toString(most),
                        Form.EFFECTIVE,
                        0);
                // One setting does not show how the broker is configured.
                found
                    .computeIfAbsent(retry.log().name(), unused -> new ArrayList<>())
                    .add(
                        new Extract(
                            at(retry, file.extract()).statements(),
                            Set.of(),
                            Map.of(),
                            List.of(),
                            ""));
              }
            });
    return found;
  }

  private static Extract at(Place place, Extract extract) {
    return new Extract(
        extract.statements().stream()
            .map(
                one ->
                    new Statement(
                        one.key(),
                        one.text(),
                        one.form(),
                        one.program(),
                        place.node(),
                        "",
                        "",
                        place.line()))
            .toList(),
        extract.programs(),
        Map.of(),
        List.of(),
        "");
  }

  private static Map<String, Place> latest(
      List<ApplicationLog> logs, BrokerMessage message, Progress progress) {
    Map<String, Place> byNode = new TreeMap<>();
    for (ApplicationLog log : logs) {
      Lines lines = log.lines();
      LongFunction<String> nodes = log.nodes();
      lines
          .events(message.meaning()::equals, progress)
          .forEach(
              row ->
                  byNode.merge(
                      nodes.apply(row),
                      new Place(log, row, lines.time(row), lines.line(row), nodes.apply(row)),
                      (earlier, later) -> later.time() >= earlier.time() ? later : earlier));
    }
    return byNode;
  }
}
