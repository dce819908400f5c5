package dev.successor.browser.devtools;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.util.JsonParserDelegate;
import java.io.IOException;

/**
 * Refuses a message whose tree would be far larger than its text. Jackson does so only from 2.18.
 */
final class BoundedParser extends JsonParserDelegate {
  private static final int MAX_TOKENS = 1_000_000;

  private int tokens;

  BoundedParser(JsonParser parser) {
    super(parser);
  }

  @Override
  public JsonToken nextToken() throws IOException {
    if (++tokens > MAX_TOKENS) {
      throw new StreamConstraintsException("a message has more than " + MAX_TOKENS + " tokens");
    }
    return super.nextToken();
  }
}
