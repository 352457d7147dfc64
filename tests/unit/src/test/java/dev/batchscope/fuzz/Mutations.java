package dev.batchscope.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Ways to change an input at random. */
final class Mutations {
  private static final byte[] ODD_BYTES = {0, 1, 0x7f, (byte) 0x80, (byte) 0xc0, (byte) 0xff};
  private static final List<String> ODD_VALUES =
      List.of(
          "0", "-1", "1", "2147483648", "9223372036854775807", "1e99", "null", "true", "[]", "{}");

  /** A number at any depth of quoting, or a plain string that is a member's value. */
  private static final Pattern VALUE = Pattern.compile("(?<=:) ?(-?\\d++|\"[^\"\\\\]*+\")");

  private static final Pattern DIGITS = Pattern.compile("\\d++");
  private static final Pattern WORD = Pattern.compile("[\\w.-]++");
  private static final List<String> ODD_DIGITS =
      List.of(
          "0",
          "-1",
          "00",
          "99",
          "9999",
          "2147483648",
          "9223372036854775807",
          "99999999999999999999",
          "\u0663",
          "");
  private static final List<String> ODD_WORDS =
      List.of(
          "", "null", "[]", "{}", "*a", "&a", "${a:${b", "!!map", "|", "\"", "\\u00", "<<", "-",
          "1e99");

  private Mutations() {}

  /** Cuts, splices or flips once. */
  static byte[] damage(byte[] original, SplittableRandom random) {
    // Headers are a small part of a file, and deserve half of the attention.
    int at =
        random.nextInt(random.nextBoolean() ? Math.min(original.length, 200) : original.length);
    int from = random.nextInt(original.length);
    int length = Math.min(1 + random.nextInt(300), original.length - Math.max(at, from));
    var out = new ByteArrayOutputStream();
    out.write(original, 0, at);
    int resume =
        switch (random.nextInt(5)) {
          case 0 -> original.length;
          case 1 -> at + length;
          case 2 -> {
            out.write(original, from, length);
            yield at;
          }
          case 3 -> {
            out.write(random.nextBoolean() ? 0 : 0xff);
            yield at + 1;
          }
          default -> {
            out.write(original[at] ^ (1 << random.nextInt(Byte.SIZE)));
            yield at + 1;
          }
        };
    out.write(original, resume, original.length - resume);
    return out.toByteArray();
  }

  /** Changes one byte of a range, whose start holds the headers. */
  static void changeByte(byte[] bytes, int from, int to, SplittableRandom random) {
    int at = from + random.nextInt(random.nextBoolean() ? Math.min(to - from, 200) : to - from);
    bytes[at] =
        random.nextBoolean()
            ? ODD_BYTES[random.nextInt(ODD_BYTES.length)]
            : (byte) (bytes[at] ^ (1 << random.nextInt(Byte.SIZE)));
  }

  /** Replaces a few values, so that the text is still JSON. */
  static String changeValues(String json, SplittableRandom random) {
    int values = (int) VALUE.matcher(json).results().count();
    return VALUE
        .matcher(json)
        .replaceAll(
            value ->
                random.nextInt(values) < Math.min(3, 1 + values / 8)
                    ? ODD_VALUES.get(random.nextInt(ODD_VALUES.size()))
                    : "$0");
  }

  /**
   * Changes a text as it could have been written: odd numbers and words, and lines that are lost,
   * moved or indented.
   */
  static byte[] changeText(String text, SplittableRandom random) {
    List<String> lines = new ArrayList<>(List.of(text.split("\n", -1)));
    for (int left = 1 + random.nextInt(2 + lines.size() / 10); left > 0; left--) {
      int at = random.nextInt(lines.size());
      String line = lines.get(at);
      lines.set(
          at,
          switch (random.nextInt(8)) {
            case 0 -> lines.get(random.nextInt(lines.size()));
            case 1 -> random.nextBoolean() ? "  " + line : line.strip();
            case 2 -> line.substring(0, random.nextInt(line.length() + 1));
            case 3, 4 -> replaceOne(WORD, line, ODD_WORDS, random);
            default -> replaceOne(DIGITS, line, ODD_DIGITS, random);
          });
    }
    byte[] changed = String.join("\n", lines).getBytes(UTF_8);
    return changed.length > 0 && random.nextInt(4) == 0 ? damage(changed, random) : changed;
  }

  private static String replaceOne(
      Pattern part, String line, List<String> odd, SplittableRandom random) {
    int parts = (int) part.matcher(line).results().count();
    return part.matcher(line)
        .replaceAll(
            found ->
                random.nextInt(parts) == 0
                    ? Matcher.quoteReplacement(odd.get(random.nextInt(odd.size())))
                    : "$0");
  }
}
