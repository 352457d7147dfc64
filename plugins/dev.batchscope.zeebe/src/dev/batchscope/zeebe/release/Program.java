package dev.batchscope.zeebe.release;

import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a piece of configuration is for. */
public enum Program {
  BROKER,
  /** A standalone one. */
  GATEWAY,
  /** Operate, a database or the like. */
  OTHER,
  /** A file that does not say, whose keys must speak for themselves. */
  UNKNOWN;

  private static final Pattern WORD =
      Pattern.compile(
          "(gateway)|(operate\\b|tasklist|optimize|identity|connectors|console|modeler|elasticsearch|opensearch|keycloak|postgres|kibana|grafana|prometheus)|zeebe|broker|orchestration");

  /**
   * By the first name that tells. A name may start with that of a Helm release, so its last telling
   * word counts.
   */
  public static Program named(String... names) {
    return Stream.of(names)
        .flatMap(
            name ->
                WORD
                    .matcher(name.toLowerCase(Locale.ROOT))
                    .results()
                    .reduce((earlier, later) -> later)
                    .stream())
        .map(word -> word.group(1) != null ? GATEWAY : word.group(2) != null ? OTHER : BROKER)
        .findFirst()
        .orElse(UNKNOWN);
  }
}
