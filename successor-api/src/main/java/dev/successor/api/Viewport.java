package dev.successor.api;

import dev.successor.internal.Require;

/**
 * The size of the screen, and of every screenshot.
 *
 * @param width 320 to 2,000 pixels
 * @param height 240 to 2,000 pixels
 */
public record Viewport(int width, int height) {
  /** 1024 by 768, which every inline task has. */
  public static final Viewport DEFAULT = new Viewport(1024, 768);

  /** Checks the size. Providers refuse longer sides once a request holds many images. */
  public Viewport {
    Require.inRange("viewport width", width, 320, 2000);
    Require.inRange("viewport height", height, 240, 2000);
  }

  /** Tells whether the point is on the screen. */
  public boolean contains(Point point) {
    return point.x() >= 0 && point.x() < width && point.y() >= 0 && point.y() < height;
  }

  /** Returns {@code {"height", "width"}}. */
  public JsonObject toJson() {
    return JsonObject.builder().put("width", width).put("height", height).build();
  }

  @Override
  public String toString() {
    return width + "x" + height;
  }
}
