package dev.successor.macos.script;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.successor.internal.Text;
import dev.successor.macos.script.Lexer.Kind;
import dev.successor.macos.script.Lexer.Token;
import dev.successor.macos.script.Syntax.Statement;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A recursive-descent parser for the plain subset of JavaScript. Whatever it accepts means the same
 * to an engine; all else is refused, so the language can grow without opening a hole.
 *
 * <pre>
 * statement  = [("var" | "let" | "const") (name | "{" name "}") "=" | ["globalThis."] name "="] expression
 * expression = "await" expression | primary {"." name | "(" [expression {"," expression}] ")"}
 * primary    = literal | name | "(" expression ")"
 * </pre>
 */
final class Parser {
  private static final int MAX_LENGTH = 200_000;
  private static final int MAX_DEPTH = 32;
  private static final Set<String> DECLARATIONS = Set.of("var", "let", "const");
  private static final Set<String> CONTROL =
      Set.of(
          "for",
          "while",
          "do",
          "if",
          "switch",
          "try",
          "function",
          "async",
          "class",
          "new",
          "with",
          "return",
          "throw",
          "delete",
          "typeof",
          "void",
          "yield");
  private static final Map<String, JsonNode> CONSTANTS =
      Map.of("true", BooleanNode.TRUE, "false", BooleanNode.FALSE, "null", NullNode.instance);

  private final Lexer lexer;
  private Token token;

  private Parser(String code) throws UnreadableCodeException {
    lexer = new Lexer(code);
    token = lexer.next();
  }

  static List<Statement> parse(String code) throws UnreadableCodeException {
    if (code.length() > MAX_LENGTH) {
      throw new UnreadableCodeException("it is longer than " + MAX_LENGTH + " characters");
    }
    return new Parser(code).program();
  }

  private List<Statement> program() throws UnreadableCodeException {
    List<Statement> statements = new ArrayList<>();
    while (token.kind() != Kind.END) {
      if (!accept(";")) {
        statements.add(statement());
        // An engine supplies a semicolon only where the next line cannot continue this one.
        boolean onNewLine = token.startsLine() && token.kind() == Kind.NAME;
        if (!onNewLine && !token.is(";") && token.kind() != Kind.END) {
          throw unexpected();
        }
      }
    }
    return statements;
  }

  private Statement statement() throws UnreadableCodeException {
    if (token.is("{")) {
      throw unexpected();
    }
    if (token.kind() == Kind.NAME && DECLARATIONS.contains(token.text())) {
      advance();
      return declaration();
    }
    Syntax left = expression(0);
    if (!accept("=")) {
      return new Statement(Optional.empty(), left);
    }
    if (left instanceof Syntax.Name global) {
      return new Statement(Optional.of(global.name()), expression(0));
    }
    throw new UnreadableCodeException("it assigns to a property");
  }

  private Statement declaration() throws UnreadableCodeException {
    boolean destructures = accept("{");
    String name = name();
    if (destructures) {
      expect("}");
    }
    expect("=");
    Syntax value = expression(0);
    return new Statement(Optional.of(name), destructures ? new Syntax.Member(value, name) : value);
  }

  private Syntax expression(int depth) throws UnreadableCodeException {
    requireDepth(depth);
    if (accept("await")) {
      return new Syntax.Await(expression(depth + 1));
    }
    Syntax result = primary(depth);
    for (int links = depth; ; requireDepth(++links)) {
      if (accept(".")) {
        boolean global = result.equals(new Syntax.Name("globalThis"));
        result = global ? new Syntax.Name(name()) : new Syntax.Member(result, name());
      } else if (accept("(")) {
        result = new Syntax.Invocation(result, arguments(links + 1));
      } else if (token.is("[")) {
        throw new UnreadableCodeException("it computes a name in brackets");
      } else {
        return result;
      }
    }
  }

  private List<Syntax> arguments(int depth) throws UnreadableCodeException {
    List<Syntax> arguments = new ArrayList<>();
    while (!accept(")")) {
      arguments.add(expression(depth));
      separator(")");
    }
    return arguments;
  }

  private Syntax primary(int depth) throws UnreadableCodeException {
    if (accept("(")) {
      Syntax inner = expression(depth + 1);
      expect(")");
      return inner;
    }
    if (token.kind() != Kind.NAME || CONSTANTS.containsKey(token.text())) {
      return new Syntax.Literal(literal(depth));
    }
    if (CONTROL.contains(token.text())) {
      throw new UnreadableCodeException("it uses " + Text.quote(token.text()));
    }
    return new Syntax.Name(name());
  }

  private JsonNode literal(int depth) throws UnreadableCodeException {
    requireDepth(depth);
    if (accept("{")) {
      return object(depth + 1);
    }
    if (accept("[")) {
      ArrayNode array = JsonNodeFactory.instance.arrayNode();
      while (!accept("]")) {
        array.add(literal(depth + 1));
        separator("]");
      }
      return array;
    }
    JsonNode value =
        switch (token.kind()) {
          case STRING, TEMPLATE -> TextNode.valueOf(token.text());
          case NUMBER -> DecimalNode.valueOf(new BigDecimal(token.text()));
          case NAME -> CONSTANTS.get(token.text());
          case PUNCTUATION, END -> throw unexpected();
        };
    if (value == null) {
      throw new UnreadableCodeException(Text.quote(token.text()) + " is not a literal");
    }
    advance();
    return value;
  }

  private JsonNode object(int depth) throws UnreadableCodeException {
    ObjectNode object = JsonNodeFactory.instance.objectNode();
    while (!accept("}")) {
      String key = token.kind() == Kind.STRING ? advance().text() : name();
      if (object.has(key) || key.equals("__proto__")) {
        throw new UnreadableCodeException("an object hides a value behind " + Text.quote(key));
      }
      expect(":");
      object.set(key, literal(depth));
      separator("}");
    }
    return object;
  }

  private void separator(String closer) throws UnreadableCodeException {
    if (!token.is(closer)) {
      expect(",");
    }
  }

  private String name() throws UnreadableCodeException {
    if (token.kind() != Kind.NAME) {
      throw unexpected();
    }
    return advance().text();
  }

  private void expect(String spelling) throws UnreadableCodeException {
    if (!accept(spelling)) {
      throw unexpected();
    }
  }

  private boolean accept(String spelling) throws UnreadableCodeException {
    boolean found = token.is(spelling);
    if (found) {
      advance();
    }
    return found;
  }

  private Token advance() throws UnreadableCodeException {
    Token taken = token;
    token = lexer.next();
    return taken;
  }

  private UnreadableCodeException unexpected() {
    return new UnreadableCodeException(
        token.kind() == Kind.END
            ? "it ends in the middle of a statement"
            : "it has " + Text.quote(token.text()) + " where a plain call cannot");
  }

  private static void requireDepth(int depth) throws UnreadableCodeException {
    if (depth > MAX_DEPTH) {
      throw new UnreadableCodeException("it nests deeper than " + MAX_DEPTH + " levels");
    }
  }
}
