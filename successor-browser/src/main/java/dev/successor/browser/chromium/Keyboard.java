package dev.successor.browser.chromium;

import dev.successor.api.Chord;
import dev.successor.api.Modifier;
import dev.successor.browser.devtools.Reply;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Sends key events. Each press is queued with its release, so no key is ever left down. */
final class Keyboard {
  private static final int SHIFT = Key.of(Modifier.SHIFT).bit();

  // On a Mac these belong to the application's menu, which synthetic keys never reach.
  private static final Map<String, String> MAC_COMMANDS =
      Map.ofEntries(
          Map.entry("CTRL+A", "selectAll"),
          Map.entry("CTRL+C", "copy"),
          Map.entry("CTRL+X", "cut"),
          Map.entry("CTRL+V", "paste"),
          Map.entry("CTRL+Z", "undo"),
          Map.entry("CTRL+Y", "redo"),
          Map.entry("CTRL+SHIFT+Z", "redo"),
          Map.entry("CTRL+LEFT", "moveWordLeft"),
          Map.entry("CTRL+RIGHT", "moveWordRight"),
          Map.entry("CTRL+HOME", "moveToBeginningOfDocument"),
          Map.entry("CTRL+END", "moveToEndOfDocument"),
          Map.entry("CTRL+BACKSPACE", "deleteWordBackward"));

  private static final Set<Character.UnicodeScript> COMPOSED_SCRIPTS =
      EnumSet.of(
          Character.UnicodeScript.HAN,
          Character.UnicodeScript.HIRAGANA,
          Character.UnicodeScript.KATAKANA,
          Character.UnicodeScript.HANGUL,
          Character.UnicodeScript.BOPOMOFO);
  // These also hold marks that the scripts share, such as the long vowel's.
  private static final Set<Character.UnicodeBlock> COMPOSED_BLOCKS =
      new HashSet<>(
          List.of(
              Character.UnicodeBlock.HIRAGANA,
              Character.UnicodeBlock.KATAKANA,
              Character.UnicodeBlock.CJK_SYMBOLS_AND_PUNCTUATION,
              Character.UnicodeBlock.HALFWIDTH_AND_FULLWIDTH_FORMS));

  private final boolean mac;

  /** Input that is sent while modifiers are held. */
  interface Input {
    /** Sends it with the protocol's bits for the modifiers, and returns its last reply. */
    Reply send(int held) throws InterruptedException;
  }

  Keyboard(boolean mac) {
    this.mac = mac;
  }

  /** Presses a chord, and returns the reply to its last event. */
  Reply press(Tab tab, Chord chord) throws InterruptedException {
    Key key = Key.named(chord.key(), chord.modifiers().contains(Modifier.SHIFT));
    String command = mac ? MAC_COMMANDS.get(chord.toString()) : null;
    List<String> commands = command == null ? List.of() : List.of(command);
    return holding(tab, chord.modifiers(), held -> strike(tab, key, held, commands));
  }

  /** Types one character, and returns the reply to its last event. */
  Reply type(Tab tab, int character) {
    if (Character.isISOControl(character) || !Character.isBmpCodePoint(character)) {
      return insert(tab, Character.toString(character));
    }
    return strike(tab, Key.typing(character), 0, List.of());
  }

  /** Tells whether a character is one that people type through an input method. */
  static boolean needsInputMethod(int character) {
    return COMPOSED_SCRIPTS.contains(Character.UnicodeScript.of(character))
        || COMPOSED_BLOCKS.contains(Character.UnicodeBlock.of(character));
  }

  /** Composes and commits a text as an input method does, and returns the last event's reply. */
  Reply compose(Tab tab, String text) {
    send(tab, event("rawKeyDown", Key.PROCESS, 0));
    tab.send(
        "Input.imeSetComposition",
        Map.of("text", text, "selectionStart", text.length(), "selectionEnd", text.length()));
    insert(tab, text);
    return send(tab, event("keyUp", Key.PROCESS, 0));
  }

  /** Puts a text at the caret with no key, and returns the reply. */
  Reply insert(Tab tab, String text) {
    return tab.send("Input.insertText", Map.of("text", text));
  }

  /** Holds modifiers around some input, and returns the reply to the last event. */
  Reply holding(Tab tab, Set<Modifier> modifiers, Input input) throws InterruptedException {
    List<Key> keys =
        modifiers.stream().map(m -> mac && m == Modifier.CTRL ? Key.META : Key.of(m)).toList();
    int held = 0;
    for (Key key : keys) {
      held |= key.bit();
      send(tab, event("rawKeyDown", key, held));
    }
    Reply last = input.send(held);
    for (Key key : keys) {
      held &= ~key.bit();
      last = send(tab, event("keyUp", key, held));
    }
    return last;
  }

  private static Reply strike(Tab tab, Key key, int held, List<String> commands) {
    int modifiers = key.shifted() ? held | SHIFT : held;
    boolean types = !key.text().isEmpty() && (held & ~SHIFT) == 0;
    Map<String, Object> down = event(types ? "keyDown" : "rawKeyDown", key, modifiers);
    down.put("text", types ? key.text() : "");
    down.put("commands", commands);
    send(tab, down);
    return send(tab, event("keyUp", key, modifiers));
  }

  private static Map<String, Object> event(String type, Key key, int modifiers) {
    return new HashMap<>(
        Map.of(
            "type",
            type,
            "key",
            key.value(),
            "code",
            key.code(),
            "windowsVirtualKeyCode",
            key.keyCode(),
            "location",
            key.bit() == 0 ? 0 : 1,
            "modifiers",
            modifiers));
  }

  private static Reply send(Tab tab, Map<String, Object> event) {
    return tab.send("Input.dispatchKeyEvent", event);
  }
}
