package dev.batchscope.zeebe.read.text;

/** An object of a JSON log that is printed over several lines, while its lines come in. */
final class JsonBlock {
  private final StringBuilder text = new StringBuilder("{");
  private final FileLines.Place start;
  private final int indent;

  JsonBlock(String line, FileLines.Place start) {
    this.start = start;
    indent = indentOf(line);
  }

  static boolean opensIn(String line) {
    int at = indentOf(line);
    return line.length() - at < 8
        && line.indexOf('{', at) >= 0
        && line.matches("[\\s\ufeff]*(?:\\[|},)?\\s*\\{\\s*");
  }

  private static int indentOf(String line) {
    int at = 0;
    while (at < line.length() && line.charAt(at) <= ' ') {
      at++;
    }
    return at;
  }

  /** Whether a line opens the next object, so that this one was cut. */
  boolean isCutBy(String line) {
    return indentOf(line) == indent && line.startsWith("{", indent) && opensIn(line);
  }

  /** Returns whether the line ends the object. */
  boolean add(String line) {
    boolean isLast = line.startsWith("}", indent) && indentOf(line) == indent;
    if (text.length() < FileLines.MAX_LINE_BYTES) {
      text.append('\n').append(isLast ? "}" : line);
    }
    return isLast;
  }

  String text() {
    return text.toString();
  }

  FileLines.Place upTo(long end) {
    return new FileLines.Place(start.from(), end, start.number());
  }
}
