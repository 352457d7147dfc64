package dev.batchscope.zeebe.read.config;

import dev.batchscope.zeebe.config.SettingKey;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.ObjectUtils;

/** Values that refer to a variable, as Spring, Compose, Kubernetes and shells write them. */
final class Placeholders {
  private static final Pattern REFERENCE =
      Pattern.compile(
          "\\$(?:\\{([\\w.-]{1,100})(?::?[-?]|:)?([^{}]{0,60})}|\\(([\\w.-]{1,100})\\)|([A-Z_][A-Z\\d_]{0,100}))");

  private Placeholders() {}

  private static String nameIn(MatchResult reference) {
    return SettingKey.flat(
        ObjectUtils.firstNonNull(reference.group(1), reference.group(3), reference.group(4)));
  }

  static Stream<String> namesIn(String text) {
    return REFERENCE.matcher(text).results().map(Placeholders::nameIn);
  }

  /** A reference stays as it is when it has no default and its variable is not known. */
  static String resolve(String text, Function<String, Optional<String>> variables) {
    return REFERENCE
        .matcher(text)
        .replaceAll(
            reference ->
                Matcher.quoteReplacement(
                    variables
                        .apply(nameIn(reference))
                        .or(
                            () ->
                                Optional.ofNullable(reference.group(2))
                                    .filter(
                                        given ->
                                            !given.isEmpty() && !reference.group().contains("?")))
                        .orElse(reference.group())));
  }
}
