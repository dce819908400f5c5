package dev.successor.browser.chromium;

import dev.successor.api.Modifier;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/**
 * A key of a US keyboard, as a page's events describe it.
 *
 * @param value the event's {@code key}
 * @param text what it types, if anything
 * @param shifted whether it takes Shift
 */
record Key(String value, String code, int keyCode, String text, boolean shifted) {
  static final Key META = silent("Meta", "MetaLeft", 91);

  /** What a page hears of any key while an input method has it. */
  static final Key PROCESS = silent("Process", "", 229);

  private static final Map<String, Key> BY_NAME = new HashMap<>();
  private static final Map<String, Key> WITH_SHIFT = new HashMap<>();

  static {
    for (char letter = 'A'; letter <= 'Z'; letter++) {
      printable("Key" + letter, letter, "" + Character.toLowerCase(letter) + letter);
    }
    for (int digit = 0; digit <= 9; digit++) {
      printable("Digit" + digit, '0' + digit, "" + digit + ")!@#$%^&*(".charAt(digit));
    }
    printable("Semicolon", 186, ";:");
    printable("Equal", 187, "=+");
    printable("Comma", 188, ",<");
    printable("Minus", 189, "-_");
    printable("Period", 190, ".>");
    printable("Slash", 191, "/?");
    printable("Backquote", 192, "`~");
    printable("BracketLeft", 219, "[{");
    printable("Backslash", 220, "\\|");
    printable("BracketRight", 221, "]}");
    printable("Quote", 222, "'\"");
    for (int number = 1; number <= 12; number++) {
      named("F" + number, "F" + number, 111 + number);
    }
    named("BACKSPACE", "Backspace", 8);
    named("TAB", "Tab", 9);
    named("ESC", "Escape", 27);
    named("PAGEUP", "PageUp", 33);
    named("PAGEDOWN", "PageDown", 34);
    named("END", "End", 35);
    named("HOME", "Home", 36);
    named("LEFT", "ArrowLeft", 37);
    named("UP", "ArrowUp", 38);
    named("RIGHT", "ArrowRight", 39);
    named("DOWN", "ArrowDown", 40);
    named("INSERT", "Insert", 45);
    named("DELETE", "Delete", 46);
    BY_NAME.put("ENTER", new Key("Enter", "Enter", 13, "\r", false));
    BY_NAME.put("SPACE", new Key(" ", "Space", 32, " ", false));
  }

  /** Returns the key that a chord names. */
  static Key named(String name, boolean shift) {
    String spelling = name.length() == 1 ? name.toLowerCase(Locale.ROOT) : name;
    Key key = Objects.requireNonNull(BY_NAME.get(spelling), name);
    return shift ? WITH_SHIFT.getOrDefault(key.code, key) : key;
  }

  private static void named(String name, String code, int keyCode) {
    BY_NAME.put(name, silent(code, code, keyCode));
  }

  /** Returns the key that types a character, which for most is on some other keyboard. */
  static Key typing(int character) {
    String text = Character.toString(character);
    return character == ' '
        ? named("SPACE", false)
        : BY_NAME.getOrDefault(text, new Key(text, "", 0, text, false));
  }

  static Key of(Modifier modifier) {
    return switch (modifier) {
      case CTRL -> silent("Control", "ControlLeft", 17);
      case ALT -> silent("Alt", "AltLeft", 18);
      case SHIFT -> silent("Shift", "ShiftLeft", 16);
    };
  }

  /** Returns the protocol's bit for this key while it is held, or 0 if it is no modifier. */
  int bit() {
    return switch (value) {
      case "Alt" -> 1;
      case "Control" -> 2;
      case "Meta" -> 4;
      case "Shift" -> 8;
      default -> 0;
    };
  }

  private static Key silent(String value, String code, int keyCode) {
    return new Key(value, code, keyCode, "", false);
  }

  private static void printable(String code, int keyCode, String plainAndShifted) {
    String plain = plainAndShifted.substring(0, 1);
    String shifted = plainAndShifted.substring(1);
    BY_NAME.put(plain, new Key(plain, code, keyCode, plain, false));
    BY_NAME.put(shifted, new Key(shifted, code, keyCode, shifted, true));
    WITH_SHIFT.put(code, new Key(shifted, code, keyCode, shifted, true));
  }
}
