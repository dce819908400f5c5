package dev.successor.core.report;

import dev.successor.api.JsonObject;
import dev.successor.core.record.Intent;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How the report words an action. */
final class ActionWords {
  private static final Pattern KEY = Pattern.compile("\r\n|[\t\r\n]");
  private static final Pattern SECRET =
      Pattern.compile("\\{\\{(secret|password|header|seed|saved-state)(:[^}]*)?}}");
  private static final Set<String> WORDED =
      Set.of(
          "type x y path button modifiers scroll_x scroll_y text keys url option files".split(" "));

  private ActionWords() {}

  /** Says what an action was, and what it was about to reach. */
  static Phrase of(Intent.Act intent) {
    JsonObject action = intent.action();
    Phrase words =
        action.has("modifiers")
            ? Phrase.NONE.key(String.join("+", action.strings("modifiers"))).text(" ")
            : Phrase.NONE;
    words = words.plus(verb(action));
    for (String field : action.names()) {
      if (!WORDED.contains(field) && action.has(field)) {
        words = words.text(" " + field + " ").quote(String.valueOf(action.value(field)));
      }
    }
    if (intent.target().isEmpty()) {
      return words;
    }
    Intent.Aimed target = intent.target().get();
    boolean isPointed = (action.has("x") || action.has("path")) && !action.has("text");
    return words
        .text(isPointed ? " on " : " in ")
        .message(target.role().replaceFirst("^generic$", "the page"))
        .text(target.name().isEmpty() ? "" : " ")
        .quote(target.name());
  }

  static boolean typesSecret(Intent.Act intent) {
    return SECRET.matcher(intent.action().optionalString("text").orElse("")).find();
  }

  /** Tells whether an action types a secret where the page is not known to mask it. */
  static boolean mayShowSecret(Intent.Act intent) {
    return typesSecret(intent) && !intent.target().flatMap(Intent.Aimed::password).orElse(false);
  }

  private static Phrase verb(JsonObject action) {
    String type = action.string("type");
    return switch (type) {
      case "click" -> {
        String button = action.string("button");
        yield Phrase.of(button.equals("left") ? "Click" : Words.sentence(button) + " click");
      }
      case "type", "fill" ->
          Phrase.of(Words.sentence(type) + " ").plus(typed(action.string("text")));
      case "keypress" -> Phrase.of("Press ").key(String.join("+", action.strings("keys")));
      case "upload" -> Phrase.of("Upload ").quote(String.join(", ", action.strings("files")));
      case "navigate" -> Phrase.of("Open ").quote(action.string("url"));
      case "select" -> Phrase.of("Select ").quote(action.string("option"));
      case "scroll" ->
          Phrase.of("Scroll by " + action.integer("scroll_x") + ", " + action.integer("scroll_y"));
      default -> Phrase.of(Words.sentence(type));
    };
  }

  private static Phrase typed(String text) {
    Phrase words = Phrase.of(text.isEmpty() ? "nothing" : "");
    int from = 0;
    for (Matcher key = KEY.matcher(text); key.find(); from = key.end()) {
      words =
          words
              .quote(text.substring(from, key.start()))
              .key(key.group().equals("\t") ? "Tab" : "Enter");
    }
    return words.quote(text.substring(from));
  }
}
