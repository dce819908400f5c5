package dev.successor.browser.chromium;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.successor.api.Point;
import dev.successor.browser.devtools.Reply;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Finds a tab's elements, through frames and shadow trees, without the page noticing. */
record Locator(Tab tab) {
  static final String HANDLES = "successor";
  // Their shadow trees are the browser's own.
  private static final Set<String> FIELDS = Set.of("input", "textarea", "select", "option");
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

  /**
   * Describes what {@link #at} would find, in a third of the round trips on a plain page, and aims
   * the next press at it.
   */
  Optional<Aim> aimAt(Point point) throws InterruptedException {
    Optional<Aim> plain = aimInTopDocument(point);
    Optional<Element> found = plain.isPresent() ? Optional.empty() : at(point);
    if (found.isEmpty()) {
      return plain;
    }
    Element element = found.get();
    tab.send(
        "Runtime.callFunctionOn",
        Map.of(
            "objectId",
            element.object(),
            "functionDeclaration",
            "function () { press.aim(this) }"));
    return Optional.of(
        new Aim(tab, point, element.world(), element.asTarget(element.isPassword())));
  }

  /** Asks the top document alone, which cannot see into a frame or a closed shadow tree. */
  private Optional<Aim> aimInTopDocument(Point point) throws InterruptedException {
    Optional<World> top = tab.readerOf(tab.id());
    if (top.isEmpty()) {
      return Optional.empty();
    }
    Map<String, ?> question =
        Map.of(
            "expression",
            "press.aimAt(reader.describeAt(" + point.x() + ", " + point.y() + "))",
            "uniqueContextId",
            top.get().uniqueId(),
            "objectGroup",
            HANDLES,
            // Unlike a script, this names each node and shows a shadow root even if it is closed.
            "serializationOptions",
            Map.of("serialization", "deep"));
    JsonNode found =
        tab.ask("Runtime.evaluate", question)
            .map(answer -> answer.at("/result/deepSerializedValue/value"))
            .orElseGet(MissingNode::getInstance);
    JsonNode hit = found.at("/0/value");
    if (!hit.path("shadowRoot").isNull() && !FIELDS.contains(hit.path("localName").asText())) {
      tab.evaluate(top.get(), "press.finish()");
      return Optional.empty();
    }
    // A node that occurs twice is described only the first time.
    JsonNode node = found.path(1).has("value") ? found.at("/1/value") : hit;
    ObjectNode facts = JsonNodeFactory.instance.objectNode();
    found.at("/2/value").forEach(fact -> facts.set(fact.path(0).asText(), fact.at("/1/value")));
    boolean password = facts.path("password").asBoolean();
    return Optional.of(
        new Aim(tab, point, top.get(), Element.target(tab, top.get(), node, facts, password)));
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
