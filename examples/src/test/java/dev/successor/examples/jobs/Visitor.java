package dev.successor.examples.jobs;

import static dev.successor.examples.jobs.OnLaboratory.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;

/**
 * A person at a real Chromium, who uses nothing but the keyboard. Successor's own browser will not
 * do here, since it neither uploads nor downloads.
 */
final class Visitor implements AutoCloseable, WebSocket.Listener {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final int MAX_TABS = 60;

  /** The page's uncaught errors, and what its content security policy blocked. */
  final List<String> faults = new CopyOnWriteArrayList<>();

  private final Map<Integer, CompletableFuture<JsonNode>> replies = new ConcurrentHashMap<>();
  private final StringBuilder message = new StringBuilder();
  private final Process browser;
  private WebSocket socket;
  private String session;
  private int calls;

  Visitor(Path profile) throws IOException {
    browser =
        new ProcessBuilder(
                System.getenv("SUCCESSOR_CHROME"),
                "--headless",
                "--no-sandbox",
                "--disable-gpu",
                "--hide-scrollbars",
                "--disable-background-networking",
                "--lang=en-US",
                "--window-size=1280,900",
                "--remote-debugging-port=0",
                "--user-data-dir=" + profile,
                "about:blank")
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .start();
  }

  /** Opens a page, whose downloads go into the profile's folder. */
  void open(Path profile, String url) throws Exception {
    Path portFile = profile.resolve("DevToolsActivePort");
    await("Chromium", () -> Files.exists(portFile) && Files.readAllLines(portFile).size() == 2);
    URI address = URI.create("ws://127.0.0.1:" + String.join("", Files.readAllLines(portFile)));
    socket = HttpClient.newHttpClient().newWebSocketBuilder().buildAsync(address, this).get();
    call(
        "Browser.setDownloadBehavior",
        Map.of("behavior", "allow", "downloadPath", profile.toString()));
    JsonNode tab = call("Target.createTarget", Map.of("url", "about:blank")).get("targetId");
    session =
        call("Target.attachToTarget", Map.of("targetId", tab, "flatten", true))
            .get("sessionId")
            .asText();
    for (String domain : List.of("Runtime", "Log", "Network")) {
      call(domain + ".enable", Map.of());
    }
    call("Emulation.setFocusEmulationEnabled", Map.of("enabled", true));
    call("Page.navigate", Map.of("url", url));
  }

  /** Presses Tab until a control has the focus, which fails if the keyboard cannot reach it. */
  Visitor tabTo(String selector) throws Exception {
    String control = "document.querySelector(" + JSON.writeValueAsString(selector) + ")";
    until(control + "?.checkVisibility() && !" + control + ".disabled");
    until("document.body.ariaBusy !== 'true'");
    for (int tabs = 0; !evaluate("document.activeElement === " + control).asBoolean(); tabs++) {
      if (tabs == MAX_TABS) {
        throw new AssertionError("Tab does not reach " + selector);
      }
      press("Tab", 9, "");
    }
    return this;
  }

  /** Presses a button, or ticks a box, that has the focus. */
  void space() throws Exception {
    press(" ", 32, " ");
  }

  void type(String text) throws Exception {
    call("Input.insertText", Map.of("text", text));
  }

  /** Answers the file dialog of the control that has the focus. */
  void choose(Path file) throws Exception {
    JsonNode input = call("Runtime.evaluate", Map.of("expression", "document.activeElement"));
    call(
        "DOM.setFileInputFiles",
        Map.of("objectId", input.at("/result/objectId"), "files", List.of(file.toString())));
  }

  /** Turns the window into a phone's, in its dark theme. */
  void useDarkPhone() throws Exception {
    call(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", 390, "height", 800, "deviceScaleFactor", 1, "mobile", false));
    call(
        "Emulation.setEmulatedMedia",
        Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", "dark"))));
  }

  void setOffline(boolean offline) throws Exception {
    call(
        "Network.emulateNetworkConditions",
        Map.of("offline", offline, "latency", 0, "downloadThroughput", -1, "uploadThroughput", -1));
  }

  /** Waits until an element is shown with some words in it. */
  void sees(String selector, String words) throws Exception {
    until(
        "[...document.querySelectorAll(%s)].some(e => e.checkVisibility() && e.innerText.includes(%s))"
            .formatted(JSON.writeValueAsString(selector), JSON.writeValueAsString(words)));
  }

  void until(String condition) throws Exception {
    try {
      await(condition, () -> evaluate("!!(" + condition + ")").asBoolean());
    } catch (AssertionError e) {
      throw new AssertionError(faults + " on: " + evaluate("document.body.innerText"), e);
    }
  }

  JsonNode evaluate(String expression) throws Exception {
    return call("Runtime.evaluate", Map.of("expression", expression, "returnByValue", true))
        .at("/result/value");
  }

  /** Saves a picture of the whole page under target/, for a person to look at. */
  void photograph(String name) throws Exception {
    evaluate("scrollTo(0, 0)");
    JsonNode picture = call("Page.captureScreenshot", Map.of("captureBeyondViewport", true));
    Path folder = Files.createDirectories(Path.of("target", "studio"));
    Files.write(folder.resolve(name + ".png"), picture.get("data").binaryValue());
  }

  private void press(String key, int code, String text) throws Exception {
    for (String type : List.of("keyDown", "keyUp")) {
      call(
          "Input.dispatchKeyEvent",
          Map.of("type", type, "key", key, "windowsVirtualKeyCode", code, "text", text));
    }
  }

  JsonNode call(String method, Map<String, ?> params) throws Exception {
    var reply = new CompletableFuture<JsonNode>();
    replies.put(++calls, reply);
    var request = JSON.createObjectNode().put("id", calls).put("method", method);
    request.set("params", JSON.valueToTree(params));
    if (session != null) {
      request.put("sessionId", session);
    }
    socket.sendText(request.toString(), true).get();
    JsonNode answer = reply.get(2, TimeUnit.MINUTES);
    if (answer.has("error")) {
      throw new AssertionError(method + ": " + answer);
    }
    return answer.get("result");
  }

  @Override
  public CompletionStage<?> onText(WebSocket from, CharSequence part, boolean last) {
    message.append(part);
    if (last) {
      try {
        receive(JSON.readTree(message.toString()));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      message.setLength(0);
    }
    from.request(1);
    return null;
  }

  private void receive(JsonNode received) {
    if (received.has("id")) {
      replies.remove(received.get("id").asInt()).complete(received);
    } else if (received.path("method").asText().equals("Runtime.exceptionThrown")
        || received.at("/params/entry/source").asText().equals("security")) {
      faults.add(received.toString());
    }
  }

  @Override
  public void close() {
    List<ProcessHandle> children = browser.descendants().toList();
    children.forEach(ProcessHandle::destroyForcibly);
    browser.destroyForcibly().onExit().join();
  }
}
