package dev.successor.core.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.successor.api.Action;
import dev.successor.api.Controls;
import dev.successor.api.Note;
import dev.successor.api.Observation;
import dev.successor.api.Origin;
import dev.successor.api.Point;
import dev.successor.api.Secret;
import dev.successor.api.Target;
import dev.successor.internal.Text;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Keeps secrets and typed passwords out of what is recorded, when a page echoes them as they are or
 * in a URL. It cannot know a value that the page has changed in some other way. Thread-safe.
 */
final class Redactor {
  private static final String PASSWORD = "{{password}}";
  private static final int SHORTEST_PASSWORD = 4;
  private static final int SHORTEST_CUT = 16;
  private static final int MAX_TYPED = 4000;
  private static final Pattern WORD_OR_SIGN = Pattern.compile("[A-Za-z0-9]+|.", Pattern.DOTALL);

  // A value that holds another must go first, or part of it would be left behind.
  private static final Comparator<String> LONGEST_FIRST =
      Comparator.comparingInt(String::length).reversed().thenComparing(Comparator.naturalOrder());

  private record Rule(Pattern spellings, String placeholder) {
    String apply(String text) {
      return spellings
          .matcher(text)
          .replaceAll(
              found ->
                  Matcher.quoteReplacement(found.group(1) == null ? placeholder : found.group()));
    }
  }

  private final List<String> placeholders;
  private final Map<String, Rule> secrets = new ConcurrentSkipListMap<>(LONGEST_FIRST);
  private final Map<String, Rule> passwords = new ConcurrentSkipListMap<>(LONGEST_FIRST);

  Redactor(List<Secret> named) {
    placeholders = named.stream().map(Secret::placeholder).toList();
    named.forEach(
        secret ->
            secrets.put(secret.exposeValue(), rule(secret.exposeValue(), secret.placeholder())));
  }

  /** Returns text with no secret or password in it, fit to record. */
  String scrub(String text, int maxLength) {
    return Text.bounded(apply(passwords, apply(secrets, text)), maxLength);
  }

  /**
   * Returns an observation that is fit for a prompt. A typed password stays in the page's text: the
   * driver knows it already, and it may be an ordinary word that the page also uses.
   */
  Observation scrub(Observation seen) {
    return seen.toBuilder()
        .url(scrubUrl(seen.url()))
        .text(apply(secrets, seen.text()))
        .notes(
            seen.notes().stream().map(note -> Note.of(note.kind(), scrubAll(note.text()))).toList())
        .build();
  }

  /** Returns controls with no secret. A password stays only in labels, as an ordinary word may. */
  Controls scrub(Controls seen) {
    return secrets.isEmpty() && passwords.isEmpty()
        ? seen
        : seen.rewrite(label -> apply(secrets, label), this::scrubAll);
  }

  Target scrub(Target target) {
    return Target.of(target.kind(), target.role(), scrubAll(target.name()), target.element())
        .withDefaultButton(scrubAll(target.defaultButton().orElse("")));
  }

  /** Scrubs all of a URL but its origin, which the permit binds and so is no secret. */
  String scrubUrl(String url) {
    String origin = Origin.of(url).map(Origin::toString).filter(url::startsWith).orElse("");
    return Text.bounded(origin + scrubAll(url.substring(origin.length())), 2048);
  }

  /** Returns an action as it is to be recorded, and learns any password that it types. */
  Action recordable(Action action, Optional<Target> target) {
    boolean intoPassword = target.filter(t -> t.kind() == Target.Kind.PASSWORD).isPresent();
    return switch (action.type()) {
      case TYPE -> Action.type(recordable(action.text(), intoPassword));
      case FILL -> {
        Point at = action.points().get(0);
        yield Action.fill(at.x(), at.y(), recordable(action.text(), intoPassword));
      }
      case KEYPRESS -> intoPassword && isCharacter(action) ? Action.type(PASSWORD) : action;
      case NAVIGATE -> Action.navigate(scrubUrl(action.url()));
      default -> action;
    };
  }

  private String recordable(String typed, boolean intoPassword) {
    return intoPassword && !placeholders.contains(typed.stripTrailing())
        ? typedPassword(typed)
        : Text.bounded(apply(secrets, typed), MAX_TYPED);
  }

  private String typedPassword(String text) {
    // In "name TAB password ENTER", the password is the last part.
    String password = text.stripTrailing().replaceFirst("(?s).*[\t\r\n]", "");
    if (password.length() >= SHORTEST_PASSWORD && !placeholders.contains(password)) {
      passwords.computeIfAbsent(password, value -> rule(value, PASSWORD));
    }
    return PASSWORD;
  }

  private static boolean isCharacter(Action keypress) {
    List<String> keys = keypress.chord().names();
    return keypress.chord().key().length() == 1 && !keys.contains("CTRL");
  }

  private String scrubAll(String text) {
    return scrub(text, Integer.MAX_VALUE);
  }

  private static String apply(Map<String, Rule> rules, String text) {
    String scrubbed = text;
    for (Map.Entry<String, Rule> rule : rules.entrySet()) {
      scrubbed =
          withoutCut(rule.getKey(), rule.getValue().placeholder, rule.getValue().apply(scrubbed));
    }
    return scrubbed;
  }

  /** Hides the start of a long value, where the browser has cut a name or a quotation within it. */
  private static String withoutCut(String value, String placeholder, String text) {
    if (value.length() <= SHORTEST_CUT) {
      return text;
    }
    String head = value.substring(0, SHORTEST_CUT);
    var result = new StringBuilder();
    int done = 0;
    for (int start = text.indexOf(head); start >= 0; start = text.indexOf(head, done)) {
      int end = start;
      while (end < text.length()
          && end - start < value.length()
          && text.charAt(end) == value.charAt(end - start)) {
        end++;
      }
      boolean cut = end == text.length() || text.startsWith("...", end);
      result.append(text, done, start).append(cut ? placeholder : text.substring(start, end));
      done = end;
    }
    return result.append(text, done, text.length()).toString();
  }

  private static Rule rule(String value, String placeholder) {
    String spellings =
        WORD_OR_SIGN
            .matcher(value)
            .results()
            .map(MatchResult::group)
            .map(Redactor::plainOrEscaped)
            .collect(Collectors.joining());
    // A value may be a word such as "password", and must not be found inside a placeholder.
    return new Rule(
        Pattern.compile("(\\{\\{(?:password|secret:[\\w-]{1,64})}})|" + spellings), placeholder);
  }

  // Which signs a URL escapes depends on the part of the URL, so each may be spelled either way.
  private static String plainOrEscaped(String piece) {
    if (piece.matches("[A-Za-z0-9]+")) {
      return piece;
    }
    String escaped = HexFormat.of().withPrefix("%").formatHex(piece.getBytes(UTF_8));
    return "(?:(?i:" + escaped + ")|" + Pattern.quote(piece) + (piece.equals(" ") ? "|\\+)" : ")");
  }
}
