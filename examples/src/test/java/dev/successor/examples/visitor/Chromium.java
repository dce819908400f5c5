package dev.successor.examples.visitor;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Chromium over DevTools, in its light theme. */
final class Chromium extends Browser {
  private final Path profile;
  private final Path downloads;
  private Connection connection;
  private Map<String, String> session = Map.of();
  private volatile CompletableFuture<Void> loaded = new CompletableFuture<>();

  Chromium(Path profile, Path downloads) throws IOException {
    super(
        System.getenv("SUCCESSOR_CHROME"),
        "--headless",
        "--no-sandbox",
        "--disable-gpu",
        "--hide-scrollbars",
        "--disable-background-networking",
        "--lang=en-US",
        "--remote-debugging-port=0",
        "--user-data-dir=" + profile,
        "about:blank");
    this.profile = profile;
    this.downloads = downloads;
  }

  @Override
  void connect() throws Exception {
    Path portFile = profile.resolve("DevToolsActivePort");
    Patience.await(
        "Chromium", () -> Files.exists(portFile) && Files.readAllLines(portFile).size() == 2);
    connection =
        new Connection(
            "ws://127.0.0.1:" + String.join("", Files.readAllLines(portFile)), this::hear);
    call(
        "Browser.setDownloadBehavior",
        Map.of("behavior", "allow", "downloadPath", downloads.toString()));
    JsonNode tab = call("Target.createTarget", Map.of("url", "about:blank")).get("targetId");
    JsonNode attached = call("Target.attachToTarget", Map.of("targetId", tab, "flatten", true));
    session = Map.of("sessionId", attached.get("sessionId").asText());
    for (String domain : List.of("Page", "Runtime", "Log", "Network")) {
      call(domain + ".enable", Map.of());
    }
    call("Emulation.setFocusEmulationEnabled", Map.of("enabled", true));
  }

  private void hear(JsonNode event) {
    String method = event.path("method").asText();
    if (method.equals("Page.loadEventFired")) {
      loaded.complete(null);
    } else if (method.equals("Runtime.exceptionThrown")
        || event.at("/params/entry/source").asText().equals("security")) {
      faults.add(event.toString());
    }
  }

  @Override
  void navigate(String url) throws Exception {
    loaded = new CompletableFuture<>();
    call("Page.navigate", Map.of("url", url));
    loaded.get(2, TimeUnit.MINUTES);
  }

  @Override
  String evaluate(String expression) throws Exception {
    JsonNode result =
        call("Runtime.evaluate", Map.of("expression", expression, "awaitPromise", true));
    if (result.has("exceptionDetails")) {
      throw new AssertionError(result.get("exceptionDetails").toString());
    }
    return result.at("/result/value").asText();
  }

  @Override
  void press(Key key, boolean shifted) throws Exception {
    for (String type : List.of("keyDown", "keyUp")) {
      call(
          "Input.dispatchKeyEvent",
          Map.of(
              "type",
              type,
              "key",
              key.value,
              "windowsVirtualKeyCode",
              key.code,
              "text",
              key == Key.SPACE ? " " : "",
              "modifiers",
              shifted ? 8 : 0));
    }
  }

  @Override
  void type(String text) throws Exception {
    call("Input.insertText", Map.of("text", text));
  }

  @Override
  void choose(Path file) throws Exception {
    JsonNode input = call("Runtime.evaluate", Map.of("expression", "document.activeElement"));
    call(
        "DOM.setFileInputFiles",
        Map.of("objectId", input.at("/result/objectId"), "files", List.of(file.toString())));
  }

  @Override
  void resize(int width, int height) throws Exception {
    call(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", false));
  }

  @Override
  void setOffline(boolean offline) throws Exception {
    call(
        "Network.emulateNetworkConditions",
        Map.of("offline", offline, "latency", 0, "downloadThroughput", -1, "uploadThroughput", -1));
  }

  @Override
  byte[] screenshot() throws Exception {
    return call("Page.captureScreenshot", Map.of("captureBeyondViewport", true))
        .get("data")
        .binaryValue();
  }

  private JsonNode call(String method, Map<String, ?> params) throws Exception {
    return connection.call(method, params, session);
  }
}
