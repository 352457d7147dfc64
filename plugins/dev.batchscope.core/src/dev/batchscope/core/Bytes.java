package dev.batchscope.core;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Sizes as people write and read them. */
public final class Bytes {
  public static final long KIB = 1024;
  public static final long MIB = KIB * KIB;
  public static final long GIB = MIB * KIB;

  private static final String PREFIXES = "KMGT";
  private static final Pattern SIZE =
      Pattern.compile(
          "(?i)(\\d{1,3}(?:,\\d{3})+|\\d+(?:\\.\\d+)?)\\s*(?:([KMGT])(?:i?B)?|B|bytes)?");

  private Bytes() {}

  /** Reads {@code 4194304}, {@code 4MiB} or {@code 4MB}. The last two mean the same. */
  public static long parse(String text) {
    Matcher match = SIZE.matcher(text.strip());
    // 1,500MB and 4.194 are a thousand times apart in English and in German.
    if (!match.matches() || match.group(1).contains(match.group(2) == null ? "." : ",")) {
      throw new InputException(
          "'" + text + "' is not a size. Write it as 4194304, 512KiB, 2.5MiB or 4MB.");
    }
    int power =
        match.group(2) == null ? 0 : PREFIXES.indexOf(match.group(2).toUpperCase(Locale.ROOT)) + 1;
    BigInteger bytes =
        new BigDecimal(match.group(1).replace(",", ""))
            .multiply(BigDecimal.valueOf(KIB).pow(power))
            .toBigInteger();
    if (bytes.signum() == 0 || bytes.compareTo(BigInteger.valueOf(KIB * KIB * GIB)) > 0) {
      throw new InputException("The size '" + text + "' is not between 1 byte and 1024 TiB.");
    }
    return bytes.longValueExact();
  }

  /** Three significant digits and a binary unit: {@code 977 KiB}. */
  public static String rounded(long bytes) {
    double amount = (double) bytes;
    int power = 0;
    while (Math.abs(amount) >= 1023.5 && power < PREFIXES.length()) {
      amount /= 1024;
      power++;
    }
    if (power == 0) {
      return bytes + " B";
    }
    int digits = Math.abs(amount) >= 1000 ? 4 : 3;
    String number =
        BigDecimal.valueOf(amount)
            .round(new MathContext(digits))
            .stripTrailingZeros()
            .toPlainString();
    return number + " " + PREFIXES.charAt(power - 1) + "iB";
  }

  /** {@code 1,000,005 bytes}. */
  public static String exact(long bytes) {
    return Words.count(bytes, "byte");
  }

  /** The shortest text that {@link #parse} reads back as exactly this size. */
  public static String setting(long bytes) {
    if (bytes % MIB == 0) {
      return bytes / MIB + "MiB";
    }
    return bytes % KIB == 0 ? bytes / KIB + "KiB" : Long.toString(bytes);
  }
}
