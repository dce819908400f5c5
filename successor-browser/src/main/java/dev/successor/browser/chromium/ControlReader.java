package dev.successor.browser.chromium;

import com.fasterxml.jackson.databind.JsonNode;
import dev.successor.api.Action;
import dev.successor.api.Control;
import dev.successor.api.Controls;
import dev.successor.api.Point;
import dev.successor.api.Step.Operation;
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
  private static final int MAX_NODES = 5_000;
  private static final int IN_FLIGHT = 100;
  // Two UTF-16 units for each character of a value that is kept, and one character more.
  private static final int MAX_VALUE = 8_002;

  private final Tab tab;
  private final Viewport viewport;
  private final ControlIds ids;
  private final Controls.Builder screen;
  private final List<Control> panes = new ArrayList<>();
  private int frames;
  private int nodesLeft = MAX_NODES;

  private ControlReader(Tab tab, Viewport viewport, ControlIds ids) {
    this.tab = tab;
    this.viewport = viewport;
    this.ids = ids;
    this.screen = Controls.builder(tab.url(), viewport);
  }

  static Controls read(Tab tab, Viewport viewport, ControlIds ids) throws InterruptedException {
    var reader = new ControlReader(tab, viewport, ids);
    try {
      Optional<ControlsScript> top =
          tab.readerOf(tab.id()).map(world -> new ControlsScript(tab, world));
      reader.readFrame(top, null, 0, 0, viewport.width(), viewport.height());
    } finally {
      ControlsScript.release(tab);
    }
    reader.wheel("moreAbove", Operation.SCROLL_UP).ifPresent(reader.screen::scrollUp);
    reader.wheel("moreBelow", Operation.SCROLL_DOWN).ifPresent(reader.screen::scrollDown);
    reader.wheel("moreLeft", Operation.SCROLL_LEFT).ifPresent(reader.screen::scrollLeft);
    reader.wheel("moreRight", Operation.SCROLL_RIGHT).ifPresent(reader.screen::scrollRight);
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

  /** One document that has been read, and the handles of the nodes that its script numbered. */
  private record Frame(
      ControlsScript script,
      @Nullable Embedding embedding,
      Map<String, String> handles,
      Sightings sightings) {
    String handleOf(JsonNode piece) {
      return handles.getOrDefault(piece.path("node").asText(), "");
    }
  }

  /** Reads what lies in a box of a frame: its left, top, right and bottom. */
  private void readFrame(
      Optional<ControlsScript> found, @Nullable Embedding embedding, double... box)
      throws InterruptedException {
    if (found.isEmpty() || ++frames > MAX_FRAMES) {
      screen.truncated();
      return;
    }
    ControlsScript script = found.get();
    boolean knowsListeners = Listeners.tell(script);
    JsonNode reading = script.value("read", box[0], box[1], box[2], box[3]);
    if (!knowsListeners || !reading.isObject() || reading.path("cut").asBoolean()) {
      screen.truncated();
    }
    if (!reading.isObject()) {
      return;
    }
    Map<String, String> handles = script.nodes();
    var frame =
        new Frame(script, embedding, handles, new Sightings(script.world(), accessible(handles)));
    if (embedding == null) {
      screen.title(reading.path("title").asText());
      screen.scroll(new Point(reading.at("/scroll/0").asInt(), reading.at("/scroll/1").asInt()));
    }
    reading
        .path("signals")
        .forEach(each -> screen.signal(each.path(0).asText(), each.path(1).asText()));
    if (reading.has("page") && embedding == null) {
      panes.add(place(reading.path("page"), frame).build());
    } else if (reading.has("page")) {
      addControl(reading.path("page"), frame);
    }
    for (JsonNode piece : reading.path("flow")) {
      switch (piece.path("kind").asText()) {
        case "" -> screen.text(piece.asText());
        case "image" -> screen.image(piece.path("words").asText());
        case "frame" -> readInner(piece, frame);
        default -> addControl(piece, frame);
      }
    }
  }

  private void readInner(JsonNode piece, Frame outer) throws InterruptedException {
    var embedding =
        new Embedding(
            outer.embedding(),
            outer.script(),
            outer.handleOf(piece),
            piece.path("left").asDouble(),
            piece.path("top").asDouble(),
            piece.path("scale").asDouble(1));
    readFrame(outer.script().inFrame(embedding.owner()), embedding, numbers(piece.path("inner")));
  }

  private void addControl(JsonNode seen, Frame frame) throws InterruptedException {
    Sightings sightings = frame.sightings();
    if (!sightings.isControl(seen)) {
      return;
    }
    Optional<String> element = sightings.elementOf(seen);
    if (sightings.isDisabled(seen)) {
      screen.disabled(place(seen, frame).build());
    } else if (element.isEmpty()) {
      // What cannot be told from its like could not be checked before a step.
      screen.truncated();
    } else {
      Control control = place(seen, frame).number(ids.numberOf(element.get())).build();
      screen.control(control);
      if (control.kind() == Control.Kind.SCROLL) {
        panes.add(control);
      }
    }
    screen.text(sightings.unsaid(seen));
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
  private Control.Builder place(JsonNode seen, Frame frame) throws InterruptedException {
    double x = seen.path("x").asDouble();
    double y = seen.path("y").asDouble();
    String cover = seen.path("cover").textValue();
    for (Embedding in = frame.embedding(); in != null; in = in.parent()) {
      x = x * in.scale() + in.left();
      y = y * in.scale() + in.top();
      cover =
          cover != null
              ? cover
              : in.script().valueOn(in.owner(), "cover", List.of(x, y)).textValue();
    }
    FieldValue value = FieldValue.of(tab, seen, frame.handleOf(seen), MAX_VALUE);
    Control.Builder control =
        frame
            .sightings()
            .describe(seen, onScreen(seen.path("box"), frame), value)
            .point(new Point((int) x, (int) y));
    if (seen.has("clear")) {
      control.clear(onScreen(seen.path("clear"), frame));
    }
    return cover == null ? control : control.coveredBy(cover);
  }

  private static Control.Bounds onScreen(JsonNode edges, Frame frame) {
    double[] box = numbers(edges);
    for (Embedding in = frame.embedding(); in != null; in = in.parent()) {
      for (int edge = 0; edge < box.length; edge++) {
        box[edge] = box[edge] * in.scale() + (edge % 2 == 0 ? in.left() : in.top());
      }
    }
    return new Control.Bounds(
        (int) box[0],
        (int) box[1],
        (int) Math.round(box[2] - box[0]),
        (int) Math.round(box[3] - box[1]));
  }

  /** Returns the turn of the wheel over the largest pane that has room in one direction. */
  private Optional<Action> wheel(String room, Operation direction) {
    return panes.stream()
        .filter(
            pane -> pane.is(room) && pane.coveredBy().isEmpty() && viewport.contains(pane.point()))
        .max(
            Comparator.comparingLong(pane -> (long) pane.bounds().width() * pane.bounds().height()))
        .map(pane -> pane.scroll(direction));
  }

  private static double[] numbers(JsonNode box) {
    double[] edges = new double[4];
    Arrays.setAll(edges, edge -> box.path(edge).asDouble());
    return edges;
  }
}
