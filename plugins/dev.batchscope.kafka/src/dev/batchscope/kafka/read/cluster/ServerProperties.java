package dev.batchscope.kafka.read.cluster;

import dev.batchscope.core.Bytes;
import dev.batchscope.core.InputException;
import dev.batchscope.core.cache.Extracts;
import dev.batchscope.core.input.InputFile;
import dev.batchscope.core.input.Intake;
import dev.batchscope.core.io.Glimpse;
import dev.batchscope.core.io.SmallFiles;
import dev.batchscope.kafka.read.internal.TopicSetting;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The known settings in a broker's configuration file.
 *
 * @param node empty where the file names none
 * @param lines where each setting is last given
 */
public record ServerProperties(
    String file, String node, Map<String, String> values, Map<String, Long> lines) {
  private static final long MAX_BYTES = Bytes.MIB;
  private static final Pattern NAME =
      Pattern.compile("(?i)(?:server|broker|kafka)[^/]*\\.properties(?:\\.txt)?");
  private static final Pattern MARK =
      Pattern.compile(
          "(?m)^[^\\w#!\\n]{0,3}(?:log\\.dirs?|process\\.roles|zookeeper\\.connect|message\\.max\\.bytes|log\\.retention\\.\\w+)\\h*[=:]");

  /** It ends what the cache keeps of an unpacked file. */
  private static final String EXTRACT = "\n# The known settings of a Kafka broker";

  private static final Pattern KEY = Pattern.compile("^\\h*([\\w.]+)");

  /** Claims the brokers' configuration files. */
  static List<ServerProperties> claimAll(Intake intake) {
    List<ServerProperties> all = new ArrayList<>();
    for (InputFile file : intake.unclaimed()) {
      if (!file.fileName().toLowerCase(Locale.ROOT).contains(".properties")) {
        continue;
      }
      try {
        var kept = new Extracts(intake.cache());
        if (isOne(file)
            || kept.of(file.path()).filter(text -> text.endsWith(EXTRACT)).isPresent()) {
          intake.claim(file);
          read(file, kept)
              .ifPresentOrElse(
                  all::add,
                  () ->
                      intake.skip(
                          file, "It configures a controller of Kafka, which holds no topic."));
        }
      } catch (InputException | IllegalArgumentException failure) {
        intake.unreadable(
            file, "This configuration of a Kafka broker cannot be read. " + failure.getMessage());
      } catch (IOException failure) {
        throw new UncheckedIOException(failure);
      }
    }
    return all;
  }

  private static boolean isOne(InputFile file) {
    if (file.size() > MAX_BYTES) {
      if (NAME.matcher(file.fileName()).matches()) {
        throw new InputException(
            "It is larger than the limit of " + Bytes.rounded(MAX_BYTES) + ".");
      }
      return false;
    }
    return MARK.matcher(Glimpse.ascii(SmallFiles.read(file.path()))).find();
  }

  /** It is empty for a node that is only a controller. */
  private static Optional<ServerProperties> read(InputFile file, Extracts kept) throws IOException {
    String own = SmallFiles.readText(file.path());
    Optional<String> extract = kept.of(file.path());
    String text = extract.orElse(own);
    var properties = new Properties();
    properties.load(new StringReader(text));
    Map<String, String> values = new TreeMap<>();
    properties.stringPropertyNames().stream()
        .filter(name -> TopicSetting.atBroker(name).isPresent())
        .forEach(name -> values.put(name, properties.getProperty(name).strip()));
    Map<String, Long> lines = new HashMap<>();
    List<String> all = text.lines().toList();
    for (int line = 0; line < all.size(); line++) {
      Matcher key = KEY.matcher(all.get(line));
      if (key.find() && values.containsKey(key.group(1))) {
        lines.put(key.group(1), line + 1L);
      }
    }
    String node =
        properties.getProperty("node.id", properties.getProperty("broker.id", "")).strip();
    var read = new ServerProperties(file.name(), node.matches("\\d+") ? node : "", values, lines);
    boolean isController = properties.getProperty("process.roles", "").strip().equals("controller");
    if (extract.isEmpty()) {
      kept.replace(
          file.path(),
          isController ? "process.roles=controller" + EXTRACT : read.withoutTheRest(all.size()));
    }
    return Optional.of(read).filter(unused -> !isController);
  }

  /** The file with only its known settings, each in its own line. */
  private String withoutTheRest(int lineCount) {
    List<String> kept = new ArrayList<>(Collections.nCopies(lineCount, ""));
    values.forEach(
        (name, value) -> {
          String line = name + "=" + value.replace("\\", "\\\\").replace('\n', ' ');
          Optional.ofNullable(lines.get(name))
              .ifPresentOrElse(number -> kept.set((int) (number - 1), line), () -> kept.add(line));
        });
    return String.join("\n", kept) + "\nnode.id=" + node + EXTRACT;
  }
}
