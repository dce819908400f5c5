package dev.successor.api;

import static java.util.Map.entry;

import dev.successor.internal.Require;
import dev.successor.internal.Text;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Translates the spellings that models and people use into one name for each key. */
final class KeyNames {
  private static final Pattern CANONICAL =
      Pattern.compile(
          "[!-~]|F([1-9]|1[0-2])|ENTER|TAB|ESC|BACKSPACE|DELETE|INSERT|SPACE"
              + "|UP|DOWN|LEFT|RIGHT|HOME|END|PAGEUP|PAGEDOWN");

  private static final Map<String, String> ALIASES =
      Map.ofEntries(
          entry("RETURN", "ENTER"),
          entry("KPENTER", "ENTER"),
          entry("ESCAPE", "ESC"),
          entry("DEL", "DELETE"),
          entry("INS", "INSERT"),
          entry(" ", "SPACE"),
          entry("SPACEBAR", "SPACE"),
          entry("ARROWUP", "UP"),
          entry("ARROWDOWN", "DOWN"),
          entry("ARROWLEFT", "LEFT"),
          entry("ARROWRIGHT", "RIGHT"),
          entry("PGUP", "PAGEUP"),
          entry("PGDN", "PAGEDOWN"),
          entry("PLUS", "+"),
          entry("MINUS", "-"),
          entry("EQUAL", "="),
          entry("COMMA", ","),
          entry("PERIOD", "."),
          entry("SLASH", "/"));

  private static final Set<String> SYSTEM_KEYS =
      Set.of("WIN", "WINDOWS", "SUPER", "PRTSCR", "PRINTSCREEN");

  private KeyNames() {}

  static Optional<Modifier> modifier(String spelling) {
    return switch (fold(spelling)) {
      // A model that believes it is on a Mac means the editing key, and the browser's is Control.
      case "CTRL", "CONTROL", "CONTROLORMETA", "CMD", "COMMAND", "META" ->
          Optional.of(Modifier.CTRL);
      case "ALT", "OPTION" -> Optional.of(Modifier.ALT);
      case "SHIFT" -> Optional.of(Modifier.SHIFT);
      default -> Optional.empty();
    };
  }

  static String key(String spelling) {
    String folded = fold(spelling);
    String name = ALIASES.getOrDefault(folded, folded);
    if (CANONICAL.matcher(name).matches()) {
      return name;
    }
    throw Require.invalid(
        SYSTEM_KEYS.contains(name)
            ? Text.quote(spelling) + " is a system key, which is never pressed"
            : "unknown key " + Text.quote(spelling) + "; to enter text, use the type action");
  }

  static SuccessorException notAModifier(String spelling) {
    return Require.invalid(Text.quote(spelling) + " cannot be held; use CTRL, ALT or SHIFT");
  }

  private static String fold(String spelling) {
    if (!spelling.chars().allMatch(c -> c <= '~')) {
      // Upper-casing would turn some of these into ASCII letters.
      return spelling;
    }
    String upper = spelling.toUpperCase(Locale.ROOT);
    return upper.length() == 1 ? upper : upper.replaceAll("[ _-]", "");
  }
}
