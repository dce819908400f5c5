package dev.successor.browser.chromium;

import dev.successor.api.Chord;
import dev.successor.api.Note;
import dev.successor.api.Secret;
import dev.successor.browser.devtools.Reply;
import dev.successor.internal.Text;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Types text as a person would: key by key, letting the page answer a Tab or an Enter. */
final class Typist {
  private static final String PLACEHOLDER = "\\{\\{secret:[A-Za-z][A-Za-z0-9_-]{0,63}}}";
  private static final Pattern PLACEHOLDERS = Pattern.compile(PLACEHOLDER);
  private static final Pattern STROKES = Pattern.compile("\r\n|[\r\n\t]|" + PLACEHOLDER);
  private static final Pattern AFTER_TAB = Pattern.compile("\t[^\t\r\n]");
  private static final Pattern AFTER_ENTER = Pattern.compile("[\r\n][^\t\r\n]");
  // Pages move the focus between the first few keys, as in a code's boxes. Prose can go faster.
  private static final int SINGLE_KEYS = 32;
  private static final int KEYS_IN_FLIGHT = 32;
  // What each key adds to the step's time, so that a long text on a slow machine is no failure.
  private static final int KEY_MILLIS = 25;

  private final Tabs tabs;
  private final Keyboard keyboard;
  private final Camera camera;
  private final Settler settler;
  private final Deadline deadline;
  private final Notes notes;
  private final List<Secret> secrets;

  Typist(
      Tabs tabs,
      Keyboard keyboard,
      Camera camera,
      Settler settler,
      Deadline deadline,
      Notes notes,
      List<Secret> secrets) {
    this.tabs = tabs;
    this.keyboard = keyboard;
    this.camera = camera;
    this.settler = settler;
    this.deadline = deadline;
    this.notes = notes;
    this.secrets = secrets;
  }

  /** Tells whether some of a text may end up in a password field. */
  static boolean mayReachPassword(String text, Element focused) throws InterruptedException {
    boolean tabs = AFTER_TAB.matcher(text).find();
    boolean submits = !focused.isMultiline() && AFTER_ENTER.matcher(text).find();
    return focused.isPassword()
        // Many sites ask for the password only once the account has been given.
        || (submits && focused.asksForAccount())
        || ((tabs || submits) && new Locator(focused.tab()).seesPasswordField());
  }

  /** Notes the first secret in a text that an origin must not get, and tells if there is one. */
  boolean refusesSecrets(String text, String origin) {
    if (secrets.isEmpty()) {
      return false;
    }
    for (String placeholder :
        PLACEHOLDERS.matcher(text).results().map(MatchResult::group).toList()) {
      Optional<String> allowed = secret(placeholder).map(secret -> secret.origin().toString());
      if (!allowed.equals(Optional.of(origin))) {
        String reason =
            allowed.map(o -> "it is only for a field on " + o).orElse("there is no such secret");
        notes.add(Note.Kind.SECRET_REFUSED, placeholder + " was not typed: " + reason + ".");
        return true;
      }
    }
    return false;
  }

  /** Returns the value that a text stands for, once {@link #refusesSecrets} has let it pass. */
  String valueOf(String text) {
    return secret(text).map(Secret::exposeValue).orElse(text);
  }

  void press(Chord chord) throws InterruptedException {
    Tab tab = tabs.shown();
    camera.deliver(tab, keyboard.press(tab, chord));
  }

  void type(String text) throws InterruptedException {
    try {
      typeAll(text);
    } finally {
      new Locator(tabs.shown()).release();
    }
  }

  private void typeAll(String text) throws InterruptedException {
    Tab tab = tabs.shown();
    Optional<Element> focused = new Locator(tab).focused();
    if (refusesSecrets(text, focused.map(Element::origin).orElse(""))) {
      return;
    }
    var strokes = STROKES.matcher(text);
    for (int start = 0; start < text.length(); ) {
      boolean found = strokes.find(start);
      int end = !found ? text.length() : strokes.start() == start ? strokes.end() : strokes.start();
      String part = text.substring(start, end);
      if (tab.isOutOfReach() || !typePart(tab, focused, part)) {
        notes.add(
            Note.Kind.CUT_SHORT,
            "Typing was cut short; the first "
                + Text.length(text.substring(0, start))
                + " characters were typed, and the rest in part or not at all.");
        return;
      }
      start = end;
      if (start < text.length() && mayMoveFocus(part, focused)) {
        settler.pause();
        tab = tabs.shown();
        focused = tab.isOutOfReach() ? Optional.empty() : new Locator(tab).focused();
      }
    }
  }

  private static boolean mayMoveFocus(String part, Optional<Element> focused) {
    return part.equals("\t") || focused.filter(Element::isMultiline).isEmpty();
  }

  /** Types a Tab, an Enter, a secret or a run of other text, and tells whether it was all sent. */
  private boolean typePart(Tab tab, Optional<Element> focused, String part)
      throws InterruptedException {
    if (part.matches("\r\n|[\r\n\t]")) {
      String key = part.equals("\t") ? "TAB" : "ENTER";
      press(Chord.of(List.of(key)));
      return true;
    }
    Optional<Secret> secret = secret(part);
    if (secret.isPresent()) {
      return typeSecret(tab, secret.get());
    }
    if (focused.isPresent() && focused.get().pick(part)) {
      return true;
    }
    if (focused.filter(element -> element.isEditable() || element.choosesByTyping()).isEmpty()) {
      notes.add(
          Note.Kind.NO_EFFECT,
          "No field that takes text has the focus, so only the page's shortcuts saw the keys.");
    }
    return typeKeys(tab, part);
  }

  private boolean typeKeys(Tab tab, String text) throws InterruptedException {
    int[] characters = text.codePoints().toArray();
    int awaited = 0;
    for (int sent = 1; sent <= characters.length; sent++) {
      if (tab.isOutOfReach()) {
        return false;
      }
      Reply typed = keyboard.type(tab, characters[sent - 1]);
      if (sent <= SINGLE_KEYS || sent % KEYS_IN_FLIGHT == 0 || sent == characters.length) {
        tab.await(typed);
        deadline.credit((long) (sent - awaited) * KEY_MILLIS);
        awaited = sent;
      }
    }
    return true;
  }

  private boolean typeSecret(Tab tab, Secret secret) throws InterruptedException {
    Optional<Element> field = new Locator(tab).focused().filter(Element::isEditable);
    if (refusesSecrets(secret.placeholder(), field.map(Element::origin).orElse(""))) {
      return false;
    }
    // Real key events go wherever the focus is by then. This can reach only the checked document.
    String value = secret.exposeValue();
    return field.orElseThrow().pick(value) || field.orElseThrow().insert(value);
  }

  private Optional<Secret> secret(String placeholder) {
    return secrets.stream().filter(secret -> secret.placeholder().equals(placeholder)).findFirst();
  }
}
