package dev.successor.browser.chromium;

import static java.util.stream.Collectors.joining;

import dev.successor.api.ActionPolicy;
import dev.successor.api.Chord;
import dev.successor.api.Note;
import dev.successor.api.Secret;
import dev.successor.browser.devtools.Reply;
import dev.successor.internal.Text;
import dev.successor.spi.ComputerRequest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Types text as a person would: key by key, letting the page answer a Tab or an Enter, and looking
 * at what each field then holds.
 */
final class Typist {
  private static final String PLACEHOLDER = "\\{\\{secret:[A-Za-z][A-Za-z0-9_-]{0,63}}}";
  private static final Pattern PLACEHOLDERS = Pattern.compile(PLACEHOLDER);
  private static final Pattern STROKES = Pattern.compile("\r\n|[\r\n\t]|" + PLACEHOLDER);
  private static final Pattern AFTER_TAB = Pattern.compile("\t[^\t\r\n]");
  private static final Pattern AFTER_ENTER = Pattern.compile("[\r\n][^\t\r\n]");
  private static final Pattern LINE_BREAK = Pattern.compile("\r\n|[\r\n]");
  private static final Chord TAB = Chord.of(List.of("TAB"));
  private static final Chord ENTER = Chord.of(List.of("ENTER"));
  private static final Chord SELECT_ALL = Chord.of(List.of("CTRL", "A"));
  private static final Chord ERASE = Chord.of(List.of("BACKSPACE"));
  private static final int MAX_COMPOSED = 16;

  private final Tabs tabs;
  private final Keyboard keyboard;
  private final Camera camera;
  private final KeyPacer pacer;
  private final Settler settler;
  private final Notes notes;
  private final List<Secret> secrets;
  private final boolean tabIsText;

  Typist(
      Tabs tabs,
      Keyboard keyboard,
      Camera camera,
      KeyPacer pacer,
      Settler settler,
      Notes notes,
      ComputerRequest request) {
    this.tabs = tabs;
    this.keyboard = keyboard;
    this.camera = camera;
    this.pacer = pacer;
    this.settler = settler;
    this.notes = notes;
    this.secrets = request.secrets();
    this.tabIsText = request.policy() == ActionPolicy.STRICT;
  }

