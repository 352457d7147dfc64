package dev.batchscope.support;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.batchscope.core.Words;
import dev.batchscope.core.model.Level;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/** A synthetic application log, which can be written in every layout and behind every collector. */
public final class AppLog {
  public static final long START = Instant.parse("2026-03-03T09:00:00Z").toEpochMilli();
  public static final String SYSTEM = "io.camunda.zeebe.broker.system";

  private final List<Line> lines = new ArrayList<>();
  private final int node;

  public record Line(
      long time, Level level, int partition, String logger, String message, String trace) {}

  /** How the broker itself writes an entry. */
  public enum Layout {
    ONE_LINE,
    TWO_LINES,
    SCHEDULER,
    MDC,
    JOINED,
    COLOURED,
    ISO,
    STACKDRIVER,
    STACKDRIVER_LABELS
  }

  /** What is put around the broker's lines. Those from TIMESTAMPS on have a time of their own. */
  public enum Collector {
    NONE,
    CRLF,
    POD_PREFIX,
    COMPOSE,
    STERN,
    SYSLOG,
    TIMESTAMPS,
    PREFIX_AND_TIMESTAMPS,
    RUNTIME,
    RUNTIME_IN_PARTS,
    DOCKER,
    GCP,
    GCP_NEWEST_FIRST
  }

  public AppLog(int node) {
    this.node = node;
  }

  /** What a broker says while it starts, its passing ill health included. */
  public static AppLog healthy(int node) {
    return new AppLog(node).start(0);
  }

  public AppLog start(long second) {
    return add(second, Level.INFO, 0, SYSTEM, "Starting broker " + node + " version 8.5.4", "")
        .add(
            second + 1,
            Level.WARN,
            0,
            SYSTEM,
            "Partition-1 failed, marking it as unhealthy: Partition-1{status=UNHEALTHY, issue='Services not installed'}",
            "")
        .add(second + 2, Level.INFO, 1, SYSTEM, "Transition to LEADER on term 4 completed", "")
        .add(second + 2, Level.INFO, 0, SYSTEM, "Partition-1 recovered, marking it as healthy", "");
  }

  public AppLog add(
      long second, Level level, int partition, String logger, String message, String trace) {
    return add(new Line(START + 1000 * second, level, partition, logger, message, trace));
  }

  public AppLog add(Line line) {
    lines.add(line);
    return this;
  }

  public AppLog add(long second, Level level, int partition, String message) {
    return add(second, level, partition, SYSTEM, message, "");
  }

  /** One failure every ten seconds. */
  public AppLog exportFails(long second, int times, String cause) {
    IntStream.range(0, times)
        .forEach(
            number ->
                add(
                    second + 10L * number,
                    Level.WARN,
                    1,
                    "io.camunda.zeebe.broker.exporter.search",
                    "Error on exporting record with key 2251799813685300",
                    trace(
                        "io.camunda.zeebe.exporter.ElasticsearchExporterException: Failed to flush bulk",
                        cause)));
    return this;
  }

  public AppLog diskFills(long second) {
    return add(
            second,
            Level.WARN,
            0,
            "Out of disk space. Current available 1048576 bytes. Minimum needed 3221225472 bytes.")
        .add(
            second,
            Level.WARN,
            1,
            "Disk space usage is above threshold. Pausing stream processor.");
  }

  public AppLog diskEmpties(long second) {
    return add(
            second, Level.INFO, 0, "Disk space available again. Current available 9663676416 bytes")
        .add(
            second,
            Level.INFO,
            1,
            "Disk space usage is below threshold. Resuming stream processor.");
  }

  /** The text of the engine's overflow, with some of the customer's words in it. */
  public static Line overflow(long time, String quoted, long entry, long records, long batch) {
    String sizes =
        "Can't append entry: 'RecordBatchEntry[recordMetadata=RecordMetadata{recordType=EVENT, valueType=DEPLOYMENT, intent=CREATED}, key=1]' with size: "
            + entry
            + " this would exceed the maximum batch size. [ currentBatchEntryCount: "
            + records
            + ", currentBatchSize: "
            + batch
            + "]";
    return new Line(
        time,
        Level.ERROR,
        1,
        "io.camunda.zeebe.broker.process",
        "Expected to process record 'TypedRecordImpl{metadata=RecordMetadata{recordType=COMMAND, valueType=DEPLOYMENT, intent=CREATE}, value="
            + quoted
            + "}' without errors, but exception occurred with message '"
            + sizes
            + "'.",
        trace(
            "io.camunda.zeebe.stream.api.records.ExceededBatchRecordSizeException: " + sizes, ""));
  }

  public static String trace(String exception, String cause) {
    String frames =
        IntStream.range(0, 20)
            .mapToObj(
                number -> "\n\tat org.example.Step.run(Step.java:" + number + ") ~[step.jar:1]")
            .collect(joining());
    return exception
        + frames
        + (cause.isEmpty() ? "" : "\nCaused by: " + cause + "\n\t... 20 more");
  }

  public List<Line> lines() {
    return lines;
  }

