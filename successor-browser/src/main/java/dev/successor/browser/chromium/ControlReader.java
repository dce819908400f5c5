package dev.successor.browser.chromium;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.successor.api.Action;
import dev.successor.api.Control;
import dev.successor.api.Controls;
import dev.successor.api.Point;
import dev.successor.api.Viewport;
import dev.successor.browser.devtools.Reply;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One reading of a tab's controls. A script finds them, and the accessibility tree names them. */
final class ControlReader {
  private static final int MAX_FRAMES = 50;
  private static final int MAX_NODES = 3_000;
  private static final int IN_FLIGHT = 100;
  private static final int SCROLL_PERCENT = 65;

  private final Tab tab;
  private final Viewport viewport;
  private final Controls.Builder screen;
  private final List<Control> panes = new ArrayList<>();
  private int frames;
  private int nodesLeft = MAX_NODES;

  private ControlReader(Tab tab, Viewport viewport) {
    this.tab = tab;
    this.viewport = viewport;
    this.screen = Controls.builder(tab.url(), viewport);
  }

  static Controls read(Tab tab, Viewport viewport) throws InterruptedException {
    var reader = new ControlReader(tab, viewport);
    try {
      reader.readFrame(tab.id(), null, 0, 0, viewport.width(), viewport.height());
    } finally {
      new Locator(tab).release();
    }
    reader.wheel("moreAbove", -1).ifPresent(reader.screen::scrollUp);
    reader.wheel("moreBelow", 1).ifPresent(reader.screen::scrollDown);
    return reader.screen.build();
  }

  /**
   * Where a frame's document lies in its parent's.
   *
   * @param parent the parent's own embedding, unless it is the top document
   * @param script the parent's script
   * @param owner the handle of the frame's element
   */
  private record Embedding(
      @Nullable Embedding parent,
      ControlsScript script,
      String owner,
      double left,
      double top,
      double scale) {}

  /** Reads what lies in a box of a frame: its left, top, right and bottom. */
  private void readFrame(String frame, @Nullable Embedding embedding, double... box)
      throws InterruptedException {
    Optional<ControlsScript> script =
        tab.readerOf(frame).map(world -> new ControlsScript(tab, world));
    JsonNode reading =
        script.isEmpty() || ++frames > MAX_FRAMES
            ? MissingNode.getInstance()
            : script.get().value("read", box);
    if (!reading.isObject() || reading.path("cut").asBoolean()) {
      screen.truncated();
    }
    if (!reading.isObject()) {
      return;
    }
    Map<String, String> handles = script.orElseThrow().nodes();
    var sightings = new Sightings(script.get().world(), accessible(handles));
    if (embedding == null) {
      screen.title(reading.path("title").asText());
      screen.scroll(new Point(reading.at("/scroll/0").asInt(), reading.at("/scroll/1").asInt()));
    }
    reading
        .path("signals")
        .forEach(each -> screen.signal(each.path(0).asText(), each.path(1).asText()));
    if (reading.has("page")) {
      Optional<Control> page = control(reading.path("page"), sightings, embedding);
      page.ifPresent(panes::add);
      page.filter(unused -> embedding != null).ifPresent(screen::control);
    }
    for (JsonNode piece : reading.path("flow")) {
      if (piece.isTextual()) {
        screen.text(piece.asText());
      } else if (piece.path("kind").asText().equals("frame")) {
        String owner = handles.getOrDefault(piece.path("node").asText(), "");
        readInner(
            piece,
            new Embedding(
                embedding,
                script.get(),
                owner,
                piece.path("left").asDouble(),
                piece.path("top").asDouble(),
                piece.path("scale").asDouble(1)));
      } else {
        Optional<Control> control = control(piece, sightings, embedding);
        control.ifPresent(screen::control);
        control.filter(found -> found.kind() == Control.Kind.SCROLL).ifPresent(panes::add);
      }
    }
  }

  private void readInner(JsonNode piece, Embedding embedding) throws InterruptedException {
    String frame =
        tab.ask("DOM.describeNode", Map.of("objectId", embedding.owner()))
            .map(found -> found.at("/node/frameId").asText())
            .orElse("");
    screen.text("\n");
    readFrame(frame, embedding, numbers(piece.path("inner")));
    screen.text("\n");
  }

  /** Asks the accessibility tree about each node, many at a time. */
  private Map<String, JsonNode> accessible(Map<String, String> handles)
      throws InterruptedException {
    Map<String, Reply> replies = new HashMap<>();
    for (int number = 0; handles.containsKey(String.valueOf(number)) && nodesLeft > 0; number++) {
      String key = String.valueOf(number);
      Reply reply =
          tab.send(
              "Accessibility.getPartialAXTree",
              Map.of("objectId", handles.getOrDefault(key, ""), "fetchRelatives", false));
      replies.put(key, reply);
      if (--nodesLeft % IN_FLIGHT == 0) {
        tab.await(reply);
      }
    }
    Map<String, JsonNode> nodes = new HashMap<>();
    for (Map.Entry<String, Reply> each : replies.entrySet()) {
      tab.await(each.getValue()).ifPresent(tree -> nodes.put(each.getKey(), tree.at("/nodes/0")));
    }
    return nodes;
  }

  /** Describes a control, having moved it from its frame onto the screen. */
  private Optional<Control> control(
      JsonNode found, Sightings sightings, @Nullable Embedding embedding)
      throws InterruptedException {
    double[] box = numbers(found.path("box"));
    double x = found.path("x").asDouble();
    double y = found.path("y").asDouble();
    String cover = found.path("cover").textValue();
    for (Embedding in = embedding; in != null; in = in.parent()) {
      for (int edge = 0; edge < box.length; edge++) {
        box[edge] = box[edge] * in.scale() + (edge % 2 == 0 ? in.left() : in.top());
      }
      x = x * in.scale() + in.left();
      y = y * in.scale() + in.top();
      cover =
          cover != null
              ? cover
              : in.script().valueOn(in.owner(), "cover", List.of(x, y)).textValue();
    }
    var bounds =
        new Control.Bounds(
            (int) box[0],
            (int) box[1],
            (int) Math.round(box[2] - box[0]),
            (int) Math.round(box[3] - box[1]));
    var point = new Point((int) x, (int) y);
    Optional<Control.Builder> control =
        sightings.describe(found, bounds).map(each -> each.point(point));
    if (cover != null && control.isPresent()) {
      control.get().coveredBy(cover);
    }
    return control.map(Control.Builder::build);
  }

  /** Returns the turn of the wheel over the largest pane that has room in one direction. */
  private Optional<Action> wheel(String room, int direction) {
    return panes.stream()
        .filter(
            pane -> pane.is(room) && pane.coveredBy().isEmpty() && viewport.contains(pane.point()))
        .max(
            Comparator.comparingLong(pane -> (long) pane.bounds().width() * pane.bounds().height()))
        .map(
            pane -> {
              int height = Math.max(2, Math.min(pane.bounds().height(), viewport.height()));
              return Action.scroll(
                  pane.point().x(), pane.point().y(), 0, direction * height * SCROLL_PERCENT / 100);
            });
  }

  private static double[] numbers(JsonNode box) {
    double[] edges = new double[4];
    Arrays.setAll(edges, edge -> box.path(edge).asDouble());
    return edges;
  }
}
