package dev.successor.examples.visitor;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Numbered calls and events over a WebSocket, as DevTools and WebDriver BiDi both have them. */
final class Connection implements WebSocket.Listener {
  static final ObjectMapper JSON = new ObjectMapper();

  private final Map<Integer, CompletableFuture<JsonNode>> replies = new ConcurrentHashMap<>();
  private final StringBuilder message = new StringBuilder();
  private final Consumer<JsonNode> events;
  private final WebSocket socket;
  private int calls;

  Connection(String address, Consumer<JsonNode> events) throws Exception {
    this.events = events;
    socket =
        HttpClient.newHttpClient()
            .newWebSocketBuilder()
            .buildAsync(URI.create(address), this)
            .get();
  }

  /** Returns a call's result. The envelope holds what goes beside its parameters. */
  JsonNode call(String method, Map<String, ?> params, Map<String, ?> envelope) throws Exception {
    var reply = new CompletableFuture<JsonNode>();
    replies.put(++calls, reply);
    var request = new HashMap<String, Object>(envelope);
    request.putAll(Map.of("id", calls, "method", method, "params", params));
    socket.sendText(JSON.writeValueAsString(request), true).get();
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
    } else {
      events.accept(received);
    }
  }
}
