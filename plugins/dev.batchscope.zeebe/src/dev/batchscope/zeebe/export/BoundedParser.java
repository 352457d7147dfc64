package dev.batchscope.zeebe.export;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.util.JsonParserDelegate;
import java.io.IOException;

/** Refuses a value that would not fit into memory as a tree. */
final class BoundedParser extends JsonParserDelegate {
  static final int MOST_CHARS = 32 << 20;
  private static final int MOST_TOKENS = 2_000_000;

  private int tokens;
  private long chars;

  BoundedParser(JsonParser json) {
    super(json);
  }

  @Override
  public JsonToken nextToken() throws IOException {
    JsonToken token = super.nextToken();
    chars += getTextLength();
    if (++tokens > MOST_TOKENS || chars > MOST_CHARS) {
      throw new StreamConstraintsException("too large");
    }
    return token;
  }
}
