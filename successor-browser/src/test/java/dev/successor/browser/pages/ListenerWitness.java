package dev.successor.browser.pages;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.successor.api.Control;
import dev.successor.api.Controls;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.WebSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/** A second DevTools client on the test's own browser, which shares no code with the reader. */
final class ListenerWitness {
  private static final ObjectMapper JSON = new ObjectMapper();

  /**
   * How well a screen's controls match its listeners.
   *
   * @param listening how many elements in view listen, and have none within them that does
   * @param missed those of them that no control's point hits
   * @param containers the controls whose bounds hold the points of three others or more
   */
  record Coverage(int listening, List<String> missed, List<String> containers) {}

  private final HttpClient client = HttpClient.newHttpClient();
  private final int port;
  private final Path chrome;

  ListenerWitness(Path folder) throws IOException {
    try (var free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    chrome = folder.resolve("chrome");
    Files.writeString(
        chrome,
        "#!/bin/sh\nexec '%s' --remote-debugging-port=%s \"$@\"\n"
            .formatted(System.getenv("SUCCESSOR_CHROME"), port));
    Files.setPosixFilePermissions(chrome, PosixFilePermissions.fromString("rwx------"));
  }

  /** Returns a program that starts the browser so that this can watch it. */
  Path chrome() {
    return chrome;
  }

  static String resource(String name) throws IOException {
    try (InputStream in = requireNonNull(ListenerWitness.class.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  Coverage judge(Controls page) throws Exception {
    List<?> controls =
        page.all().stream()
            .filter(it -> it.kind() != Control.Kind.SCROLL && it.coveredBy().isEmpty())
            .map(
                it ->
                    Map.of(
                        "name", it.toString(),
                        "x", it.point().x(),
                        "y", it.point().y(),
                        "left", it.bounds().x(),
                        "top", it.bounds().y(),
                        "width", it.bounds().width(),
                        "height", it.bounds().height()))
            .toList();
    String call = "(" + resource("coverage.js") + ")(" + JSON.writeValueAsString(controls) + ")";
    JsonNode result = evaluate(call).path("result");
    assertThat(result.has("exceptionDetails")).as("%s", result).isFalse();
    return JSON.treeToValue(result.at("/result/value"), Coverage.class);
  }

  private JsonNode evaluate(String expression) throws Exception {
    var listing = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + "/json")).build();
    String address =
        JSON.readTree(client.send(listing, HttpResponse.BodyHandlers.ofString()).body())
            .valueStream()
            .filter(target -> target.path("type").asText().equals("page"))
            .findFirst()
            .orElseThrow()
            .path("webSocketDebuggerUrl")
            .asText();
    var reply = new Reply();
    WebSocket socket = client.newWebSocketBuilder().buildAsync(URI.create(address), reply).get();
    try {
      Map<String, ?> params =
          Map.of("expression", expression, "includeCommandLineAPI", true, "returnByValue", true);
      Map<String, ?> command = Map.of("id", 1, "method", "Runtime.evaluate", "params", params);
      socket.sendText(JSON.writeValueAsString(command), true).get();
      return JSON.readTree(reply.whole.get());
    } finally {
      socket.abort();
    }
  }

  private static final class Reply implements WebSocket.Listener {
    private final StringBuilder parts = new StringBuilder();
    private final CompletableFuture<String> whole = new CompletableFuture<>();

    @Override
    public CompletionStage<?> onText(WebSocket socket, CharSequence part, boolean last) {
      parts.append(part);
      if (last) {
        whole.complete(parts.toString());
      }
      socket.request(1);
      return CompletableFuture.completedFuture(null);
    }
  }
}
