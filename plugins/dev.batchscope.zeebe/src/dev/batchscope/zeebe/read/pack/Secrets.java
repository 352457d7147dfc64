package dev.batchscope.zeebe.read.pack;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds the tokens, claims and passwords in what a broker writes. Every view of a record or a row
 * is masked here: its tree, its JSON and its bytes. The customer's own documents stay as they are.
 */
public final class Secrets {
  public static final String MASK = "(masked)";

  private static final Set<String> PROPERTIES = Set.of("authData", "claims", "password");
  private static final String CREDENTIAL =
      "(?:password|secret|token|(?:secret|access|account|api|private)[-_.]?key|connection[-_.]?string)";
  private static final String NAME =
      "(?:authorizations?|auth_?(?:data|info)|claims|" + CREDENTIAL + ")";

  /** What comes before a secret in a message: a name as Java, JSON or HTTP writes it. */
  private static final Pattern LEAD =
      Pattern.compile(
          "(?i)(?:"
              + NAME
              + "(?:\\\\{0,7}[\"']\\s{0,9}:|\\s{0,9}=)|"
              + CREDENTIAL
              + "\\s{0,9}:)\\s{0,9}(?:(?:Bearer|Basic) )?"
              + "|\\b(?:Authorization:\\s{0,9}(?:(?:Basic|Bearer) |(?=\\S{16}))|Bearer (?=\\S{8}))");

  /** A job's custom header under such a name holds a credential for its worker. */
  private static final Pattern HEADER =
      Pattern.compile("(?i).*(?:authorization|" + CREDENTIAL + ")");

  static final String HEADERS = "customHeaders";

  /** A secret that shows itself: a JSON web token, or the password in an address. */
  private static final Pattern BARE =
      Pattern.compile(
          "(?<![\\w-])(?:JWT\\.[\\w.-]++|eyJ[\\w-]{8,}+\\.[\\w.-]++)|(?<=://)[^\\s/:@]{1,200}+:[^\\s/]{1,200}(?=@)");

  private Secrets() {}

  /** Whether a property of the broker's own holds nothing but a secret. */
  static boolean isSecret(String property) {
    return PROPERTIES.contains(property);
  }

  static boolean isSecretHeader(String name) {
    return HEADER.matcher(name).matches();
  }

  /** A message of the broker, which may quote a record together with its token. */
  public static String masked(String text) {
    BitSet secret = find(text);
    var shown = new StringBuilder();
    int at = 0;
    for (int from = secret.nextSetBit(0); from >= 0; from = secret.nextSetBit(at)) {
      shown.append(text, at, from).append(MASK);
      at = secret.nextClearBit(from);
    }
    return at == 0 ? text : shown.append(text, at, text.length()).toString();
  }

  /** Overwrites the secrets in a message, so that every other byte keeps its place. */
  public static void maskText(byte[] bytes, int from, int to) {
    find(new String(bytes, from, to - from, ISO_8859_1)).stream()
        .forEach(at -> bytes[from + at] = '*');
  }

  /** The same for a MessagePack value of the broker's own. */
  public static void maskValue(byte[] bytes, int from, int to) {
    maskValue(bytes, from, to, 0);
  }

  /** The same for a value that holds secrets throughout, unless it can be taken apart. */
  public static void maskCredentials(byte[] bytes, int from, int to) {
    if (isMap(bytes, from, to)) {
      maskValue(bytes, from, to);
    } else {
      Arrays.fill(bytes, from, to, (byte) '*');
    }
  }

