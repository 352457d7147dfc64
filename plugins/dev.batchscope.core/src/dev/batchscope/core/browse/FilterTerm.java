package dev.batchscope.core.browse;

import dev.batchscope.core.result.Ref;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;

/** One term of a typed filter: a word, or {@code name:value}. {@code name} is empty for a word. */
public record FilterTerm(String name, String value) {
  private static final Pattern TERM =
      Pattern.compile("(?:(\\w+):)?(?:\"((?:[^\"\\\\]++|\\\\.)*+)\"|(\\S+))", Pattern.DOTALL);

  /** Within quotation marks, a backslash keeps the next mark or backslash from its meaning. */
  public static List<FilterTerm> parse(String typed) {
    return TERM.matcher(typed)
        .results()
        .map(
            term ->
                new FilterTerm(
                    Objects.requireNonNullElse(term.group(1), ""),
                    term.group(2) == null
                        ? term.group(3)
                        : term.group(2).replaceAll("\\\\([\"\\\\])", "$1")))
        .toList();
  }

  /** The text that {@link #parse} reads back. */
  public String text() {
    return (name.isEmpty() ? "" : name + ":")
        + (value.matches("[\\w./-]+") ? value : '"' + value.replaceAll("[\"\\\\]", "\\\\$0") + '"');
  }

  /** The records that it selects, the largest first. */
  public Ref toRecords() {
    return new Ref.ToListing(Ref.ToListing.RECORDS, text(), "bytes");
  }
}
