package dev.successor.macos.script;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.successor.internal.Text;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;

/**
 * One call on the desktop, with literal arguments under Sky's names.
 *
 * @param method what it does
 * @param arguments strings, numbers and booleans, of the types that the method takes
 */
public record SkyCall(SkyMethod method, ObjectNode arguments) {
  private static final int MAX_KEY = 100;
  private static final Set<String> TEXTS = Set.of("app", "text", "key", "action");

  static SkyCall of(SkyMethod method, ObjectNode arguments) throws UnreadableCodeException {
    for (Map.Entry<String, JsonNode> argument : arguments.properties()) {
      String name = argument.getKey();
      if (!method.takes(name)) {
        throw new UnreadableCodeException(method + " has the unknown argument " + Text.quote(name));
      }
      // The helper might coerce a value of another type into one that we did not judge.
      JsonNode value = argument.getValue();
      if (value.isContainerNode()
          || (TEXTS.contains(name) && !value.isTextual())
          || (name.equals("element_index") && !value.asText().matches("0|[1-9]\\d{0,8}"))) {
        throw new UnreadableCodeException(method + " has a value of the wrong type for " + name);
      }
    }
    if (arguments.path("key").asText().length() > MAX_KEY) {
      throw new UnreadableCodeException(
          "no key has a name of more than " + MAX_KEY + " characters");
    }
    if (method != SkyMethod.LIST_APPS && !arguments.has("app")) {
      throw new UnreadableCodeException(method + " names no app");
    }
    return new SkyCall(method, arguments);
  }

  /** Returns the app as it was written: a bundle ID, a name or a path. Only a listing has none. */
  public String app() {
    return text("app");
  }

  /** Returns the index of the element that the call aims at. */
  public OptionalInt index() {
    return arguments.has("element_index")
        ? OptionalInt.of(Integer.parseInt(text("element_index")))
        : OptionalInt.empty();
  }

  /** Tells whether the call aims at a point. */
  public boolean hasPoint() {
    return arguments.has("x") || arguments.has("y");
  }

  /** Returns an argument as text, which is empty if it was not given. */
  public String text(String name) {
    return arguments.path(name).asText();
  }
}
