package dev.batchscope.zeebe.read.text;

import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.batchscope.core.model.Level;
import java.io.IOException;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/**
 * The members that matter in one object of a JSON log, by their names in any of the layouts and
 * collectors.
 */
final class JsonLine {
  private static final JsonFactory JSON = new JsonFactory();

  /** What a member tells. */
  private enum Part {
    LEVEL,
    MESSAGE,
    PRINTED,
    CHANNEL,
    TIME,
    SECONDS,
    NANOS,
    TRACE,
    LOGGER,
    THREAD,
    ACTOR,
    SCHEDULER,
    PARTITION,
    POD
  }

  private static final Map<String, Part> PARTS =
      Map.ofEntries(
              Map.entry(Part.LEVEL, "severity level log.level"),
              Map.entry(Part.MESSAGE, "message"),
              Map.entry(Part.PRINTED, "textPayload log"),
              Map.entry(Part.CHANNEL, "stream"),
              Map.entry(Part.TIME, "timestamp @timestamp time timeMillis"),
              Map.entry(Part.SECONDS, "timestampSeconds epochSecond"),
              Map.entry(Part.NANOS, "timestampNanos nanoOfSecond"),
              Map.entry(Part.TRACE, "exception stack_trace error.stack_trace"),
              Map.entry(Part.LOGGER, "loggerName logger logger_name log.logger"),
              Map.entry(Part.THREAD, "threadName thread thread_name"),
              Map.entry(Part.ACTOR, "actor-name"),
              Map.entry(Part.SCHEDULER, "actor-scheduler broker-id"),
              Map.entry(Part.PARTITION, "partitionId"),
              Map.entry(Part.POD, "pod_name"))
          .entrySet()
          .stream()
          .flatMap(
              part ->
                  Stream.of(part.getValue().split(" ")).map(name -> Map.entry(name, part.getKey())))
          .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));

  /** Other members may hold a user's data, in which the same names mean nothing. */
  private static final Set<String> HOLDERS =
      Set.of(
          "jsonPayload",
          "context",
          "contextMap",
          "staticContext",
          "labels",
          "logging.googleapis.com/labels",
          "resource",
          "kubernetes",
          "instant",
          "mdc");

  /**
   * A viewer's expanded entry has no quotes around its names, and leaves line breaks in its
   * strings.
   */
  private static final Pattern PASTED = Pattern.compile("(?m)^\\h*+([\\w-]{1,30}): \"");

  private static final Pattern END_OF_PASTED = Pattern.compile("(?m)\"\\h*+$");

  private final Map<Part, String> parts = new EnumMap<>(Part.class);

  /** Hands on each whole object of a text, and returns whether that was all of it. */
  static boolean read(String text, Consumer<JsonLine> each) {
    try (JsonParser json = JSON.createParser(text)) {
      for (JsonToken token = json.nextToken(); token != null; token = json.nextToken()) {
        if (token == JsonToken.START_OBJECT) {
          var line = new JsonLine();
          line.readMembers(json, false);
          each.accept(line);
        }
      }
      return true;
    } catch (IOException broken) {
      return false;
    }
  }

  /** The program's own members beat those that a collector has put around them. */
  private void readMembers(JsonParser json, boolean isInner) throws IOException {
    for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
      JsonToken token = json.nextToken();
      Part part = PARTS.get(name);
      if (token == JsonToken.START_OBJECT && HOLDERS.contains(name)) {
        readMembers(json, true);
      } else if (part != null
          && token.isScalarValue()
          && token != JsonToken.VALUE_NULL
          && (isInner || !parts.containsKey(part))) {
        parts.put(part, json.getText());
      } else {
        json.skipChildren();
      }
    }
  }

  static JsonLine pasted(String text) {
    var line = new JsonLine();
    Matcher name = PASTED.matcher(text);
    Matcher end = END_OF_PASTED.matcher(text);
    for (int at = 0; name.find(at) && end.find(name.end()); at = end.end()) {
      Part part = PARTS.get(name.group(1));
      if (part != null) {
        line.parts.putIfAbsent(part, text.substring(name.end(), end.start()));
      }
    }
    return line;
  }

  private String get(Part part) {
    return parts.getOrDefault(part, "");
  }

  private @Nullable Stamp stamp() {
    long seconds = NumberUtils.toLong(get(Part.SECONDS));
    if (seconds > 0) {
      return Stamp.utc(1000 * seconds + NumberUtils.toLong(get(Part.NANOS)) / 1_000_000);
    }
    Stamp written = Stamp.at(get(Part.TIME), 0);
    return written == null && get(Part.TIME).matches("\\d{13}")
        ? Stamp.utc(Long.parseLong(get(Part.TIME)))
        : written;
  }

  private String streamOr(Wrapped around) {
    return parts.getOrDefault(Part.POD, around.stream());
  }

  /** The line that a collector has carried in this object, which may lack its end. */
  Optional<Wrapped> printed(Wrapped around) {
    Stamp stamp = stamp();
    String text =
        parts.getOrDefault(
            Part.PRINTED, parts.containsKey(Part.LEVEL) ? null : parts.get(Part.MESSAGE));
    return text == null || stamp == null
        ? Optional.empty()
        : Optional.of(
            new Wrapped(
                streamOr(around),
                stamp,
                null,
                text,
                parts.containsKey(Part.CHANNEL)
                    && parts.containsKey(Part.PRINTED)
                    && !parts.containsKey(Part.POD)
                    && !text.endsWith("\n")));
  }

  /** The entry that this object is, if it is one. */
  Optional<Entry> entry(Wrapped around) {
    Stamp own = stamp();
    Stamp stamp = own == null ? around.collected() : own.seenAt(around.collected());
    if (stamp == null || !parts.containsKey(Part.MESSAGE) || !parts.containsKey(Part.LEVEL)) {
      return Optional.empty();
    }
    Level level = Header.levelNamed(get(Part.LEVEL).toUpperCase(Locale.ROOT));
    String context =
        get(Part.SCHEDULER)
            + " "
            + get(Part.THREAD)
            + " "
            + get(Part.ACTOR)
            + (parts.containsKey(Part.PARTITION) ? " partitionId=" + get(Part.PARTITION) : "");
    var entry =
        new Entry(
            streamOr(around),
            stamp,
            level == null ? Level.INFO : level,
            context,
            get(Part.LOGGER),
            get(Part.MESSAGE));
    if (parts.containsKey(Part.TRACE)) {
      entry.add(get(Part.TRACE));
    }
    return Optional.of(entry);
  }
}
