package dev.successor.macos.script;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.successor.internal.Text;
import dev.successor.macos.script.Syntax.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Follows a REPL session on paper. A name can hold an app handle or the result of a read and
 * nothing else, so every call's method and arguments stand in the code. Not thread-safe.
 */
public final class ReplAnalyzer {
  private sealed interface Value {}

  /** Something that the model wrote or picked, which says nothing about the screen. */
  private record Arbitrary() implements Value {}

  private record Handle(String app) implements Value {}

  /** The result of the numbered call, or a part of it. */
  private record Reading(int call, String part) implements Value {}

  private static final Syntax SKY_MODULE =
      new Syntax.Await(
          new Syntax.Invocation(
              new Syntax.Name("import"),
              List.of(new Syntax.Literal(TextNode.valueOf("@oai/sky")))));
  private static final Statement BOOTSTRAP =
      new Statement(Optional.of("sky"), new Syntax.Member(SKY_MODULE, "sky"));
  private static final Set<String> RESERVED =
      Set.of("sky", "cua", "nodeRepl", "console", "globalThis", "import", "in", "instanceof");
  private static final Set<String> PARTS = Set.of("app", "text", "state", "screenshot", "url");

  private final Map<String, Value> names = new HashMap<>();
  private int callCount;

  /** Reads the next piece of code. What it binds is known to later ones. */
  public Snippet read(String code) throws UnreadableCodeException {
    return new Pass().read(Parser.parse(code));
  }

  /** One snippet's calls and output. */
  private final class Pass {
    private final List<SkyCall> calls = new ArrayList<>();
    private final Set<Integer> unprintedTrees = new HashSet<>();
    private boolean printsLatest;
    private boolean printsOther;

    Snippet read(List<Statement> statements) throws UnreadableCodeException {
      for (Statement statement : statements) {
        if (!statement.equals(BOOTSTRAP)) {
          // A lone call has nothing to race with, so it need not be awaited.
          boolean lone = statements.size() == 1 && statement.binding().isEmpty();
          Value value = evaluate(statement.value(), lone);
          if (statement.binding().isPresent()) {
            bind(statement.binding().get(), value);
          }
        }
      }
      boolean showsScreen =
          calls.isEmpty() ? printsLatest : !calls.get(calls.size() - 1).method().changesState();
      unprintedTrees.remove(callCount);
      return new Snippet(
          List.copyOf(calls), showsScreen && !printsOther, !unprintedTrees.isEmpty());
    }

    private void bind(String name, Value value) throws UnreadableCodeException {
      if (RESERVED.contains(name) || !Character.isLowerCase(name.charAt(0))) {
        throw new UnreadableCodeException("it redefines " + name);
      }
      if (value instanceof Arbitrary) {
        throw new UnreadableCodeException(
            Text.quote(name) + " is neither an app handle nor the result of a read");
      }
      names.put(name, value);
    }

    private Value evaluate(Syntax syntax, boolean awaited) throws UnreadableCodeException {
      if (syntax instanceof Syntax.Await await) {
        return evaluate(await.operand(), /* awaited= */ true);
      }
      if (syntax instanceof Syntax.Invocation invocation) {
        return invoke(invocation, awaited);
      }
      if (syntax instanceof Syntax.Member member) {
        if (PARTS.contains(member.name())
            && evaluate(member.owner(), /* awaited= */ false) instanceof Reading whole) {
          return new Reading(whole.call(), member.name());
        }
        throw new UnreadableCodeException("it takes " + Text.quote(member.name()) + " as a value");
      }
      if (syntax instanceof Syntax.Name name) {
        Value value = names.get(name.name());
        if (value == null) {
          throw new UnreadableCodeException("it uses " + Text.quote(name.name()) + " as a value");
        }
        return value;
      }
      return new Arbitrary();
    }

    private Value invoke(Syntax.Invocation invocation, boolean awaited)
        throws UnreadableCodeException {
      if (!(invocation.callee() instanceof Syntax.Member callee)) {
        throw new UnreadableCodeException("it calls something that is not a known method");
      }
      List<Syntax> arguments = invocation.arguments();
      String owner = callee.owner() instanceof Syntax.Name name ? name.name() : "";
      return switch (owner + "." + callee.name()) {
        case "nodeRepl.write", "console.log" -> print(only(arguments));
        case "nodeRepl.emitImage" -> emitImage(only(arguments));
        case "JSON.stringify" -> stringify(arguments);
        default -> {
          if (!awaited) {
            throw new UnreadableCodeException("it does not await " + Text.quote(callee.name()));
          }
          yield switch (owner) {
            case "sky" -> onSky(callee.name(), literals(arguments));
            case "cua" -> onCua(callee.name(), literals(arguments));
            default -> onHandle(callee, literals(arguments));
          };
        }
      };
    }

