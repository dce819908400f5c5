package dev.successor.core.provider;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;

/** The part of a request that is the same on every turn, around the one list that grows. */
public final class Frame {
  private static final byte[] COMMA = {','};
  private static final byte[] CLOSING = {']', '}'};

  private final String opening;

  /** Frames a list that becomes the last field of a request. */
  public Frame(ObjectNode request, String listName) {
    ObjectNode copy = request.deepCopy();
    copy.putArray(listName);
    String empty = copy.toString();
    opening = empty.substring(0, empty.length() - CLOSING.length);
  }

  /** Bounds the tokens of all but the list. */
  public long tokens() {
    return Cost.tokensOf(opening);
  }

  /** Returns the parts of a body whose list is these items, at least one, each already JSON. */
  public List<byte[]> around(List<byte[]> items) {
    List<byte[]> parts = new ArrayList<>();
    for (byte[] item : items) {
      parts.add(parts.isEmpty() ? opening.getBytes(UTF_8) : COMMA);
      parts.add(item);
    }
    parts.add(CLOSING);
    return parts;
  }
}
