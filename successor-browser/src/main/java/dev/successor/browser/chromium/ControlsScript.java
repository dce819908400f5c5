package dev.successor.browser.chromium;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.successor.browser.devtools.Reply;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Calls the functions that one document's isolated world has under the name {@code controls}. */
record ControlsScript(Tab tab, World world) {
  /** The group of the handles that a reading takes. */
  static final String HANDLES = "reading";

  /** Lets the page collect the nodes that readings have handed over. */
  static void release(Tab tab) {
    tab.send("Runtime.releaseObjectGroup", Map.of("objectGroup", HANDLES));
  }

  /** Calls a function with some values, and returns its value, or a missing node if it failed. */
  JsonNode value(String function, Object... values) throws InterruptedException {
    return valueOf(send(function, values));
  }

  /** Starts such a call, to be finished by {@link #valueOf}. */
  Reply send(String function, Object... values) {
    return send(function, Arrays.stream(values).map(value -> Map.of("value", value)).toList());
  }

  /** Starts a call with arguments as the protocol spells them, which may be handles. */
  Reply send(String function, List<? extends Map<String, ?>> arguments) {
    return tab.send(
        "Runtime.callFunctionOn",
        world.calling("(...given) => controls." + function + "(...given)", arguments));
  }

  JsonNode valueOf(Reply call) throws InterruptedException {
    return tab.await(call)
        .filter(result -> !result.has("exceptionDetails"))
        .map(result -> result.at("/result/value"))
        .orElse(MissingNode.getInstance());
  }

  /** Returns the handles of the nodes that the last reading numbered, by their numbers. */
  Map<String, String> nodes() throws InterruptedException {
    Map<String, ?> call =
        Map.of(
            "expression",
            "controls.nodes()",
            "uniqueContextId",
            world.uniqueId(),
            "objectGroup",
            HANDLES);
    Optional<String> list = tab.ask("Runtime.evaluate", call).flatMap(ControlsScript::handle);
    if (list.isEmpty()) {
      return Map.of();
    }
    var handles = new HashMap<String, String>();
    JsonNode properties =
        tab.ask("Runtime.getProperties", Map.of("objectId", list.get(), "ownProperties", true))
            .orElseGet(MissingNode::getInstance);
    for (JsonNode each : properties.path("result")) {
      if (each.path("value").has("objectId")) {
        handles.put(each.path("name").asText(), each.at("/value/objectId").asText());
      }
    }
    return handles;
  }

  /** Starts to get a handle in this world for the node that DevTools knows by a number. */
  Reply resolve(int node) {
    return tab.send("DOM.resolveNode", world.resolving(node, HANDLES));
  }

  Optional<String> resolved(Reply resolving) throws InterruptedException {
    return tab.await(resolving).map(found -> found.at("/object/objectId").textValue());
  }

  /** Returns the script of the document in a frame, given the handle of the frame's element. */
  Optional<ControlsScript> inFrame(String owner) throws InterruptedException {
    return tab.ask("DOM.describeNode", Map.of("objectId", owner))
        .flatMap(found -> tab.readerOf(found.at("/node/frameId").asText()))
        .map(inner -> new ControlsScript(tab, inner));
  }

  /** Calls a function with a node and a value, and returns the value that it gives. */
  JsonNode valueOn(String node, String function, Object argument) throws InterruptedException {
    return valueOf(call(node, function, argument, true));
  }

  /** Calls a function with a node and a value, and returns the handle of the node that it gives. */
  Optional<String> nodeOn(String node, String function, Object argument)
      throws InterruptedException {
    return tab.await(call(node, function, argument, false)).flatMap(ControlsScript::handle);
  }

  private Reply call(String node, String function, Object argument, boolean byValue) {
    String declaration = "function (given) { return controls." + function + "(this, given) }";
    return tab.send(
        "Runtime.callFunctionOn",
        Map.of(
            "objectId", node,
            "functionDeclaration", declaration,
            "arguments", List.of(Map.of("value", argument)),
            "returnByValue", byValue));
  }

  private static Optional<String> handle(JsonNode result) {
    return result.has("exceptionDetails")
        ? Optional.empty()
        : Optional.ofNullable(result.at("/result/objectId").textValue());
  }
}
