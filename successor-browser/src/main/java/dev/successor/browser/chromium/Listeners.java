package dev.successor.browser.chromium;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.successor.browser.devtools.Reply;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.StreamSupport;

/**
 * Tells a document's script which of its elements listen for a person. No script can ask that, and
 * wrapping {@code addEventListener} would show, so DevTools is asked.
 */
final class Listeners {
  // The bits of signs.js.
  private static final int PRESS = 1;
  private static final int HOVER = 2;
  private static final int KEYS = 4;
  private static final int FOCUS = 8;

  // A framework's root listens for every kind of event, on behalf of all that is in it.
  private static final int MOST_TYPES = 24;
  private static final int MAX_NEW_NODES = 4_000;

  private final ControlsScript script;
  private final Tab tab;
  private final Map<Integer, Integer> bits = new LinkedHashMap<>();

  private Listeners(ControlsScript script) {
    this.script = script;
    this.tab = script.tab();
  }

  /** Prepares a script for a reading, and tells whether it could be told of every listener. */
  static boolean tell(ControlsScript script) throws InterruptedException {
    var listeners = new Listeners(script);
    Optional<Reply> handlers = listeners.askLibraries();
    listeners.addListeners();
    if (handlers.isPresent()) {
      listeners.pairsOf(handlers.get()).forEach(listeners::add);
    }
    return listeners.bits.isEmpty() || listeners.handOver();
  }

  private Optional<Reply> askLibraries() {
    return tab.pageWorlds().stream()
        .filter(world -> world.frame().equals(script.world().frame()))
        .findFirst()
        .map(world -> askForPairs(world, Scripts.HANDLERS));
  }

  /** Starts an expression whose value is a list of pairs: an element and a number. */
  private Reply askForPairs(World world, String expression) {
    return tab.send(
        "Runtime.evaluate",
        Map.of(
            "expression",
            expression,
            "uniqueContextId",
            world.uniqueId(),
            "objectGroup",
            ControlsScript.HANDLES,
            "silent",
            true,
            "serializationOptions",
            Map.of("serialization", "deep", "maxDepth", 3)));
  }

  /** Returns each pair's number, by the number that DevTools has for its element. */
  private Map<Integer, Integer> pairsOf(Reply reply) throws InterruptedException {
    Map<Integer, Integer> pairs = new LinkedHashMap<>();
    JsonNode found = tab.await(reply).orElseGet(MissingNode::getInstance);
    for (JsonNode pair : found.at("/result/deepSerializedValue/value")) {
      pairs.put(pair.at("/value/0/value/backendNodeId").asInt(), pair.at("/value/1/value").asInt());
    }
    return pairs;
  }

  private void addListeners() throws InterruptedException {
    // Each handle must be in the page's own world: asked through any other, DevTools can crash the
    // page. It is in no group, so that the source of each listener is left out.
    Map<Reply, Integer> depths = new LinkedHashMap<>();
    pairsOf(askForPairs(script.world(), "controls.survey()"))
        .forEach(
            (node, depth) ->
                depths.put(tab.send("DOM.resolveNode", Map.of("backendNodeId", node)), depth));
    List<Reply> replies = new ArrayList<>();
    for (Map.Entry<Reply, Integer> root : depths.entrySet()) {
      Optional<String> handle = script.resolved(root.getKey());
      if (handle.isPresent()) {
        replies.add(
            tab.send(
                "DOMDebugger.getEventListeners",
                Map.of("objectId", handle.get(), "depth", root.getValue(), "pierce", true)));
        tab.send("Runtime.releaseObject", Map.of("objectId", handle.get()));
      }
    }

    Map<Integer, Set<String>> types = new HashMap<>();
    for (Reply reply : replies) {
      for (JsonNode each : tab.await(reply).orElseGet(MissingNode::getInstance).path("listeners")) {
        types
            .computeIfAbsent(each.path("backendNodeId").asInt(), node -> new HashSet<>())
            .add(each.path("type").asText());
      }
    }
    types.values().removeIf(ofNode -> ofNode.size() > MOST_TYPES);
    types.forEach((node, ofNode) -> ofNode.forEach(type -> add(node, bitOf(type))));
  }

  private void add(int node, int more) {
    if (node > 0 && more != 0) {
      bits.merge(node, more, (some, others) -> some | others);
    }
  }

  private static int bitOf(String type) {
    return switch (type) {
      case "click",
          "dblclick",
          "contextmenu",
          "mousedown",
          "mouseup",
          "pointerdown",
          "pointerup",
          "drop" ->
          PRESS;
      case "mouseover", "mouseenter", "mousemove", "pointerover", "pointerenter", "pointermove" ->
          HOVER;
      case "keydown", "keyup", "keypress" -> KEYS;
      case "focus", "focusin" -> FOCUS;
      default -> 0;
    };
  }

  /** The script remembers nodes by their numbers, so each has to be handed over only once. */
  private boolean handOver() throws InterruptedException {
    JsonNode unknown = script.value("listen", bits);
    Map<Integer, Reply> resolving = new LinkedHashMap<>();
    StreamSupport.stream(unknown.spliterator(), false)
        .limit(MAX_NEW_NODES)
        .forEach(node -> resolving.put(node.asInt(), script.resolve(node.asInt())));
    List<Integer> numbers = new ArrayList<>();
    List<Map<String, ?>> arguments = new ArrayList<>();
    for (Map.Entry<Integer, Reply> each : resolving.entrySet()) {
      Optional<String> handle = script.resolved(each.getValue());
      if (handle.isPresent()) {
        numbers.add(each.getKey());
        arguments.add(Map.of("objectId", handle.get()));
      }
    }
    if (!numbers.isEmpty()) {
      arguments.addAll(0, List.of(Map.of("value", numbers), Map.of("value", bits)));
      script.send("introduce", arguments);
    }
    return unknown.size() <= MAX_NEW_NODES;
  }
}
