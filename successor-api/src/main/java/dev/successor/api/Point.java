package dev.successor.api;

/**
 * A pixel of a screenshot.
 *
 * @param x pixels from the left edge, from 0
 * @param y pixels from the top edge, from 0
 */
public record Point(int x, int y) {
  @Override
  public String toString() {
    return "(" + x + ", " + y + ")";
  }
}
