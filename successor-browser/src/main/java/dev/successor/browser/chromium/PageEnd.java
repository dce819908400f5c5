package dev.successor.browser.chromium;

import dev.successor.browser.devtools.Connection;
import dev.successor.browser.devtools.Reply;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The page's end of one socket or stream, which the stand-in there knows by a number.
 *
 * @param number the stand-in's own, which is unique only within its realm
 */
record PageEnd(Connection connection, Realm realm, int number) {
  /** The function through which the stand-in speaks. It takes that away before the page runs. */
  static final String BINDING = "__successorRelay";

  /** Tells the stand-in something. The reply comes once the page has handled it. */
  Reply tell(String what, Object... details) {
    List<Map<String, Object>> arguments =
        Stream.concat(Stream.of(number, what), Stream.of(details))
            .map(value -> Map.of("value", value))
            .toList();
    return connection.send(
        realm.session(),
        "Runtime.callFunctionOn",
        Map.of(
            "functionDeclaration",
            "(...parts) => { __successorLive(...parts) }",
            "uniqueContextId",
            realm.uniqueId(),
            "arguments",
            arguments));
  }

  /** Returns a name for it among the loads that a step waits for. */
  String load() {
    return realm.uniqueId() + "#" + number;
  }
}
