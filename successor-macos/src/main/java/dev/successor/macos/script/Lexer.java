package dev.successor.macos.script;

import dev.successor.internal.Text;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Splits JavaScript into tokens exactly as an engine would, and refuses every token that the plain
 * subset has no use for. With no operators there are no regular expressions, so no context is
 * needed.
 */
final class Lexer {
  enum Kind {
    NAME,
    STRING,
    TEMPLATE,
    NUMBER,
    PUNCTUATION,
    END
  }

  record Token(Kind kind, String text, boolean startsLine) {
    boolean is(String spelling) {
      return (kind == Kind.PUNCTUATION || kind == Kind.NAME) && text.equals(spelling);
    }
  }

  private static final String PUNCTUATION = "(){}[].,:;=";
  private static final String LINE_ENDS = "\n\r\u2028\u2029";
  private static final Pattern NAME = Pattern.compile("[A-Za-z_$][\\w$]*+");
  // The look-ahead refuses hexadecimal, octal, exponents, separators and big integers.
  private static final Pattern NUMBER =
      Pattern.compile("-?(?>0|[1-9]\\d{0,8})(?>\\.\\d{1,17})?+(?![\\w$.])");
  private static final Pattern CODE_POINT =
      Pattern.compile("x(\\p{XDigit}{2})|u(\\p{XDigit}{4})|u\\{(\\p{XDigit}{1,5})}");

  private final String code;
  private int at;

  Lexer(String code) {
    this.code = code;
  }

  Token next() throws UnreadableCodeException {
    boolean startsLine = skipBlanks();
    if (at == code.length()) {
      return new Token(Kind.END, "the end", startsLine);
    }
    char first = code.charAt(at);
    if (first == '"' || first == '\'' || first == '`') {
      return new Token(first == '`' ? Kind.TEMPLATE : Kind.STRING, quoted(first), startsLine);
    }
    if (PUNCTUATION.indexOf(first) >= 0) {
      at++;
      return new Token(Kind.PUNCTUATION, String.valueOf(first), startsLine);
    }
    Optional<MatchResult> name = take(NAME);
    if (name.isPresent()) {
      return new Token(Kind.NAME, name.get().group(), startsLine);
    }
    MatchResult number =
        take(NUMBER)
            .orElseThrow(
                () -> new UnreadableCodeException("it has " + Text.quote(code.substring(at))));
    return new Token(Kind.NUMBER, number.group(), startsLine);
  }

  /** Skips white space and comments, and tells whether a line ended among them. */
  private boolean skipBlanks() throws UnreadableCodeException {
    int start = at;
    while (at < code.length()) {
      if (code.startsWith("//", at)) {
        while (at < code.length() && !endsLine(code.charAt(at))) {
          at++;
        }
      } else if (code.startsWith("/*", at)) {
        int end = code.indexOf("*/", at + 2);
        if (end < 0) {
          throw new UnreadableCodeException("a comment is not closed");
        }
        at = end + 2;
      } else if (code.charAt(at) == ' ' || code.charAt(at) == '\t' || endsLine(code.charAt(at))) {
        at++;
      } else {
        break;
      }
    }
    return code.substring(start, at).chars().anyMatch(Lexer::endsLine);
  }

  private String quoted(char quote) throws UnreadableCodeException {
    var value = new StringBuilder();
    at++;
    for (char c = inString(); c != quote; c = inString()) {
      if (c == '\\') {
        value.append(escape());
      } else if (c == '\r' || (c == '\n' && quote != '`')) {
        throw new UnreadableCodeException("a string runs over the end of its line");
      } else if (quote == '`' && c == '$' && code.startsWith("{", at)) {
        throw new UnreadableCodeException("a template computes its text");
      } else {
        value.append(c);
      }
    }
    return value.toString();
  }

  private String escape() throws UnreadableCodeException {
    Optional<MatchResult> numeric = take(CODE_POINT);
    if (numeric.isPresent()) {
      return Character.toString(
          Integer.parseInt(numeric.get().group().replaceAll("[xu{}]", ""), 16));
    }
    char c = inString();
    int named = "ntrbfv".indexOf(c);
    if (named >= 0) {
      return String.valueOf("\n\t\r\b\f\013".charAt(named));
    }
    if (c == 'x' || c == 'u' || Character.isDigit(c) || endsLine(c)) {
      throw new UnreadableCodeException("a string has an unusual escape");
    }
    return String.valueOf(c);
  }

  private char inString() throws UnreadableCodeException {
    if (at == code.length()) {
      throw new UnreadableCodeException("a string is not closed");
    }
    return code.charAt(at++);
  }

  private Optional<MatchResult> take(Pattern pattern) {
    Matcher matcher = pattern.matcher(code).region(at, code.length());
    if (!matcher.lookingAt()) {
      return Optional.empty();
    }
    at = matcher.end();
    return Optional.of(matcher);
  }

  private static boolean endsLine(int c) {
    return LINE_ENDS.indexOf(c) >= 0;
  }
}