  /** Tells whether some of a text may end up in a password field. */
  boolean mayReachPassword(String text, Element focused) throws InterruptedException {
    boolean tabs = !tabIsText && AFTER_TAB.matcher(text).find();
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

  void press(Chord chord) throws InterruptedException {
    Tab tab = tabs.shown();
    camera.deliver(tab, keyboard.press(tab, chord));
  }

  /** Types at the focus. A Tab or an Enter ends one field's text, and what follows is another's. */
  void type(String text) throws InterruptedException {
    Tab tab = tabs.shown();
    Optional<Element> focused = new Locator(tab).focused();
    if (refusesSecrets(text, focused.map(Element::origin).orElse(""))) {
      return;
    }
    pacer.begin();
    Optional<ReadBack> entry = Optional.empty();
    int typed = 0;
    for (String part : parts(text)) {
      Optional<Chord> key = keyFor(part);
      if (key.isEmpty() && entry.isEmpty() && focused.filter(Element::isEditable).isPresent()) {
        entry = Optional.of(ReadBack.ofTyping(focused.get()));
      }
      // Enter may send the text and empty the field, whereas a page often judges it on Tab.
      if (key.equals(Optional.of(ENTER))) {
        check(entry);
        entry = Optional.empty();
      }
      if (tab.isOutOfReach() || (key.isEmpty() && !typePart(tab, focused, part, entry))) {
        noteCutShort(text.substring(0, typed));
        return;
      }
      if (key.isPresent()) {
        press(key.get());
      }
      typed += part.length();
      boolean isLast = typed == text.length();
      if (isLast ? entry.isPresent() : mayMoveFocus(key, focused)) {
        settler.pause();
      }
      if (isLast || key.isPresent()) {
        check(entry);
        entry = Optional.empty();
      }
      if (!isLast && mayMoveFocus(key, focused)) {
        tab = tabs.shown();
        focused = tab.isOutOfReach() ? Optional.empty() : new Locator(tab).focused();
      }
    }
  }

  /** Replaces all that the focused field holds. */
  void replace(Element field, String text) throws InterruptedException {
    if (field.isEditor()) {
      replaceInEditor(field, text);
      return;
    }
    Tab tab = field.tab();
    var entry = Optional.of(ReadBack.ofFilling(field));
    pacer.begin();
    press(SELECT_ALL);
    if (text.isEmpty()) {
      press(ERASE);
    }
    int typed = 0;
    for (String part : parts(text)) {
      if (tab.isOutOfReach() || !tab.equals(tabs.shown())) {
        noteCutShort(text.substring(0, typed));
        return;
      }
      // As keys, a tab would leave the field and a line break might send the form.
      if (LINE_BREAK.matcher(part).matches() || part.equals("\t")) {
        String character = part.equals("\t") ? part : "\n";
        entry.get().add(character);
        tab.await(keyboard.insert(tab, character));
      } else if (!typePart(tab, Optional.of(field), part, entry)) {
        noteCutShort(text.substring(0, typed));
        return;
      }
      typed += part.length();
    }
    settler.pause();
    check(entry);
  }

  /** Pastes, because an editor indents and completes what comes as keys. */
  private void replaceInEditor(Element input, String text) throws InterruptedException {
    Tab tab = input.tab();
    var script = new ControlsScript(tab, input.world());
    String wanted =
        parts(text).stream()
            .map(part -> secret(part).map(Secret::exposeValue).orElse(part))
            .collect(joining());
    press(SELECT_ALL);
    settler.pause();
    if (wanted.isEmpty()) {
      press(ERASE);
    } else {
      script.valueOn(input.object(), "paste", wanted);
    }
    settler.pause();
    if (FieldValue.isOtherThan(script, input.object(), wanted)) {
      notes.add(Note.Kind.VALUE_DIFFERS, "The editor does not hold exactly what was typed.");
    }
  }

  /** Sets a date, time, color or slider, and tells whether the text is a value that it can hold. */
  boolean pick(Element field, String text) throws InterruptedException {
    var entry = ReadBack.ofFilling(field);
    Optional<Secret> secret = secret(text);
    secret.ifPresentOrElse(found -> entry.addSecret(found.exposeValue()), () -> entry.add(text));
    boolean held =
        text.isEmpty()
            ? new ControlsScript(field.tab(), field.world())
                .valueOn(field.object(), "clear", "")
                .asBoolean()
            : field.pick(secret.map(Secret::exposeValue).orElse(text));
    if (held) {
      settler.pause();
      entry.check(notes);
    }
    return held;
  }

  /** Splits a text into tabs, line breaks, secrets and the runs between them. */
  private static List<String> parts(String text) {
    List<String> parts = new ArrayList<>();
    int start = 0;
    for (MatchResult stroke : STROKES.matcher(text).results().toList()) {
      parts.add(text.substring(start, stroke.start()));
      parts.add(stroke.group());
      start = stroke.end();
    }
    parts.add(text.substring(start));
    parts.removeIf(String::isEmpty);
    return parts;
  }

  private Optional<Chord> keyFor(String part) {
    return LINE_BREAK.matcher(part).matches()
        ? Optional.of(ENTER)
        : Optional.of(TAB).filter(unused -> part.equals("\t") && !tabIsText);
  }

  private static boolean mayMoveFocus(Optional<Chord> key, Optional<Element> focused) {
    return key.equals(Optional.of(TAB)) || focused.filter(Element::isMultiline).isEmpty();
  }

  private void check(Optional<ReadBack> entry) throws InterruptedException {
    if (entry.isPresent()) {
      entry.get().check(notes);
    }
  }

  private void noteCutShort(String typed) {
    notes.add(
        Note.Kind.CUT_SHORT,
        "Typing was cut short; the first "
            + Text.length(typed)
            + " characters were typed, and the rest in part or not at all.");
  }

  /** Types a secret or a run of other text, and tells whether it was all sent. */
  private boolean typePart(
      Tab tab, Optional<Element> focused, String part, Optional<ReadBack> entry)
      throws InterruptedException {
    Optional<Secret> secret = secret(part);
    if (secret.isPresent()) {
      entry.ifPresent(found -> found.addSecret(secret.get().exposeValue()));
      return typeSecret(tab, secret.get());
    }
    entry.ifPresent(found -> found.add(part));
    if (focused.isPresent() && focused.get().pick(part)) {
      return true;
    }
    if (focused.filter(element -> element.isEditable() || element.choosesByTyping()).isEmpty()) {
      notes.add(
          Note.Kind.NO_EFFECT,
          "No field that takes text has the focus, so only the page's shortcuts saw the keys.");
    }
    pacer.enter(focused.filter(Element::isMultiline).isPresent());
    return typeKeys(tab, part, focused.filter(e -> e.isEditable() && !e.isPassword()).isPresent());
  }

  private boolean typeKeys(Tab tab, String text, boolean hasInputMethod)
      throws InterruptedException {
    int[] characters = text.codePoints().toArray();
    for (int start = 0; start < characters.length; ) {
      if (tab.isOutOfReach()) {
        return false;
      }
      int composed = hasInputMethod ? composedLength(characters, start) : 0;
      Reply typed =
          composed > 0
              ? keyboard.compose(tab, new String(characters, start, composed))
              : keyboard.type(tab, characters[start]);
      start += Math.max(1, composed);
      pacer.after(tab, typed, start == characters.length);
    }
    return true;
  }

  private static int composedLength(int[] characters, int start) {
    return (int)
        Arrays.stream(characters, start, Math.min(characters.length, start + MAX_COMPOSED))
            .takeWhile(Keyboard::needsInputMethod)
            .count();
  }

  /**
   * Real key events go wherever the focus is by then, and these can reach only a checked document.
   * A page that checks as one types would put each prefix in a URL, and so in the record: only a
   * field too short for the whole, such as one of a code's boxes, gets a character at a time.
   */
  private boolean typeSecret(Tab tab, Secret secret) throws InterruptedException {
    String value = secret.exposeValue();
    Optional<Element> field = fieldFor(tab, secret);
    if (field.isEmpty() || !field.get().isTooShortFor(value)) {
      return field.isPresent() && (field.get().pick(value) || field.get().insert(value));
    }
    for (int character : value.codePoints().toArray()) {
      field = fieldFor(tab, secret);
      if (field.isEmpty() || !field.get().insert(Character.toString(character))) {
        return false;
      }
      pacer.keepUp(tab);
    }
    return true;
  }

  /** Returns the focused field, if its origin may have a secret. */
  private Optional<Element> fieldFor(Tab tab, Secret secret) throws InterruptedException {
    Optional<Element> field = new Locator(tab).focused().filter(Element::isEditable);
    return refusesSecrets(secret.placeholder(), field.map(Element::origin).orElse(""))
        ? Optional.empty()
        : field;
  }

  /** Returns a secret with the value that it has now: a one-time code must not change midway. */
  private Optional<Secret> secret(String placeholder) {
    return secrets.stream()
        .filter(secret -> secret.placeholder().equals(placeholder))
        .findFirst()
        .map(found -> Secret.of(found.name(), found.origin().toString(), found.exposeValue()));
  }
}
