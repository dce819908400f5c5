package dev.successor.api;

import dev.successor.internal.Require;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One key, pressed while some modifiers are held. */
public final class Chord {
  private static final Pattern JOINING_PLUS = Pattern.compile("(?<=[^+]) ?\\+ ?(?=.)");

  private final Set<Modifier> modifiers;
  private final String key;

  private Chord(Set<Modifier> modifiers, String key) {
    this.modifiers = Collections.unmodifiableSet(modifiers);
    this.key = key;
  }

  /**
   * Reads the keys of one chord in any order and any usual spelling: {@code ["Control", "a"]},
   * {@code ["ctrl+a"]}, {@code ["Return"]}, {@code ["Page_Down"]}. The case of a letter means
   * nothing; only {@code SHIFT} makes a capital.
   */
  public static Chord of(List<String> spellings) {
    Set<Modifier> modifiers = EnumSet.noneOf(Modifier.class);
    List<String> keys = new ArrayList<>();
    for (String joined : spellings) {
      for (String spelling : JOINING_PLUS.split(joined, -1)) {
        KeyNames.modifier(spelling)
            .ifPresentOrElse(modifiers::add, () -> keys.add(KeyNames.key(spelling)));
      }
    }
    Require.that(
        keys.size() == 1,
        "a keypress is one chord: exactly one key besides CTRL, ALT and SHIFT, not " + keys.size());
    return new Chord(modifiers, keys.get(0));
  }

  /** Returns the held keys. */
  public Set<Modifier> modifiers() {
    return modifiers;
  }

  /**
   * Returns the pressed key: a printable ASCII character with letters in upper case, {@code F1} to
   * {@code F12}, or one of {@code ENTER TAB ESC BACKSPACE DELETE INSERT SPACE UP DOWN LEFT RIGHT
   * HOME END PAGEUP PAGEDOWN}.
   */
  public String key() {
    return key;
  }

  /** Returns the names of the modifiers, then of the key. */
  public List<String> names() {
    List<String> names = new ArrayList<>();
    modifiers.forEach(modifier -> names.add(modifier.name()));
    names.add(key);
    return List.copyOf(names);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Chord that && modifiers.equals(that.modifiers) && key.equals(that.key);
  }

  @Override
  public int hashCode() {
    return names().hashCode();
  }

  /** Returns the chord as in {@code CTRL+A}. */
  @Override
  public String toString() {
    return String.join("+", names());
  }
}