    private Value print(Syntax argument) throws UnreadableCodeException {
      if (evaluate(argument, /* awaited= */ false) instanceof Reading reading
          && reading.call() == callCount) {
        printsLatest = true;
        if (Set.of("", "text", "state").contains(reading.part())) {
          unprintedTrees.remove(callCount);
        }
      } else {
        printsOther = true;
      }
      return new Arbitrary();
    }

    private Value emitImage(Syntax argument) throws UnreadableCodeException {
      // Showing a name that holds nothing we know does no harm, and proves nothing.
      boolean unknown = argument instanceof Syntax.Name name && !names.containsKey(name.name());
      return print(unknown ? new Syntax.Literal(NullNode.instance) : argument);
    }

    private Value stringify(List<Syntax> arguments) throws UnreadableCodeException {
      if (arguments.size() != 3) {
        return evaluate(only(arguments), /* awaited= */ false);
      }
      List<JsonNode> layout = literals(arguments.subList(1, 3));
      if (!layout.get(0).isNull() || !layout.get(1).isNumber()) {
        throw new UnreadableCodeException("it filters what it prints");
      }
      return evaluate(arguments.get(0), /* awaited= */ false);
    }

    private Value onSky(String name, List<JsonNode> arguments) throws UnreadableCodeException {
      SkyMethod method =
          Stream.of(SkyMethod.values())
              .filter(known -> known != SkyMethod.GET_SCREENSHOT && known.toString().equals(name))
              .findFirst()
              .orElseThrow(
                  () -> new UnreadableCodeException("Sky has no method " + Text.quote(name)));
      if (!((arguments.isEmpty() ? noArguments() : only(arguments)) instanceof ObjectNode given)) {
        throw new UnreadableCodeException(name + " takes one object");
      }
      return note(SkyCall.of(method, given), /* printsItself= */ false);
    }

    private Value onCua(String name, List<JsonNode> arguments) throws UnreadableCodeException {
      if (name.equals("getApp") && only(arguments).isTextual()) {
        String app = arguments.get(0).asText();
        ObjectNode full = noArguments().put("app", app).put("disableDiff", true);
        note(SkyCall.of(SkyMethod.GET_APP_STATE, full), /* printsItself= */ true);
        return new Handle(app);
      }
      if (name.equals("listApps") || name.equals("getState")) {
        return note(SkyCall.of(SkyMethod.LIST_APPS, noArguments()), /* printsItself= */ true);
      }
      throw new UnreadableCodeException(
          "it calls cua." + name + ", which is not bound to one app by name");
    }

    private Value onHandle(Syntax.Member callee, List<JsonNode> arguments)
        throws UnreadableCodeException {
      if (!(evaluate(callee.owner(), /* awaited= */ false) instanceof Handle handle)) {
        throw new UnreadableCodeException(
            "it calls " + Text.quote(callee.name()) + " on what is not an app");
      }
      SkyCall call = CuaCalls.call(handle.app(), callee.name(), arguments);
      return note(call, !call.arguments().has("emit") || call.text("emit").equals("true"));
    }

    private Value note(SkyCall call, boolean printsItself) {
      calls.add(call);
      callCount++;
      if (call.method() == SkyMethod.GET_APP_STATE && !printsItself) {
        unprintedTrees.add(callCount);
      }
      return call.method().changesState() ? new Arbitrary() : new Reading(callCount, "");
    }
  }

  private static ObjectNode noArguments() {
    return JsonNodeFactory.instance.objectNode();
  }

  private static <T> T only(List<T> arguments) throws UnreadableCodeException {
    if (arguments.size() != 1) {
      throw new UnreadableCodeException("a call that takes one argument has " + arguments.size());
    }
    return arguments.get(0);
  }

  private static List<JsonNode> literals(List<Syntax> arguments) throws UnreadableCodeException {
    List<JsonNode> values = new ArrayList<>();
    for (Syntax argument : arguments) {
      if (!(argument instanceof Syntax.Literal literal)) {
        throw new UnreadableCodeException("an argument is not a literal");
      }
      values.add(literal.value());
    }
    return values;
  }
}
