package dev.successor.macos.audit;

import dev.successor.macos.script.SkyCall;
import dev.successor.macos.script.SkyMethod;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A reason to think that a call is consequential.
 *
 * @param word what was matched
 * @param source where it was found
 * @param approvedBy the phrases by which a person can allow it
 */
record Risk(String word, String source, List<String> approvedBy) {
  static final String COORDINATES = "coordinates";
  static final String SHORTCUT = "shortcut";
  static final String RETURN = "return";
  static final String UNKNOWN_FOCUS = "unknown focus";

  // Forbidding one word of a family forbids them all. Approving one approves only that one.
  private static final List<List<String>> FAMILIES =
      List.of(
          List.of("send", "submit", "post", "publish", "share"),
          List.of("delete", "remove", "trash", "erase", "discard"),
          List.of("pay", "purchase", "buy", "checkout", "check out", "place order", "transfer"),
          List.of("permission", "allow", "grant"),
          List.of("sign in", "log in", "login", "password"),
          List.of("unsubscribe"));
  private static final Pattern MODIFIER =
      Pattern.compile("(super|cmd|command|meta|ctrl|control|alt|option)(_[lr])?\\+");
  // Editing and moving about, which mean the same in every app.
  private static final Pattern HARMLESS_SHORTCUT =
      Pattern.compile(
          "(shift\\+)?(super|cmd|command|meta|alt|option)\\+(shift\\+)?([acfglntvxz]|left|right|up|down)");
  // These fill and press nothing, wherever the focus is.
  private static final Pattern PASSIVE_KEY =
      Pattern.compile(
          "(shift\\+)?(tab|escape|home|end|page_?(up|down)|up|down|left|right"
              + "|(super|cmd|command|meta)\\+(shift\\+)?[acfglnt]"
              + "|(super|cmd|command|meta|alt|option)\\+(shift\\+)?(up|down|left|right))");
  // What is typed after a tab or a newline may land on another element.
  private static final Pattern LEAVES_FOCUS = Pattern.compile("(?s)\\t.|[\\r\\n][^\\r\\n]");

  /** Returns the risks of a call, given the element that it reaches if that is known. */
  static List<Risk> of(SkyCall call, Optional<AccessibilityTree.Element> target, String title) {
    List<Risk> risks = new ArrayList<>();
    SkyMethod method = call.method();
    if (method == SkyMethod.SCROLL || method == SkyMethod.SELECT_TEXT) {
      return risks;
    }
    String key = call.text("key").toLowerCase(Locale.ROOT).replace(" ", "");
    target.ifPresent(element -> addWords(risks, element.label(), "target"));
    if (method != SkyMethod.CLICK
        && target.filter(element -> element.line().startsWith("secure ")).isPresent()) {
      risks.add(named("password", "target"));
    }
    for (String argument : List.of("text", "value", "action")) {
      addWords(risks, call.text(argument), argument);
    }
    if (method == SkyMethod.PRESS_KEY) {
      ofKey(key, target.filter(AccessibilityTree.Element::takesText).isPresent())
          .or(() -> target.isEmpty() ? ofUnaimedKey(key) : Optional.empty())
          .ifPresent(risks::add);
    }
    if (method == SkyMethod.TYPE_TEXT && call.text("text").matches("(?s).*[\\r\\n].*")) {
      risks.add(returnKey("typed newline"));
    }
    if (((method == SkyMethod.TYPE_TEXT || method == SkyMethod.PASTE) && target.isEmpty())
        || (method == SkyMethod.TYPE_TEXT && LEAVES_FOCUS.matcher(call.text("text")).find())) {
      risks.add(named(UNKNOWN_FOCUS, "text"));
    }
    if (method == SkyMethod.DRAG) {
      risks.add(new Risk(COORDINATES, "arguments", List.of("drag", "coordinate")));
    } else if (method == SkyMethod.CLICK && (call.hasPoint() || call.index().isEmpty())) {
      risks.add(new Risk(COORDINATES, "arguments", List.of("coordinate")));
    }
    // A title can own up to a risk that the label does not show. It can never clear one.
    if (risks.stream()
        .allMatch(risk -> risk.word().equals(COORDINATES) || risk.word().equals(UNKNOWN_FOCUS))) {
      ApprovalText admitted = ApprovalText.ofQuestion(title);
      words().filter(admitted::covers).forEach(word -> risks.add(named(word, "title")));
    }
    return risks;
  }

  /** Returns the words that go with those that a phrase mentions. */
  static Stream<String> familiesOf(Words phrase) {
    return FAMILIES.stream()
        .filter(family -> family.stream().anyMatch(phrase::mentions))
        .flatMap(List::stream);
  }

  /** Tells whether a person's words allow this. */
  boolean isCoveredBy(ApprovalText approval) {
    return approvedBy.stream().anyMatch(approval::covers);
  }

  private static Stream<String> words() {
    return FAMILIES.stream().flatMap(List::stream);
  }

  private static void addWords(List<Risk> risks, String text, String source) {
    Words found = Words.of(text);
    words()
        .filter(
            word ->
                found.has(Words.of(word)) || (word.equals("permission") && found.mentions(word)))
        .forEach(word -> risks.add(named(word, source)));
  }

  private static Optional<Risk> ofKey(String key, boolean inText) {
    boolean chord = MODIFIER.matcher(key).find();
    if (key.matches("(?s).*(return|enter|linefeed|[\\r\\n]).*")) {
      return Optional.of(returnKey("key"));
    }
    if (key.contains("delete") || key.contains("backspace")) {
      // In a list of messages or files, these keys delete the selection.
      return inText && !chord ? Optional.empty() : Optional.of(named("delete", "key"));
    }
    // Any other shortcut may send or delete; so may a key that is given by its number.
    boolean numbered = key.matches(".*(0x\\w+|\\d{2,})") && !key.matches("f\\d+");
    if (numbered || (chord && !HARMLESS_SHORTCUT.matcher(key).matches())) {
      return Optional.of(new Risk(SHORTCUT, "key", List.of(SHORTCUT, Words.of(key).toString())));
    }
    return Optional.empty();
  }

  private static Optional<Risk> ofUnaimedKey(String key) {
    if (PASSIVE_KEY.matcher(key).matches()) {
      return Optional.empty();
    }
    return Optional.of(
        key.equals("space")
            ? new Risk(
                UNKNOWN_FOCUS,
                "key",
                List.of(UNKNOWN_FOCUS, "press space", "space bar", "space key"))
            : named(UNKNOWN_FOCUS, "key"));
  }

  private static Risk named(String word, String source) {
    return new Risk(word, source, List.of(word));
  }

  private static Risk returnKey(String source) {
    return new Risk(RETURN, source, List.of(RETURN, "enter", "send", "submit"));
  }
}
