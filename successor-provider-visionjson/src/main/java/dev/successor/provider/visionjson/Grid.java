package dev.successor.provider.visionjson;

import dev.successor.api.Point;
import dev.successor.api.Viewport;
import dev.successor.core.provider.ActionReader;
import dev.successor.internal.Require;

/** A coordinate space laid over a screen. */
final class Grid implements ActionReader.Scale {
  private static final int PATCH = 28;

  /** One side, on which the model's numbers run from 0 to {@code last}. */
  private record Axis(String name, int pixels, int extent, int last) {
    static Axis of(String name, int pixels, CoordinateSpace space) {
      // Halves go to the even multiple, as they do in the servers' Python.
      int resized = (int) Math.rint((double) pixels / PATCH) * PATCH;
      return switch (space) {
        case PIXELS -> new Axis(name, pixels, pixels, pixels - 1);
        case THOUSANDTHS -> new Axis(name, pixels, 1000, 1000);
        case FRACTIONS -> new Axis(name, pixels, 1, 1);
        case RESIZED_PIXELS -> new Axis(name, pixels, resized, resized - 1);
      };
    }

    int toPixel(double value) {
      // Checked here, because the session's refusal would speak of pixels that the model never saw.
      Require.that(value >= 0 && value <= last, name + " must be from 0 to " + last);
      return (int) Math.min(Math.round(value * pixels / extent), pixels - 1);
    }
  }

  private final Axis across;
  private final Axis down;

  Grid(CoordinateSpace space, Viewport screen) {
    across = Axis.of("x", screen.width(), space);
    down = Axis.of("y", screen.height(), space);
  }

  int lastX() {
    return across.last;
  }

  int lastY() {
    return down.last;
  }

  @Override
  public Point toPixel(double x, double y) {
    return new Point(across.toPixel(x), down.toPixel(y));
  }
}
