package dev.successor.macos.script;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Optional;

/** An expression of the plain subset. */
sealed interface Syntax {
  /** A string, number, boolean or null, or an object or array of those. */
  record Literal(JsonNode value) implements Syntax {}

  record Name(String name) implements Syntax {}

  record Member(Syntax owner, String name) implements Syntax {}

  record Invocation(Syntax callee, List<Syntax> arguments) implements Syntax {}

  record Await(Syntax operand) implements Syntax {}

  /** An expression, and the global name that its value is given, if any. */
  record Statement(Optional<String> binding, Syntax value) {}
}
