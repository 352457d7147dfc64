package dev.batchscope.zeebe.read.dump;

import dev.batchscope.core.input.InputFile;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a dump's file name tells of where it came from, since no dump says so itself. */
public final class NodeNames {
  private static final Pattern SAYS_NOTHING_OF_THE_NODE =
      Pattern.compile(
          "(?i)[-_. ]*(actuator|job-?_?streams?|remote|client|partitions|cluster|dump|configprops|flowcontrol|exporters|backupruntime-state)");

  private static final Pattern NUMBERED_BROKER =
      Pattern.compile("(?i)(?:.*[-_.])?(?:zeebe|broker)[-_]?(\\d{1,3})");

  private NodeNames() {}

  /**
   * {@code camunda-zeebe-1-previous.log} and {@code camunda-zeebe-1/zeebe.log} both give
   * camunda-zeebe-1.
   */
  public static String podOfLog(InputFile file) {
    String own =
        file.fileName()
            .replaceFirst(
                "(?i)(?:-previous|-\\d{4}-\\d\\d-\\d\\d(?:-\\d+)?)?\\.[a-z]+(?:\\.\\d+)?$", "");
    return own.matches("(?i)zeebe|camunda|broker|std(out|err)|logs?|\\d+")
        ? Stream.of(file.folderName().split("/", -1))
            .filter(step -> NUMBERED_BROKER.matcher(step).matches())
            .reduce((outer, inner) -> inner)
            .orElse("")
        : own;
  }

  /**
   * The node that a pod's name suggests: a broker's number, or the name of a gateway or of a
   * numbered server.
   */
  public static String nodeOfPod(String pod, boolean isServer) {
    Matcher broker = NUMBERED_BROKER.matcher(pod);
    if (broker.matches()) {
      return Integer.toString(Integer.parseInt(broker.group(1)));
    }
    return pod.toLowerCase(Locale.ROOT).contains("gateway")
            || (isServer && pod.matches(".*[a-z][-_]\\d{1,3}"))
        ? pod
        : "";
  }

  /** {@code broker-1-jobstreams.json} and {@code broker-1/jobstreams.json} both give broker-1. */
  public static String of(InputFile file) {
    String own =
        SAYS_NOTHING_OF_THE_NODE
            .matcher(file.fileName().replaceFirst("\\.[A-Za-z]+$", ""))
            .replaceAll("")
            .replaceFirst("^[-_. ]+", "");
    return own.isEmpty() ? file.folderTitle() : own;
  }

  /** Whether a name holds an id as a whole word, so that {@code a_10} does not hold {@code a_1}. */
  public static boolean holds(String name, String id) {
    return Pattern.compile("(?<!\\p{Alnum})" + Pattern.quote(id) + "(?!\\p{Alnum})")
        .matcher(name)
        .find();
  }
}
