package dev.batchscope.zeebe.read.config;

import static java.util.stream.Collectors.toSet;

import dev.batchscope.core.Bytes;
import dev.batchscope.core.InputException;
import dev.batchscope.core.cache.Extracts;
import dev.batchscope.core.input.Format;
import dev.batchscope.core.input.InputFile;
import dev.batchscope.core.input.Intake;
import dev.batchscope.core.io.EncodingException;
import dev.batchscope.core.io.Glimpse;
import dev.batchscope.core.io.SmallFiles;
import dev.batchscope.core.io.TextReader;
import dev.batchscope.core.model.Source;
import dev.batchscope.zeebe.config.ClusterConfiguration;
import dev.batchscope.zeebe.read.dump.NodeNames;
import dev.batchscope.zeebe.read.lines.ApplicationLog;
import dev.batchscope.zeebe.read.log.ZeebeLog;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.osgi.service.component.annotations.Component;

/** Reads the configuration of brokers and gateways, and gives each log its limit. */
@Component
public final class ConfigurationFormat implements Format {
  private static final long MAX_BYTES = 16 * Bytes.MIB;

  private static final Pattern NAMED_AS_ONE =
      Pattern.compile(
          "(?i).*\\.(?:ya?ml|env)|describe-.*|.*-configprops\\.json|(?:application|zeebe).*\\.properties");
  private static final List<String> MENTIONS =
      List.of(
          "zeebe",
          "camunda",
          "maxmessagesize",
          "orchestration",
          "exporterid",
          "requestlimiter",
          "requestbodysize");

  /** Only configuration has one of these, so a file with one is a loss when it cannot be parsed. */
  private static final Pattern MARK =
      Pattern.compile(
          "(?m)zeebe[._](?:broker|gateway)[._]\\w[\\w.-]{0,200}+\"?\\h*+[=:]|^\\h*+(?:zeebe|camunda|orchestration):\\h*+(?:#.*+)?$|max-?message-?size\"?\\h*+[=:]");

  @Override
  public String lookedFor() {
    return "Zeebe's configuration (application.yaml, variables, Compose files, Helm values, manifests)";
  }

  /** It comes last, since it needs the logs and the releases that the other formats have found. */
  @Override
  public int rank() {
    return 60;
  }

  @Override
  public void read(Intake intake) {
    Extracts kept;
    try {
      kept = new Extracts(intake.cache());
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
    Map<InputFile, Extract> read = new LinkedHashMap<>();
    Map<String, List<Extract>> quoted = new LinkedHashMap<>();
    for (InputFile file : intake.unclaimed()) {
      intake.progress().check();
      try {
        if (!intake.isShared(file)) {
          extractOf(file, kept).ifPresent(extract -> read.put(file, extract));
        } else if (Glimpse.ascii(SmallFiles.read(file.path())).contains("`")) {
          quoted.put(file.name(), quotedIn(file));
        }
      } catch (InputException failure) {
        intake.suspect(file, String.valueOf(failure.getMessage()));
      } catch (IOException failure) {
        intake.suspect(file, InputException.reason(failure));
      }
    }
    List<Source> sources = intake.sources();
    Map<String, List<Extract>> byFile =
        LoggedSettings.in(
            sources.stream()
                .filter(ApplicationLog.class::isInstance)
                .map(ApplicationLog.class::cast)
                .toList(),
            intake.progress());
    quoted.values().removeIf(List::isEmpty);
    quoted.forEach(byFile::putIfAbsent);
    claim(read, kept, intake, byFile);
    if (!byFile.isEmpty()) {
      ClusterConfiguration configuration = new Joining(byFile, sources).join();
      intake.addCompanion(configuration);
      sources.stream()
          .filter(ZeebeLog.class::isInstance)
          .forEach(log -> ((ZeebeLog) log).configure(configuration));
    }
    BundleContents.passOver(intake, hasZeebe(intake));
  }

  private static boolean hasZeebe(Intake intake) {
    return intake.sources().stream().anyMatch(Joining::isOfZeebe);
  }

  /**
   * A ticket may quote a log and the configuration, each in a block of its own. The log's reader
   * still needs the file.
   */
  private static List<Extract> quotedIn(InputFile file) {
    return ConfigurationFile.blocksIn(SmallFiles.readText(file.path()))
        .flatMap(
            block -> {
              try {
                return Stream.of(
                    new ConfigurationFile(file.fileName(), NodeNames.of(file)).read(block));
              } catch (InputException noConfiguration) {
                return Stream.empty();
              }
            })
        .filter(Extract::isOfZeebe)
        .map(extract -> extract.keeping(Set.of()))
        .toList();
  }

  private static void claim(
      Map<InputFile, Extract> read,
      Extracts kept,
      Intake intake,
      Map<String, List<Extract>> byFile) {
    Set<String> referred =
        read.values().stream()
            .flatMap(extract -> extract.statements().stream())
            .flatMap(one -> Placeholders.namesIn(one.text()))
            .collect(toSet());
    boolean isCaseOfZeebe = read.values().stream().anyMatch(Extract::isOfZeebe) || hasZeebe(intake);
    read.forEach(
        (file, whole) -> {
          Extract extract = whole.keeping(referred);
          if (extract.isOfZeebe() || !extract.variables().isEmpty()) {
            intake.claim(file);
            byFile.put(file.name(), List.of(extract));
          } else if (isCaseOfZeebe && NAMED_AS_ONE.matcher(file.fileName()).matches()) {
            intake.skip(file, "It configures no broker or gateway of Zeebe.");
          } else {
            return;
          }
          try {
            if (kept.of(file.path()).isEmpty()) {
              kept.replace(file.path(), whole.forCache(referred).encoded());
            }
          } catch (IOException failure) {
            throw new UncheckedIOException(failure);
          }
        });
  }

  /** Throws only for a file that is configuration by all signs. */
  private static Optional<Extract> extractOf(InputFile file, Extracts kept) throws IOException {
    boolean isNamed = NAMED_AS_ONE.matcher(file.fileName()).matches();
    if (file.size() == 0 || Glimpse.isBinary(file.head())) {
      return Optional.empty();
    }
    if (file.size() > MAX_BYTES) {
      if (isNamed) {
        throw new InputException(
            "It is larger than "
                + Bytes.rounded(MAX_BYTES)
                + ", which is the limit for configuration.");
      }
      return Optional.empty();
    }
    byte[] bytes = SmallFiles.read(file.path());
    Optional<String> extract = kept.of(file.path());
    if (extract.isPresent()) {
      return Optional.of(Extract.decode(extract.get()));
    }
    String ascii = Glimpse.ascii(bytes).toLowerCase(Locale.ROOT);
    if (!isNamed && MENTIONS.stream().noneMatch(ascii::contains)) {
      return Optional.empty();
    }
    try (Reader text = TextReader.of(bytes)) {
      return Optional.of(
          new ConfigurationFile(file.fileName(), NodeNames.of(file)).read(IOUtils.toString(text)));
    } catch (InputException | EncodingException failure) {
      if (MARK.matcher(ascii).find()
          || (isNamed && (failure instanceof TreeBuilder.TooLarge || ascii.contains("zeebe")))) {
        throw failure;
      }
      return Optional.empty();
    }
  }
}
