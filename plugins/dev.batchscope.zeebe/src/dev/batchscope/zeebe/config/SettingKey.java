package dev.batchscope.zeebe.config;

import dev.batchscope.zeebe.release.KnownSetting;
import dev.batchscope.zeebe.release.Program;
import dev.batchscope.zeebe.release.Releases;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * A key that a configuration has, recognised under Spring Boot's relaxed names.
 *
 * @param name its documented spelling, or as it was written where it is only a near miss
 * @param exporter the id in it, in lower case and without separators, or nothing
 * @param isMiss whether it only resembles the setting's key, so that nothing reads it
 */
public record SettingKey(KnownSetting setting, String name, String exporter, boolean isMiss) {
  private static final int MAX_CHARS = 200;
  private static final Pattern SEPARATORS = Pattern.compile("[-_.\\[\\]]");
  private static final Pattern OF_ANOTHER_PROGRAM =
      Pattern.compile("client|operate|tasklist|optimize|connector|modeler|worker");

  /**
   * The ends of keys that mean one thing wherever they stand. A longer one comes before its own
   * end.
   */
  private static final List<Map.Entry<String, KnownSetting>> ENDS =
      List.of(
          Map.entry("gatewaynetworkmaxmessagesize", KnownSetting.STANDALONE_GATEWAY_LIMIT),
          Map.entry("gatewaymaxmessagesize", KnownSetting.STANDALONE_GATEWAY_LIMIT),
          Map.entry("grpcmaxmessagesize", KnownSetting.GATEWAY_LIMIT),
          Map.entry("maxmessagesize", KnownSetting.BROKER_LIMIT),
          Map.entry("maxcommandsinbatch", KnownSetting.MAX_COMMANDS),
          Map.entry("ttlcheckerbatchlimit", KnownSetting.MESSAGE_CHECKER_BATCH),
          Map.entry("ttlcheckerinterval", KnownSetting.MESSAGE_CHECKER_INTERVAL),
          Map.entry("datafreespaceprocessing", KnownSetting.FREE_FOR_PROCESSING),
          Map.entry("datafreespacereplication", KnownSetting.FREE_FOR_REPLICATION),
          Map.entry("brokersnapshotperiod", KnownSetting.SNAPSHOT_PERIOD),
          Map.entry("brokerlogsegmentsize", KnownSetting.SEGMENT_SIZE));

  /**
   * A documented key, flattened before and after an exporter's id. {@code after} is empty where it
   * has none.
   */
  private record Spelling(KnownSetting setting, String name, String before, String after) {}

  private static final List<Spelling> SPELLINGS =
      Stream.of(KnownSetting.values())
          .flatMap(
              setting ->
                  setting.names().stream()
                      .map(
                          name ->
                              new Spelling(
                                  setting,
                                  name.key(),
                                  flat(
                                      StringUtils.substringBefore(
                                          name.key(), "." + KnownSetting.EXPORTER + ".")),
                                  flat(
                                      StringUtils.substringAfter(
                                          name.key(), "." + KnownSetting.EXPORTER + ".")))))
          .toList();

  /**
   * Spring binds a key whatever its case and its separators are, also with {@code _} between the
   * words of a variable.
   */
  public static String flat(String key) {
    return SEPARATORS.matcher(key).replaceAll("").toLowerCase(Locale.ROOT);
  }

  public static Optional<SettingKey> of(String written) {
    if (written.length() > MAX_CHARS || !written.matches("[\\w.\\[\\]-]+")) {
      return Optional.empty();
    }
    String key = flat(written);
    for (Spelling one : SPELLINGS) {
      if (one.after().isEmpty()
          ? key.equals(one.before())
          : key.length() > one.before().length() + one.after().length()
              && key.startsWith(one.before())
              && key.endsWith(one.after())) {
        String id = key.substring(one.before().length(), key.length() - one.after().length());
        return Optional.of(
            new SettingKey(
                one.setting(),
                id.isEmpty() ? one.name() : one.name().replace(KnownSetting.EXPORTER, id),
                id,
                false));
      }
    }
    return Stream.concat(
            ENDS.stream()
                .filter(
                    end -> key.endsWith(end.getKey()) && !OF_ANOTHER_PROGRAM.matcher(key).find())
                .map(Map.Entry::getValue),
            SPELLINGS.stream()
                .filter(
                    one ->
                        one.after().isEmpty()
                            && one.setting().reader() != Program.UNKNOWN
                            && isOneSlipFrom(key, one.before()))
                .map(Spelling::setting))
        .findFirst()
        .map(meant -> new SettingKey(meant, written, "", true));
  }

  /** Whether a letter is missing, added or replaced, or two are swapped. */
  private static boolean isOneSlipFrom(String key, String documented) {
    if (Math.abs(key.length() - documented.length()) > 1) {
      return false;
    }
    int start = StringUtils.indexOfDifference(key, documented);
    String own = StringUtils.reverse(key.substring(start));
    String wanted = StringUtils.reverse(documented.substring(start));
    int end = StringUtils.indexOfDifference(own, wanted);
    return Math.max(own.length(), wanted.length()) - end <= 1
        || (own.length() - end == 2
            && own.substring(end).equals(StringUtils.reverse(wanted.substring(end))));
  }

  /** Whether a part of a key, or a whole text, may lead to a known setting. */
  public static boolean mayLeadToOne(String text) {
    String key = flat(text);
    return SPELLINGS.stream()
        .filter(one -> !one.setting().isDescriptive())
        .map(one -> flat(StringUtils.substringAfterLast(one.name(), ".")))
        .anyMatch(end -> end.length() > 10 && key.contains(end));
  }

  /** The releases that read this name. */
  public Releases since() {
    return setting.names().stream()
        .filter(one -> one.key().replace(KnownSetting.EXPORTER, exporter).equals(name))
        .findFirst()
        .orElse(setting.names().get(0))
        .since();
  }
}
