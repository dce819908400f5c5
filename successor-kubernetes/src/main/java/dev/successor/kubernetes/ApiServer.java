package dev.successor.kubernetes;

import static java.net.HttpURLConnection.HTTP_CONFLICT;
import static java.net.HttpURLConnection.HTTP_NOT_FOUND;
import static java.net.HttpURLConnection.HTTP_UNAVAILABLE;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.successor.api.JsonObject;
import dev.successor.internal.Text;
import io.fabric8.kubernetes.client.http.HttpClient;
import io.fabric8.kubernetes.client.http.HttpRequest;
import io.fabric8.kubernetes.client.http.WebSocket;
import io.fabric8.kubernetes.client.http.WebSocketHandshakeException;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Calls to one cluster. It uses fabric8 for credentials and transport, and reads answers as plain
 * JSON, in which no field goes unseen. Thread-safe.
 *
 * <p>An interrupt does not cut a request short. If a creation were abandoned, its pod could appear
 * after the removal had looked for it.
 */
final class ApiServer {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final String JSON_TYPE = "application/json";
  private static final int TOO_MANY_REQUESTS = 429;
  private static final int MAX_ATTEMPTS = 6;
  private static final Duration FIRST_PAUSE = Duration.ofMillis(50);
  private static final int MAX_MESSAGE_LENGTH = 600;

  private final URI address;
  private final HttpClient http;

  ApiServer(URI address, HttpClient http) {
    this.address = address;
    this.http = http;
  }

  /** An answer of any status. */
  record Reply(int status, JsonNode body) {
    /** Returns the content of a success, and throws the server's own words otherwise. */
    JsonNode json() throws IOException {
      if (!isSuccess() || !body.isObject()) {
        throw new IOException(toString());
      }
      return body;
    }

    boolean isSuccess() {
      return status / 100 == 2;
    }

    /** Tells whether the API server itself, and no proxy before it, knows no such object. */
    boolean isNotFound() {
      return status == HTTP_NOT_FOUND && hasReason("NotFound") && body.at("/details").has("name");
    }

    boolean hasReason(String reason) {
      return body.path("reason").asText().equals(reason);
    }

    /** Pods that are created together conflict over their quota's count. */
    private boolean isTransient() {
      return status == TOO_MANY_REQUESTS
          || status == HTTP_UNAVAILABLE
          || (status == HTTP_CONFLICT && hasReason("Conflict"));
    }

    @Override
    public String toString() {
      return words(body.path("message").asText("an unexpected answer of status " + status));
    }
  }

  private interface Call<T> {
    T make() throws IOException;
  }

  static JsonNode parse(String json) throws IOException {
    return JSON.readTree(json);
  }

  /** Makes what a cluster said fit for a message. */
  static String words(String text) {
    return Text.oneLine(Text.bounded(text.strip(), MAX_MESSAGE_LENGTH));
  }

  Reply get(String path, Deadline deadline) throws IOException {
    return send("GET", path, null, deadline);
  }

  Reply post(String path, JsonObject body, Deadline deadline) throws IOException {
    return send("POST", path, body.toString(), deadline);
  }

  Reply delete(String path, JsonObject options, Deadline deadline) throws IOException {
    return send("DELETE", path, options.toString(), deadline);
  }

  /** Opens a watch, which outlives the deadline. */
  ApiSocket watch(String path, Deadline deadline) throws IOException {
    // A watch is refused without an origin, though any will do.
    return persist(
        () -> connect(socketTo(path).header("Origin", "https://localhost"), deadline),
        socket -> false,
        deadline);
  }

  /** Opens an exec, which outlives the deadline. It is tried once, since it starts a process. */
  ApiSocket exec(String path, String protocol, Deadline deadline) throws IOException {
    return connect(socketTo(path).subprotocol(protocol), deadline);
  }

  private WebSocket.Builder socketTo(String path) {
    return http.newWebSocketBuilder().uri(resolve(path));
  }

  private static ApiSocket connect(WebSocket.Builder request, Deadline deadline)
      throws IOException {
    var socket = new ApiSocket();
    request.connectTimeout(Math.max(1, deadline.nanosLeft()), NANOSECONDS);
    try {
      await(() -> request.buildAsync(socket), deadline);
      return socket;
    } catch (IOException e) {
      socket.close();
      throw e;
    }
  }

  /** Every request here names its object, so one that is repeated has no second effect. */
  private Reply send(String method, String path, @Nullable String body, Deadline deadline)
      throws IOException {
    return persist(() -> sendOnce(method, path, body, deadline), Reply::isTransient, deadline);
  }

  private static <T> T persist(Call<T> call, Predicate<T> isTransient, Deadline deadline)
      throws IOException {
    for (int attempt = 1; ; attempt++) {
      long pause = FIRST_PAUSE.toNanos() << (attempt - 1);
      try {
        T result = call.make();
        if (!isTransient.test(result) || attempt == MAX_ATTEMPTS || deadline.nanosLeft() < pause) {
          return result;
        }
      } catch (IOException e) {
        if (attempt == MAX_ATTEMPTS || deadline.nanosLeft() < pause) {
          throw e;
        }
      }
      LockSupport.parkNanos(pause);
    }
  }

  private Reply sendOnce(String method, String path, @Nullable String body, Deadline deadline)
      throws IOException {
    HttpRequest.Builder request =
        http.newHttpRequestBuilder()
            .uri(resolve(path))
            .header("Accept", JSON_TYPE)
            .timeout(Math.max(1, deadline.nanosLeft()), NANOSECONDS);
    if (body != null) {
      request.method(method, JSON_TYPE, body);
    }
    var response = await(() -> http.sendAsync(request.build(), String.class), deadline);
    try {
      return new Reply(response.code(), parse(Objects.requireNonNullElse(response.body(), "")));
    } catch (JacksonException e) {
      return new Reply(response.code(), MissingNode.getInstance());
    }
  }

  /** Keeps the address's own path, under which a proxy may serve the cluster. */
  private URI resolve(String path) {
    return URI.create(address.toString().replaceFirst("/$", "") + path);
  }

  private static <T> T await(Supplier<CompletableFuture<T>> call, Deadline deadline)
      throws IOException {
    try {
      return call.get().orTimeout(deadline.nanosLeft(), NANOSECONDS).join();
    } catch (RuntimeException e) {
      Throwable failure = e instanceof CompletionException ? e.getCause() : e;
      if (failure instanceof IllegalArgumentException) {
        // The JDK's message quotes the header, token and all.
        throw new IOException(
            "its token has a line break or another character that cannot be sent");
      }
      throw failure instanceof TimeoutException ? deadline.missed() : new IOException(reason(e), e);
    }
  }

  /** Returns the words of a failure's deepest cause that has any. */
  static String reason(Throwable failure) {
    if (failure instanceof WebSocketHandshakeException refusal) {
      return "the stream was refused with status " + refusal.getResponse().code();
    }
    if (failure instanceof ConnectException) {
      return "no connection could be made";
    }
    return failure.getCause() != null
        ? reason(failure.getCause())
        : words(Objects.requireNonNullElse(failure.getMessage(), failure.toString()));
  }

  /** Leaves out any password that the address holds. */
  @Override
  public String toString() {
    return "the cluster at "
        + address.getHost()
        + (address.getPort() < 0 ? "" : ":" + address.getPort());
  }
}
