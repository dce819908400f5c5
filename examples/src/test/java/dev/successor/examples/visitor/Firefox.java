package dev.successor.examples.visitor;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Firefox over WebDriver BiDi, in its dark theme, so that both themes get checked. */
final class Firefox extends Browser {
  private static final String SHIFT = "\uE008";
  // With no DNS, it reaches only the addresses that a test gives it.
  private static final String PREFERENCES =
      """
      user_pref("network.dns.disabled", true);
      user_pref("network.proxy.type", 0);
      user_pref("network.captive-portal-service.enabled", false);
      user_pref("network.connectivity-service.enabled", false);
      user_pref("intl.accept_languages", "en-US");
      user_pref("layout.css.prefers-color-scheme.content-override", 0);
      user_pref("ui.useOverlayScrollbars", 1);
      user_pref("browser.download.folderList", 2);
      user_pref("browser.download.alwaysOpenPanel", false);
      user_pref("browser.download.dir", %s);
      """;

  private final Path profile;
  private Connection connection;
  private String tab;

  Firefox(Path profile, Path downloads) throws IOException {
    super(
        System.getenv("SUCCESSOR_FIREFOX"),
        "--headless",
        "--no-remote",
        "--remote-debugging-port=0",
        "--profile",
        withPreferences(profile, downloads),
        "about:blank");
    this.profile = profile;
  }

  private static String withPreferences(Path profile, Path downloads) throws IOException {
    Files.writeString(
        profile.resolve("user.js"),
        PREFERENCES.formatted(Connection.JSON.writeValueAsString(downloads.toString())));
    return profile.toString();
  }

  @Override
  void connect() throws Exception {
    Path portFile = profile.resolve("WebDriverBiDiServer.json");
    Patience.await(
        "Firefox", () -> Files.exists(portFile) && Files.readString(portFile).contains("}"));
    int port = Connection.JSON.readTree(portFile.toFile()).get("ws_port").asInt();
    connection = new Connection("ws://127.0.0.1:" + port + "/session", this::hear);
    call("session.new", Map.of("capabilities", Map.of()));
    tab = call("browsingContext.create", Map.of("type", "tab")).get("context").asText();
    call(
        "session.subscribe", Map.of("events", List.of("log.entryAdded"), "contexts", List.of(tab)));
  }

  private void hear(JsonNode event) {
    if (event.at("/params/level").asText().equals("error")) {
      faults.add(event.toString());
    }
  }

  @Override
  void navigate(String url) throws Exception {
    call("browsingContext.navigate", Map.of("context", tab, "url", url, "wait", "complete"));
  }

  @Override
  String evaluate(String expression) throws Exception {
    return run(expression).path("value").asText();
  }

  private JsonNode run(String expression) throws Exception {
    JsonNode result =
        call(
            "script.evaluate",
            Map.of(
                "expression", expression, "target", Map.of("context", tab), "awaitPromise", true));
    if (result.has("exceptionDetails")) {
      throw new AssertionError(result.get("exceptionDetails").toString());
    }
    return result.get("result");
  }

  @Override
  void press(Key key, boolean shifted) throws Exception {
    Stream<Map<String, String>> stroke = stroke(key.webDriver);
    perform(
        shifted
            ? Stream.of(Stream.of(key("keyDown", SHIFT)), stroke, Stream.of(key("keyUp", SHIFT)))
                .flatMap(part -> part)
            : stroke);
  }

  @Override
  void type(String text) throws Exception {
    perform(text.codePoints().mapToObj(Character::toString).flatMap(Firefox::stroke));
  }

  private static Stream<Map<String, String>> stroke(String value) {
    return Stream.of(key("keyDown", value), key("keyUp", value));
  }

  private static Map<String, String> key(String type, String value) {
    return Map.of("type", type, "value", value);
  }

  private void perform(Stream<Map<String, String>> keys) throws Exception {
    var keyboard = Map.of("type", "key", "id", "keyboard", "actions", keys.toList());
    call("input.performActions", Map.of("context", tab, "actions", List.of(keyboard)));
  }

  @Override
  void choose(Path file) throws Exception {
    var input = Map.of("sharedId", run("document.activeElement").get("sharedId"));
    call(
        "input.setFiles",
        Map.of("context", tab, "element", input, "files", List.of(file.toString())));
  }

  @Override
  void resize(int width, int height) throws Exception {
    call(
        "browsingContext.setViewport",
        Map.of("context", tab, "viewport", Map.of("width", width, "height", height)));
  }

  @Override
  void setOffline(boolean offline) throws Exception {
    JsonNode conditions = Connection.JSON.readTree(offline ? "{\"type\": \"offline\"}" : "null");
    call(
        "emulation.setNetworkConditions",
        Map.of("contexts", List.of(tab), "networkConditions", conditions));
  }

  @Override
  byte[] screenshot() throws Exception {
    return call("browsingContext.captureScreenshot", Map.of("context", tab, "origin", "document"))
        .get("data")
        .binaryValue();
  }

  private JsonNode call(String method, Map<String, ?> params) throws Exception {
    return connection.call(method, params, Map.of());
  }
}
