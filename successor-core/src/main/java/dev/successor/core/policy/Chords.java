package dev.successor.core.policy;

import static dev.successor.api.Modifier.ALT;
import static dev.successor.api.Modifier.CTRL;
import static dev.successor.api.Modifier.SHIFT;

import dev.successor.api.ActionPolicy;
import dev.successor.api.Chord;
import dev.successor.api.Modifier;
import java.util.Map;
import java.util.Set;

/** Which chords belong to the page, and which to the browser or the system around it. */
final class Chords {
  private static final Map<Set<Modifier>, Set<String>> STRICT =
      Map.of(
          Set.of(), keys("ENTER TAB ESC BACKSPACE DELETE SPACE UP DOWN LEFT RIGHT HOME END"),
          Set.of(CTRL), keys("A"));

  // Tabs, windows, the address bar, history, reloading, files, printing, zoom and developer tools.
  // CTRL with ALT is not listed, because all such chords are the system's.
  private static final Map<Set<Modifier>, Set<String>> RESERVED =
      Map.of(
          Set.of(), keys("F5 F6 F11 F12"),
          Set.of(SHIFT), keys("ESC F5 F6 F11 F12"),
          Set.of(CTRL),
              keys(
                  "H J L N O P Q R T W 0 1 2 3 4 5 6 7 8 9 + - = _"
                      + " TAB ESC PAGEUP PAGEDOWN F4 F5 F6 F11 F12"),
          Set.of(CTRL, SHIFT),
              keys(
                  "A B C D I J M N O Q R T W + - = _"
                      + " TAB ESC DELETE PAGEUP PAGEDOWN F4 F5 F6 F11 F12"),
          Set.of(ALT),
              keys(
                  "D E F 1 2 3 4 5 6 7 8 9 TAB ESC SPACE LEFT RIGHT HOME"
                      + " F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12"),
          Set.of(ALT, SHIFT), keys("B I T TAB ESC SPACE F4"));

  private Chords() {}

  static boolean accepts(ActionPolicy policy, Chord chord) {
    if (policy == ActionPolicy.STRICT) {
      return STRICT.getOrDefault(chord.modifiers(), Set.of()).contains(chord.key());
    }
    Set<String> reserved = RESERVED.get(chord.modifiers());
    return reserved != null && !reserved.contains(chord.key());
  }

  private static Set<String> keys(String names) {
    return Set.of(names.split(" "));
  }
}
