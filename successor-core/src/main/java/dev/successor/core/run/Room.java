package dev.successor.core.run;

import dev.successor.api.Action;
import dev.successor.core.json.CanonicalJson;
import java.util.List;

/**
 * The space left in a receipt, which must stay a canonical document to be signed at all. It is a
 * budget like any other: an action that does not fit is never reserved. Not thread-safe.
 */
final class Room {
  // The fixed fields, with a claim, a message and an endpoint in which every character is escaped.
  private static final int FIXED_BYTES = 64_000;
  private static final int FIXED_VALUES = 200;
  private static final int BYTES_PER_TURN = 200;
  private static final int VALUES_PER_TURN = 8;

  // Its event, its screenshot, and the placeholder that may stand in for a short password.
  private static final int BYTES_PER_ACTION = 180;
  private static final int VALUES_PER_ACTION = 6;

  // A return holds the receipt twice, beside a page's text in which every character is escaped.
  private static final int BYTES_OF_TEXT_IN_RETURN = 600_000;

  private long bytes;
  private long values;

  Room(int maxTurns, boolean isHandoff) {
    int copies = isHandoff ? 2 : 1;
    int document = CanonicalJson.MAX_BYTES - (isHandoff ? BYTES_OF_TEXT_IN_RETURN : 0);
    bytes = document / copies - FIXED_BYTES - (long) maxTurns * BYTES_PER_TURN;
    values = CanonicalJson.MAX_VALUES / copies - FIXED_VALUES - (long) maxTurns * VALUES_PER_TURN;
  }

  boolean fits(List<Action> batch) {
    return batch.stream().mapToLong(Room::bytesOf).sum() <= bytes
        && batch.stream().mapToLong(Room::valuesOf).sum() <= values;
  }

  void take(Action action) {
    bytes -= bytesOf(action);
    values -= valuesOf(action);
  }

  private static long bytesOf(Action action) {
    return CanonicalJson.bytes(action.toJson()).length + (long) BYTES_PER_ACTION;
  }

  private static long valuesOf(Action action) {
    return CanonicalJson.countValues(action.toJson()) + (long) VALUES_PER_ACTION;
  }
}
