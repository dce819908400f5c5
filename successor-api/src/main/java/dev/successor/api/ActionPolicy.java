package dev.successor.api;

/**
 * Which actions a run accepts. Both policies refuse browser and system shortcuts and points off the
 * screen, and both check a whole batch before any of it runs.
 */
public enum ActionPolicy {
  /**
   * Adds to {@link #STRICT} what models really emit: character keys, editing and navigation chords,
   * an app's own shortcuts such as {@code CTRL+S} and {@code F2}, modifiers on the pointer, triple
   * click, back and forward, in batches of up to 20. A refused batch spends its turn and is
   * explained; the third in a row ends the run.
   */
  STANDARD(20),

  /**
   * Click, double click, move, drag, scroll, type, wait, screenshot, {@code CTRL+A} and the twelve
   * keys {@code ENTER TAB ESC BACKSPACE DELETE SPACE UP DOWN LEFT RIGHT HOME END}, in batches of up
   * to 5. The first refused batch ends the run.
   */
  STRICT(5);

  private final int maxBatch;

  ActionPolicy(int maxBatch) {
    this.maxBatch = maxBatch;
  }

  /** Returns the most actions that one turn may hold. */
  public int maxBatch() {
    return maxBatch;
  }
}
