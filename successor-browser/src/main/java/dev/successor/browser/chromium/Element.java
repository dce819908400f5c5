package dev.successor.browser.chromium;

import com.fasterxml.jackson.databind.JsonNode;
import dev.successor.api.Target;
import dev.successor.browser.devtools.Reply;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * An element as the isolated world sees it. It is valid until {@link Locator#release}.
 *
 * @param object its handle in that world
 * @param node the browser's description of it
 * @param facts the reader script's description of it
 */
record Element(Tab tab, World world, String object, JsonNode node, JsonNode facts) {
  static Optional<Element> describe(Tab tab, World world, String object)
      throws InterruptedException {
    Reply node = tab.send("DOM.describeNode", Map.of("objectId", object));
    Optional<JsonNode> facts = tab.await(call(tab, object, "describe", true));
    return tab.await(node)
        .flatMap(
            described ->
                facts.map(
                    f ->
                        new Element(
                            tab, world, object, described.path("node"), f.at("/result/value"))));
  }

  /** Calls one of the reader script's functions with an object, then some texts. */
  static Reply call(Tab tab, String object, String function, boolean byValue, String... texts) {
    return tab.send(
        "Runtime.callFunctionOn",
        Map.of(
            "objectId", object,
            "functionDeclaration",
                "function (...rest) { return reader." + function + "(this, ...rest) }",
            "arguments",
                Arrays.stream(texts)
                    .map(text -> Map.of("value", text))
                    .collect(Collectors.toList()),
            "returnByValue", byValue,
            "awaitPromise", byValue));
  }

  /** Returns the origin of its document, which is {@code null} for a sandboxed one. */
  String origin() {
    return facts.path("origin").asText();
  }

  boolean isPassword() {
    // The focus is in a frame that cannot be read, where anything may have it.
    return is("password") || node.path("localName").asText().equals("iframe");
  }

  boolean asksForAccount() {
    return is("account");
  }

  boolean isEditable() {
    return is("editable");
  }

  boolean isMultiline() {
    return is("multiline");
  }

  /** Tells whether a field has less room than a text needs, as one of a code's boxes has. */
  boolean isTooShortFor(String text) {
    JsonNode attributes = node.path("attributes");
    for (int name = 0; name < attributes.size(); name += 2) {
      if (attributes.path(name).asText().equals("maxlength")) {
        int room = attributes.path(name + 1).asInt();
        return room > 0 && room < text.length();
      }
    }
    return false;
  }

  /** Tells whether it takes the keys of a code editor, which draws the text elsewhere. */
  boolean isEditor() {
    return is("editor");
  }

  boolean choosesByTyping() {
    return is("chooses");
  }

  /** Sets a date, time, color or slider to a value in its standard form, if the text is one. */
  boolean pick(String text) throws InterruptedException {
    return is("wholeValue") && is("editable") && succeeds("pick", text);
  }

  /** Types text that must not reach any other document, and tells whether all of it went in. */
  boolean insert(String text) throws InterruptedException {
    return succeeds("insert", text);
  }

  /** Describes the element by the role and name that Chromium computes for it. */
  Target asTarget(boolean password) throws InterruptedException {
    return target(tab, world, node, facts, password);
  }

  /** Describes an element to which no handle is held. */
  static Target target(Tab tab, World world, JsonNode node, JsonNode facts, boolean password)
      throws InterruptedException {
    int id = node.path("backendNodeId").asInt();
    JsonNode accessible =
        tab.ask(
                "Accessibility.getPartialAXTree",
                Map.of("backendNodeId", id, "fetchRelatives", false))
            .map(tree -> tree.at("/nodes/0"))
            .orElse(node.path("none"));
    String role = accessible.at("/role/value").asText("none");
    String name = accessible.at("/name/value").asText("").strip();
    name = name.isEmpty() ? facts.path("words").asText("") : name;
    if (name.isEmpty()
        && (facts.path("control").asBoolean() || facts.path("editable").asBoolean())) {
      name = listedName(tab, world, id);
    }
    Target.Kind kind =
        facts.path("control").asBoolean() ? Target.Kind.CONTROL : Target.Kind.CONTENT;
    return Target.of(
            password ? Target.Kind.PASSWORD : kind,
            role.equals("none") ? "generic" : role,
            name,
            world.elementOf(id))
        .withDefaultButton(facts.path("submitter").asText(""));
  }

  /** Returns the name that a reading of controls gives a nameless one. */
  private static String listedName(Tab tab, World world, int node) throws InterruptedException {
    Optional<String> object =
        tab.ask("DOM.resolveNode", world.resolving(node, Locator.HANDLES))
            .map(found -> found.at("/object/objectId").textValue());
    return object.isEmpty()
        ? ""
        : tab.await(call(tab, object.get(), "listedName", true))
            .map(result -> result.at("/result/value").asText(""))
            .orElse("");
  }

  private boolean succeeds(String function, String text) throws InterruptedException {
    // A dialog that interrupts the call was opened by the page's answer to the new value.
    return tab.await(call(tab, object, function, true, text))
        .map(result -> result.at("/result/value").asBoolean())
        .orElseGet(tab::isOutOfReach);
  }

  private boolean is(String fact) {
    return facts.path(fact).asBoolean();
  }
}