  public Path file() {
    return Samples.file(
        "camunda-zeebe-" + node + ".log", text(Layout.SCHEDULER, Collector.NONE, 0));
  }

  /** {@code hoursAhead} is the zone of the broker's own clock. */
  public String text(Layout layout, Collector collector, int hoursAhead) {
    List<String> wrapped = new ArrayList<>();
    for (Line line : lines) {
      List<String> own = written(line, layout, hoursAhead).lines().toList();
      IntStream.range(0, own.size())
          .forEach(
              at ->
                  wrapped.add(
                      wrap(
                          own.get(at),
                          Instant.ofEpochMilli(line.time()).plusNanos(1000L + at).toString(),
                          collector)));
    }
    if (collector == Collector.GCP_NEWEST_FIRST) {
      Collections.reverse(wrapped);
      return Product.parse(wrapped.toString()).toPrettyString();
    }
    return wrapped.stream()
        .map(line -> line + (collector == Collector.CRLF ? "\r\n" : "\n"))
        .collect(joining());
  }

  private String written(Line line, Layout layout, int hoursAhead) {
    String time = Words.time(line.time() + 3_600_000L * hoursAhead);
    String broker = "Broker-" + node;
    String actor =
        line.partition() > 0 ? "StreamProcessor-" + line.partition() : "HealthCheckService";
    String level = StringUtils.rightPad(line.level().name(), 5);
    String rest =
        line.logger()
            + " - "
            + line.message()
            + (line.trace().isEmpty() ? "" : "\n" + line.trace());
    String old = " [" + broker + "-" + actor + "] [" + broker + "-zb-actors-7] ";
    String context = "{actor-name=" + actor + ", actor-scheduler=" + broker + "}";
    return switch (layout) {
      case ONE_LINE -> time + old + level + " " + rest;
      case TWO_LINES -> time + old + level + "\n      " + rest;
      case SCHEDULER ->
          time + " [" + broker + "] [zb-actors-7] [" + actor + "] " + level + "\n      " + rest;
      case MDC -> "[" + time + "] [zb-actors-7] [" + context + "] " + level + "\n\t" + rest;
      case JOINED -> "[" + time + "] [zb-actors-7] [" + context + "] " + level + " " + rest;
      case COLOURED -> time + old + "\u001b[1;31m" + level + "\u001b[m " + rest;
      case ISO ->
          Instant.ofEpochMilli(line.time())
                  .atOffset(ZoneOffset.ofHours(hoursAhead))
                  .format(DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSXXX", Locale.ROOT))
              + old
              + level
              + " "
              + rest;
      case STACKDRIVER, STACKDRIVER_LABELS -> json(line, layout, actor);
    };
  }

  private String json(Line line, Layout layout, String actor) {
    ObjectNode entry =
        JsonNodeFactory.instance
            .objectNode()
            .put("severity", line.level() == Level.WARN ? "WARNING" : line.level().name())
            .put("message", line.message())
            .put("timestampSeconds", line.time() / 1000)
            .put("timestampNanos", line.time() % 1000 * 1_000_000);
    entry.putObject("serviceContext").put("service", "zeebe").put("version", "9.9.9");
    ObjectNode context =
        entry
            .putObject(layout == Layout.STACKDRIVER ? "context" : "logging.googleapis.com/labels")
            .put("actor-name", actor)
            .put("actor-scheduler", "Broker-" + node);
    (layout == Layout.STACKDRIVER ? context : entry).put("loggerName", line.logger());
    return (line.trace().isEmpty() ? entry : entry.put("exception", line.trace())).toString();
  }

  private String wrap(String line, String time, Collector collector) {
    String pod = "camunda-zeebe-" + node;
    int half = line.offsetByCodePoints(0, line.codePointCount(0, line.length()) / 2);
    return switch (collector) {
      case NONE, CRLF -> line;
      case POD_PREFIX -> "[pod/" + pod + "/zeebe] " + line;
      case COMPOSE -> "\u001b[36mzeebe-1   |\u001b[0m " + line;
      case STERN -> pod + " zeebe " + line;
      case SYSLOG -> "Mar  3 09:00:00 host7 broker[41]: " + line;
      case TIMESTAMPS -> time + " " + line;
      case PREFIX_AND_TIMESTAMPS -> "[pod/" + pod + "/zeebe] " + time + " " + line;
      case RUNTIME -> time + " stdout F " + line;
      case RUNTIME_IN_PARTS ->
          time
              + " stdout P "
              + line.substring(0, half)
              + "\n"
              + time
              + " stdout F "
              + line.substring(half);
      case DOCKER ->
          JsonNodeFactory.instance
              .objectNode()
              .put("log", line + "\n")
              .put("stream", "stdout")
              .put("time", time)
              .toString();
      case GCP, GCP_NEWEST_FIRST ->
          "{"
              + (line.startsWith("{")
                  ? "\"jsonPayload\":" + line
                  : "\"textPayload\":" + new TextNode(line))
              + ",\"severity\":\"INFO\",\"timestamp\":\""
              + time
              + "\",\"resource\":{\"labels\":{\"pod_name\":\""
              + pod
              + "\"}}}";
    };
  }
}
