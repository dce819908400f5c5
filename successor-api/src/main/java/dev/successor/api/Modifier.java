package dev.successor.api;

/** A key held during another key or a pointer action. */
public enum Modifier {
  /** Control, or on a Mac whichever key edits text: Command. */
  CTRL,
  /** Alt, or Option. */
  ALT,
  /** Shift. */
  SHIFT;

  /** Reads any usual spelling, in any case: {@code Control}, {@code cmd}, {@code option}. */
  public static Modifier parse(String spelling) {
    return KeyNames.modifier(spelling).orElseThrow(() -> KeyNames.notAModifier(spelling));
  }
}
