package dev.successor.core.report;

import dev.successor.api.JsonObject;
import dev.successor.api.Viewport;
import dev.successor.core.receipt.OutputFolder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A run's screenshots. Each distinct picture is stored once, at the end of the page, and shown by
 * reference wherever it is needed. Only one is ever in memory.
 */
final class Screens {
  /** A browser is slow to open much more. Pictures past this are read from beside the report. */
  static final int MAX_EMBEDDED_BYTES = 48_000_000;

  private static final int MAX_PNG_BYTES = 16_000_000;

  private final RunFolder folder;
  private final Viewport viewport;
  private final List<JsonObject> screenshots;
  private final Map<String, Integer> firstByHash = new HashMap<>();
  private final Set<Integer> linked = new HashSet<>();

  Screens(RunFolder folder, Viewport viewport) {
    this.folder = folder;
    this.viewport = viewport;
    this.screenshots = folder.receipt().objects("screenshots");
    List<Integer> distinct = new ArrayList<>();
    for (int i = 0; i < screenshots.size(); i++) {
      if (firstByHash.putIfAbsent(hash(i), i) == null) {
        distinct.add(i);
      }
    }
    // How a run ended matters most, so the newest pictures are the ones that are kept.
    long bytes = 0;
    Optional<Integer> last = last().map(this::original);
    for (int i = distinct.size() - 1; i >= 0; i--) {
      int number = distinct.get(i);
      bytes += folder.size(OutputFolder.screenshotName(number));
      if (bytes > MAX_EMBEDDED_BYTES && !last.equals(Optional.of(number))) {
        linked.add(number);
      }
    }
  }

  /** Returns the number of the last screenshot, if there is any. */
  Optional<Integer> last() {
    return screenshots.isEmpty() ? Optional.empty() : Optional.of(screenshots.size() - 1);
  }

  /** Returns how many pictures need the run's folder to be seen. */
  int linked() {
    return linked.size();
  }

  boolean has(int number) {
    return number >= 0 && number < screenshots.size();
  }

  int width() {
    return viewport.width();
  }

  /** Opens an SVG that shows a screenshot, for the caller to draw on and close. */
  void open(Html html, int number, Object... attributes) {
    String box = "0 0 " + viewport.width() + " " + viewport.height();
    html.open("svg", Stream.concat(Stream.of("viewBox", box), Stream.of(attributes)).toArray());
    html.open("use", "href", "#" + id(original(number))).close();
  }

  /** Writes the pictures that {@link #open} refers to. */
  void define(Html html) {
    html.open("svg", "class", "store", "aria-hidden", "true").open("defs");
    for (int i = 0; i < screenshots.size(); i++) {
      if (original(i) == i) {
        define(html, i);
      }
    }
    html.close().close();
  }

  private void define(Html html, int number) {
    String id = id(number);
    String name = OutputFolder.screenshotName(number);
    int width = viewport.width();
    int height = viewport.height();
    if (linked.contains(number)) {
      html.open("image", "id", id, "width", width, "height", height, "href", name).close();
      return;
    }
    folder
        .file(name, hash(number), MAX_PNG_BYTES)
        .ifPresentOrElse(
            png -> html.png(id, width, height, png),
            () ->
                html.element("text", name + " is missing or changed", "id", id, "x", 40, "y", 80));
  }

  /** Draws where an action was aimed, if it has a place. */
  static void draw(Html html, JsonObject action) {
    if (action.has("path")) {
      List<JsonObject> path = action.objects("path");
      line(html, path.stream().map(Screens::point).collect(Collectors.joining(" ")));
      path.stream().findFirst().ifPresent(start -> circle(html, "ring", start, 24));
      path.forEach(point -> circle(html, "dot", point, 6));
    } else if (action.has("x")) {
      if (action.has("scroll_y")) {
        arrow(html, action);
      }
      circle(html, "ring", action, 24);
      circle(html, "dot", action, 6);
    }
  }

  // The arrow shows a scroll's direction. Its distance is in the step's title.
  private static void arrow(Html html, JsonObject scroll) {
    long x = scroll.integer("x");
    long y = scroll.integer("y");
    long dx = Long.signum(scroll.integer("scroll_x"));
    long dy = Long.signum(scroll.integer("scroll_y"));
    String tip = (x + 90 * dx) + "," + (y + 90 * dy);
    String left = (x + 72 * dx - 14 * dy) + "," + (y + 72 * dy + 14 * dx);
    String right = (x + 72 * dx + 14 * dy) + "," + (y + 72 * dy - 14 * dx);
    line(html, String.join(" ", point(scroll), tip, left, tip, right));
  }

  private static void line(Html html, String points) {
    html.open("polyline", "class", "trail", "points", points).close();
  }

  private static void circle(Html html, String kind, JsonObject at, int radius) {
    html.open("circle", "class", kind, "cx", at.integer("x"), "cy", at.integer("y"), "r", radius)
        .close();
  }

  private static String point(JsonObject at) {
    return at.integer("x") + "," + at.integer("y");
  }

  /** Returns the number of the first screenshot that is the same picture. */
  int original(int number) {
    return has(number) ? firstByHash.getOrDefault(hash(number), number) : number;
  }

  private String hash(int number) {
    return screenshots.get(number).string("sha256");
  }

  private static String id(int number) {
    return "screen-" + number;
  }
}
