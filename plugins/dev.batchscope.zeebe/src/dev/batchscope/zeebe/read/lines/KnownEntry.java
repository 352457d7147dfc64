package dev.batchscope.zeebe.read.lines;

import dev.batchscope.zeebe.read.text.Entry;
import dev.batchscope.zeebe.release.BrokerMessage;
import dev.batchscope.zeebe.release.ExportFault;
import dev.batchscope.zeebe.release.OverflowMessage;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.CharUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/**
 * What is taken from a known message. Each text is a name in a fixed form, so that none can quote
 * customer data.
 *
 * @param about the exporter, the failed command, the component or the new key
 * @param detail why an exporter failed, the record that did not fit, or the legacy keys
 * @param numbers its figures in their order, with 0 for those that it lacks
 */
public record KnownEntry(BrokerMessage message, String about, String detail, List<Long> numbers) {
  /** The detail of a gRPC message that a client refused, and not the gateway. */
  public static final String RESPONSE = "response";

  static final int NUMBERS = 3;
  private static final int START_CHARS = 300;
  private static final List<BrokerMessage> ALL = List.of(BrokerMessage.values());
  private static final List<BrokerMessage> OF_ANY_LEVEL =
      ALL.stream()
          .filter(
              one ->
                  one.search() == BrokerMessage.Search.QUIET
                      || one.search() == BrokerMessage.Search.EVERYWHERE)
          .toList();

  private static final Pattern COMPONENT =
      Pattern.compile("([\\w-]{1,80}) (?:failed|recovered), marking");
  private static final Pattern LEGACY =
      Pattern.compile("in favor of '([\\w.-]{1,100})': ([\\w.-]{1,100}(?:, [\\w.-]{1,100}){0,3})");
  private static final Pattern START =
      Pattern.compile(
          "Starting (?:broker (\\d{1,4}) (?:version|with configuration)|standalone gateway)");
  private static final Pattern EXPORTER =
      Pattern.compile("(?:[Ee]xporter '|\\.broker\\.exporter\\.)([\\w-]{1,60})");
  private static final Pattern RELEASE = Pattern.compile("Version: \\d{1,3}\\.\\d");

  static @Nullable KnownEntry of(Entry entry) {
    String text = entry.text();
    String start = text.length() > START_CHARS ? text.substring(0, START_CHARS) : text;
    for (BrokerMessage message : entry.level().isProblem() ? ALL : OF_ANY_LEVEL) {
      boolean isDeep =
          message.search() == BrokerMessage.Search.ANYWHERE
              || message.search() == BrokerMessage.Search.EVERYWHERE;
      for (String fragment : message.fragments()) {
        int at = (isDeep ? text : start).indexOf(fragment);
        KnownEntry known = at < 0 ? null : read(message, entry, start, at);
        if (known != null) {
          return known;
        }
      }
    }
    return null;
  }

  /** It is null where the words are there, but the rest of the message is not. */
  private static @Nullable KnownEntry read(
      BrokerMessage message, Entry entry, String start, int at) {
    String text = entry.text();
    List<Long> numbers = numbersIn(text, at);
    return switch (message) {
      case OVERFLOW ->
          OverflowMessage.SIZES
              .firstIn(text)
              .map(
                  sizes ->
                      new KnownEntry(
                          message,
                          commandIn(text, OverflowMessage.startOf(sizes, text)),
                          OverflowMessage.at(sizes, text).entry(),
                          sizes.numbers()))
              .orElse(null);
      case CLAIM_REFUSED ->
          OverflowMessage.CLAIM
              .firstIn(text)
              .map(
                  claim ->
                      new KnownEntry(
                          message,
                          commandIn(text, at),
                          "",
                          List.of(claim.number(0), claim.number(1), 0L)))
              .orElse(null);
      case EXPORT_FAILED ->
          new KnownEntry(
              message, exporterIn(entry.logger(), start), ExportFault.in(text).name(), numbers);
      case UNHEALTHY, DEAD, RECOVERED ->
          new KnownEntry(message, group(COMPONENT, start, 1), "", numbers);
      case GRPC_TOO_LARGE ->
          new KnownEntry(
              message,
              "",
              entry.logger().contains(".client")
                      || text.contains("ClientCalls")
                      || text.contains(".client.")
                  ? RESPONSE
                  : "",
              numbers);
      case LEGACY_KEY ->
          new KnownEntry(message, group(LEGACY, text, 1), group(LEGACY, text, 2), numbers);
      case STARTED ->
          START.matcher(start).lookingAt()
              ? new KnownEntry(message, group(START, start, 1), "", numbers)
              : null;
      case RELEASE ->
          RELEASE.matcher(start).lookingAt() ? new KnownEntry(message, "", "", numbers) : null;
      case LEADER -> start.contains(" completed") ? new KnownEntry(message, "", "", numbers) : null;
      default -> new KnownEntry(message, "", "", numbers);
    };
  }

  private static String commandIn(String text, int end) {
    return OverflowMessage.recordIn(text.substring(0, end));
  }

  private static String exporterIn(String logger, String start) {
    String named =
        logger.contains(".broker.exporter.") || start.contains("xporter '")
            ? group(EXPORTER, logger + " " + start, 1)
            : "";
    if (!named.isEmpty()) {
      return named;
    }
    if (logger.startsWith("io.camunda.exporter")) {
      return "camundaexporter";
    }
    return Stream.of("elasticsearch", "opensearch")
        .filter(logger.toLowerCase(Locale.ROOT)::contains)
        .findFirst()
        .orElse("");
  }

  private static String group(Pattern pattern, String text, int group) {
    Matcher match = pattern.matcher(text);
    return match.find() ? Objects.toString(match.group(group), "") : "";
  }

  private static List<Long> numbersIn(String text, int from) {
    var numbers = new Long[] {0L, 0L, 0L};
    int end = Math.min(text.length(), from + START_CHARS);
    for (int at = from, found = 0; at < end && found < NUMBERS && text.charAt(at) != '\n'; at++) {
      int first = at;
      while (at < end && CharUtils.isAsciiNumeric(text.charAt(at))) {
        at++;
      }
      if (at > first) {
        numbers[found++] = NumberUtils.toLong(text.substring(first, at));
      }
    }
    return List.of(numbers);
  }
}
