package dev.successor.core.policy;

import static dev.successor.api.Modifier.ALT;
import static dev.successor.api.Modifier.CTRL;
import static dev.successor.api.Modifier.SHIFT;

import dev.successor.api.ActionPolicy;
import dev.successor.api.Chord;
import dev.successor.api.Modifier;
import java.util.Map;
import java.util.Set;

/** The chords that edit or move within a page. Whatever is not listed may be a browser shortcut. */
final class Chords {
  private static final String CARET = " UP DOWN LEFT RIGHT HOME END";
  private static final String STRICT_KEYS = "ENTER TAB ESC BACKSPACE DELETE SPACE" + CARET;

  private static final Map<Set<Modifier>, Set<String>> STRICT =
      Map.of(Set.of(), keys(STRICT_KEYS), Set.of(CTRL), keys("A"));

  private static final Map<Set<Modifier>, Set<String>> STANDARD =
      Map.of(
          Set.of(), keys("PAGEUP PAGEDOWN " + STRICT_KEYS),
          Set.of(SHIFT), keys("PAGEUP PAGEDOWN ENTER TAB BACKSPACE DELETE SPACE" + CARET),
          Set.of(CTRL), keys("A B C I U V X Y Z ENTER BACKSPACE DELETE" + CARET),
          Set.of(CTRL, SHIFT), keys("V Z" + CARET),
          Set.of(ALT), keys("UP DOWN"));

  private Chords() {}

  static boolean accepts(ActionPolicy policy, Chord chord) {
    boolean standard = policy == ActionPolicy.STANDARD;
    boolean character = chord.key().length() == 1 && Set.of(SHIFT).containsAll(chord.modifiers());
    return (standard && character)
        || (standard ? STANDARD : STRICT)
            .getOrDefault(chord.modifiers(), Set.of())
            .contains(chord.key());
  }

  private static Set<String> keys(String names) {
    return Set.of(names.split(" "));
  }
}