  /** It reads token by token, so that a value which is cut or nests deeply is masked too. */
  private static void maskValue(byte[] bytes, int from, int to, int depth) {
    PackCursor cursor = new PackCursor().reset(bytes, from, to);
    String before = "";
    int start = from;
    try {
      for (; start < to; start = cursor.offset()) {
        PackCursor.Token token = cursor.next();
        int content = cursor.contentStart();
        String name =
            token == PackCursor.Token.STRING && cursor.contentLength() < 32
                ? new String(bytes, content, cursor.contentLength(), ISO_8859_1)
                : "";
        if (isSecret(before) && !isSecret(name)) {
          cursor.finish(token);
          boolean empty = cursor.offset() - content == 1 && bytes[content] == (byte) 0x80;
          Arrays.fill(bytes, empty ? cursor.offset() : content, cursor.offset(), (byte) '*');
        } else if (token == PackCursor.Token.MAP && before.equals(HEADERS)) {
          maskHeaders(bytes, cursor);
        } else if (token == PackCursor.Token.STRING) {
          maskText(bytes, content, cursor.offset());
        } else if (token == PackCursor.Token.BINARY
            && !PackDecoder.isContent(before)
            && depth < 3
            && isMap(bytes, content, cursor.offset())) {
          maskValue(bytes, content, cursor.offset(), depth + 1);
        }
        before = name;
      }
    } catch (MalformedPackException malformed) {
      // Nothing tells where a secret ends in the rest, so all that follows the name of one goes.
      String rest = new String(bytes, start, to - start, ISO_8859_1);
      int secret =
          isSecret(before) || before.equals(HEADERS)
              ? 0
              : Stream.concat(PROPERTIES.stream(), Stream.of(HEADERS))
                  .filter(rest::contains)
                  .mapToInt(one -> rest.indexOf(one) + one.length())
                  .min()
                  .orElse(rest.length());
      maskText(bytes, start, start + secret);
      Arrays.fill(bytes, start + secret, to, (byte) '*');
    }
  }

  private static void maskHeaders(byte[] bytes, PackCursor cursor) {
    for (long left = cursor.number(); left > 0; left--) {
      cursor.skip();
      boolean secret =
          isSecretHeader(
              new String(bytes, cursor.contentStart(), cursor.contentLength(), ISO_8859_1));
      cursor.skip();
      if (secret) {
        Arrays.fill(bytes, cursor.contentStart(), cursor.offset(), (byte) '*');
      } else {
        maskText(bytes, cursor.contentStart(), cursor.offset());
      }
    }
  }

  private static boolean isMap(byte[] bytes, int from, int to) {
    return PackCursor.isOneValue(bytes, from, to)
        && new PackCursor().reset(bytes, from, to).next() == PackCursor.Token.MAP;
  }

  private static BitSet find(String text) {
    var secret = new BitSet();
    Matcher lead = LEAD.matcher(text);
    for (int at = 0; at < text.length() && lead.find(at); ) {
      at = endOfValue(text, lead.end());
      secret.set(lead.end(), at);
    }
    BARE.matcher(text).results().forEach(match -> secret.set(match.start(), match.end()));
    return secret;
  }

  /** A quoted value ends with its quote, and another at a delimiter outside its own brackets. */
  private static int endOfValue(String text, int from) {
    int at = from;
    while (at < text.length() && text.charAt(at) == '\\') {
      at++;
    }
    if (at < text.length() && "\"'".indexOf(text.charAt(at)) >= 0) {
      String quote = text.substring(from, at + 1);
      int end = text.indexOf(quote, at + 1);
      while (end >= 0 && text.charAt(end - 1) == '\\') {
        end = text.indexOf(quote, end + 1);
      }
      return end < 0 ? text.length() : end + quote.length();
    }
    for (int depth = 0; at < text.length(); at++) {
      char next = text.charAt(at);
      boolean separates =
          next == ',' && (at + 1 == text.length() || " \"\\".indexOf(text.charAt(at + 1)) >= 0);
      if (depth == 0 && (separates || " \t\r\n}])'\"".indexOf(next) >= 0)) {
        break;
      }
      depth += "{[(".indexOf(next) >= 0 ? 1 : "}])".indexOf(next) >= 0 ? -1 : 0;
    }
    return at;
  }
}
