package dev.batchscope.analysis.model;

import dev.batchscope.core.Words;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Source;
import dev.batchscope.core.model.Subject;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A system, and those of its releases that the logs and the newest stores name.
 *
 * @param releases the oldest first
 */
public record SystemReleases(String system, List<String> releases) {
  private static final Pattern NUMBER = Pattern.compile("\\d+");
  private static final int MAX_DIGITS = 20;

  /** A client may call its release anything. */
  private static final int MAX_CHARACTERS = 40;

  public static SystemReleases of(String system, Case opened) {
    return of(system, Stream.concat(opened.logs().stream(), opened.newestStores().stream()));
  }

  /** Where the data names no release, those of its dumps and companions count. */
  public static SystemReleases ofAnySource(String system, Case opened) {
    SystemReleases ofData = of(system, opened);
    return ofData.releases.isEmpty() ? of(system, opened.sources(Source.class).stream()) : ofData;
  }

  private static SystemReleases of(String system, Stream<Source> sources) {
    return new SystemReleases(
        system,
        sources
            .filter(source -> source.subject().id(Subject.SYSTEM).equals(Optional.of(system)))
            .flatMap(source -> source.releases().stream())
            .map(release -> Words.shortened(release, MAX_CHARACTERS))
            .distinct()
            .sorted(Comparator.comparing(SystemReleases::padded))
            .toList());
  }

  /**
   * The system's name, followed by nothing, {@code 1.2.0}, {@code 1.2.0 and 1.3.0} or {@code 1.2.0
   * to 1.10.0}.
   */
  public String describe() {
    String name = system.substring(0, 1).toUpperCase(Locale.ROOT) + system.substring(1);
    return switch (releases.size()) {
      case 0 -> name;
      case 1, 2 -> name + " " + String.join(" and ", releases);
      default -> name + " " + releases.get(0) + " to " + releases.get(releases.size() - 1);
    };
  }

  /** With numbers of one width, 1.10 sorts after 1.9. */
  private static String padded(String release) {
    return NUMBER
        .matcher(release)
        .replaceAll(
            number ->
                "0".repeat(Math.max(0, MAX_DIGITS - number.group().length())) + number.group());
  }
}
