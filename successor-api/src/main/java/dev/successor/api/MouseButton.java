package dev.successor.api;

/** The button of a click. */
public enum MouseButton {
  /** The primary button. */
  LEFT,
  /** The context-menu button. */
  RIGHT,
  /** The wheel button. */
  MIDDLE
}
