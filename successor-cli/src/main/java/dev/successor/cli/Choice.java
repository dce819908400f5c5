package dev.successor.cli;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Reads a flag's value as one of an enum's constants, which flags spell with hyphens. */
final class Choice {
  private Choice() {}

  static <T extends Enum<T>> T of(String flag, String value, T[] choices) {
    List<String> names = Arrays.stream(choices).map(choice -> spell(choice.name())).toList();
    int index = names.indexOf(spell(value));
    if (index < 0) {
      throw Invocation.invalid(flag + " must be one of " + String.join(", ", names));
    }
    return choices[index];
  }

  static String spell(String name) {
    return name.toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
