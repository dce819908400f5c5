package dev.successor.browser.chromium;

import com.fasterxml.jackson.databind.JsonNode;
import dev.successor.api.Point;
import dev.successor.browser.devtools.Reply;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds a tab's elements, through frames and shadow trees, without the page noticing. */
record Locator(Tab tab) {
  private static final String HANDLES = "successor";
  private static final int MAX_NESTING = 32;

  /** Returns the control under a point, or else whatever is drawn there. */
  Optional<Element> at(Point point) throws InterruptedException {
    Optional<JsonNode> metrics = tab.await(tab.send("Page.getLayoutMetrics"));
    if (metrics.isEmpty()) {
      return Optional.empty();
    }
    JsonNode scrolled = metrics.get().path("cssLayoutViewport");
    Optional<JsonNode> hit =
        tab.ask(
            "DOM.getNodeForLocation",
            Map.of(
                "x", point.x() + scrolled.path("pageX").asInt(),
                "y", point.y() + scrolled.path("pageY").asInt()));
    Optional<World> world = hit.flatMap(node -> tab.readerOf(node.path("frameId").asText()));
    return world.isEmpty() ? Optional.empty() : from(world.get(), hit.get(), "operated");
  }

  /** Returns the element that keys would go to. */
  Optional<Element> focused() throws InterruptedException {
    Optional<Element> found = focusedIn(tab.id());
    for (int depth = 0; found.isPresent() && depth < MAX_NESTING; depth++) {
      Element outer = found.get();
      JsonNode shadow = outer.node().at("/shadowRoots/0");
      Optional<Element> inner = Optional.empty();
      if (shadow.path("shadowRootType").asText().equals("closed")) {
        inner = from(outer.world(), shadow, "focusIn");
      } else if (outer.node().has("contentDocument")) {
        inner = focusedIn(outer.node().path("frameId").asText());
      }
      if (inner.isEmpty()) {
        break;
      }
      found = inner;
    }
    return found;
  }

  /** Tells whether any frame has a password field, shown or not. */
  boolean seesPasswordField() throws InterruptedException {
    List<Reply> replies =
        tab.readers().stream().map(world -> tab.evaluate(world, "reader.hasPassword()")).toList();
    for (Reply reply : replies) {
      if (tab.await(reply).map(result -> result.at("/result/value").asBoolean(true)).orElse(true)) {
        return true;
      }
    }
    return false;
  }

  /** Lets the page collect the elements that were found. */
  void release() {
    tab.send("Runtime.releaseObjectGroup", Map.of("objectGroup", HANDLES));
  }

  private Optional<Element> focusedIn(String frame) throws InterruptedException {
    Optional<World> world = tab.readerOf(frame);
    if (world.isEmpty()) {
      return Optional.empty();
    }
    Map<String, ?> focus =
        Map.of(
            "expression",
            "reader.focusIn(document)",
            "uniqueContextId",
            world.get().uniqueId(),
            "objectGroup",
            HANDLES);
    return element(world.get(), tab.send("Runtime.evaluate", focus));
  }

  /** Returns the element that one of the reader script's functions finds, starting at a node. */
  private Optional<Element> from(World world, JsonNode node, String function)
      throws InterruptedException {
    Map<String, ?> wanted =
        Map.of(
            "backendNodeId", node.path("backendNodeId").asInt(),
            "executionContextId", world.id(),
            "objectGroup", HANDLES);
    Optional<String> start =
        tab.ask("DOM.resolveNode", wanted).map(found -> found.at("/object/objectId").textValue());
    return start.isEmpty()
        ? Optional.empty()
        : element(world, Element.call(tab, start.get(), function, false));
  }

  private Optional<Element> element(World world, Reply search) throws InterruptedException {
    Optional<String> object =
        tab.await(search).map(found -> found.at("/result/objectId").textValue());
    return object.isEmpty() ? Optional.empty() : Element.describe(tab, world, object.get());
  }
}
