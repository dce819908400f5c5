package dev.successor.browser.chromium;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Calls the script that knows about controls, which a document gets only when it is first needed.
 */
record ControlsScript(Tab tab, World world) {
  /** Its three parts share one scope. */
  static final String SOURCE =
      Scripts.scoped(
          Scripts.load("elements.js") + Scripts.load("reading.js") + Scripts.load("controls.js"));

  private static final String HANDLES = "successor";

  /** Calls a function with some numbers, and returns its value, or a missing node if it failed. */
  JsonNode value(String function, double... numbers) throws InterruptedException {
    String call = "controls." + function + "(..." + Arrays.toString(numbers) + ")";
    return tab.await(tab.evaluate(world, "globalThis.controls ??= " + SOURCE + call))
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
    var handles = new HashMap<String, String>();
    if (list.isPresent()) {
      tab.ask("Runtime.getProperties", Map.of("objectId", list.get(), "ownProperties", true))
          .ifPresent(
              found ->
                  found
                      .path("result")
                      .forEach(
                          each ->
                              handles.put(
                                  each.path("name").asText(),
                                  each.at("/value/objectId").asText())));
    }
    return handles;
  }

  /** Calls a function with a node and a value, and returns the value that it gives. */
  JsonNode valueOn(String node, String function, Object argument) throws InterruptedException {
    return call(node, function, argument, true)
        .map(result -> result.at("/result/value"))
        .orElse(MissingNode.getInstance());
  }

  /** Calls a function with a node and a value, and returns the handle of the node that it gives. */
  Optional<String> nodeOn(String node, String function, Object argument)
      throws InterruptedException {
    return call(node, function, argument, false)
        .filter(result -> !result.has("exceptionDetails"))
        .flatMap(ControlsScript::handle);
  }

  private Optional<JsonNode> call(String node, String function, Object argument, boolean byValue)
      throws InterruptedException {
    String declaration =
        "function (given) { globalThis.controls ??= "
            + SOURCE
            + " return controls."
            + function
            + "(this, given) }";
    return tab.ask(
        "Runtime.callFunctionOn",
        Map.of(
            "objectId", node,
            "functionDeclaration", declaration,
            "arguments", List.of(Map.of("value", argument)),
            "returnByValue", byValue));
  }

  private static Optional<String> handle(JsonNode result) {
    return Optional.ofNullable(result.at("/result/objectId").textValue());
  }
}
