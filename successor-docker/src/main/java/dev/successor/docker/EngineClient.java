package dev.successor.docker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.github.dockerjava.transport.DockerHttpClient;
import com.github.dockerjava.transport.DockerHttpClient.Request;
import com.github.dockerjava.transport.DockerHttpClient.Response;
import com.github.dockerjava.zerodep.ZerodepDockerHttpClient;
import dev.successor.api.JsonObject;
import dev.successor.internal.Daemons;
import dev.successor.internal.Text;
import java.io.Closeable;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.Socket;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The calls of one operation, such as a launch, under one deadline. The first call agrees on an
 * {@link ApiVersion}, which is put before every path. Not thread-safe.
 *
 * <p>An interrupt does not cut a call short. If a creation were abandoned, its container could
 * appear after the removal had looked for it.
 */
final class EngineClient implements Closeable {
  private static final int MAX_REPLY_BYTES = 4_000_000;
  private static final ObjectMapper JSON = new ObjectMapper();

  private final EngineAddress address;
  private final Duration limit;
  private final DockerHttpClient http;
  private final long deadline;
  private volatile @Nullable Socket attaching;
  private @Nullable Greeting greeting;

  EngineClient(EngineAddress address, Duration limit) {
    this.address = address;
    this.limit = limit;
    this.http =
        new ZerodepDockerHttpClient.Builder()
            .dockerHost(address.uri())
            .sslConfig(address::tls)
            .build();
    this.deadline = System.nanoTime() + limit.toNanos();
  }

  private record Greeting(ApiVersion version, boolean podman) {}

  /** An answer of any status. */
  record Reply(int status, String body) {
    /** Returns the content of a success, and throws the engine's own words otherwise. */
    JsonNode json() throws IOException {
      if (!isSuccess()) {
        throw new IOException(toString());
      }
      return parse(body);
    }

    boolean isSuccess() {
      return status / 100 == 2;
    }

    boolean isConflict() {
      return status == HttpURLConnection.HTTP_CONFLICT;
    }

    boolean isNotFound() {
      return status == HttpURLConnection.HTTP_NOT_FOUND;
    }

    @Override
    public String toString() {
      return "status " + status + " " + Text.oneLine(Text.bounded(body.strip(), 500));
    }
  }

  static JsonNode parse(String json) throws IOException {
    return JSON.readTree(json);
  }

  ApiVersion version() throws IOException {
    return greeting().version();
  }

  boolean isPodman() throws IOException {
    return greeting().podman();
  }

  Reply get(String path) throws IOException {
    return send(Request.builder().method(Request.Method.GET).path(versioned(path)));
  }

  Reply post(String path) throws IOException {
    return send(Request.builder().method(Request.Method.POST).path(versioned(path)));
  }

  Reply post(String path, JsonObject body) throws IOException {
    return send(
        Request.builder()
            .method(Request.Method.POST)
            .path(versioned(path))
            .putHeader("Content-Type", "application/json")
            .bodyBytes(body.toString().getBytes(UTF_8)));
  }

  /** Lists the containers, in any state, that pass one filter such as {@code name}. */
  JsonNode containers(String filter, String value) throws IOException {
    JsonObject filters = JsonObject.builder().put(filter, List.of(value)).build();
    Reply reply =
        get("/containers/json?all=true&filters=" + URLEncoder.encode(filters.toString(), UTF_8));
    JsonNode containers = reply.json();
    if (!containers.isArray()) {
      throw new IOException("the listing is no list: " + reply);
    }
    return containers;
  }

  Reply remove(String container) throws IOException {
    return delete("/containers/" + container + "?force=true&v=true");
  }

  Reply removeUnlessRunning(String container) throws IOException {
    return delete("/containers/" + container + "?v=true");
  }

  /**
   * Posts an archive, which may be empty, to a long job such as a build, and passes on its output.
   * This alone heeds an interrupt, at the job's next message. Hanging up cancels the job.
   */
  void follow(String path, byte[] archive, Consumer<String> output)
      throws IOException, InterruptedException {
    Request request =
        Request.builder()
            .method(Request.Method.POST)
            .path(versioned(path))
            .putHeader("Content-Type", "application/x-tar")
            .bodyBytes(archive)
            .build();
    try (Response response = bounded(() -> http.execute(request))) {
      if (response.getStatusCode() != HttpURLConnection.HTTP_OK) {
        throw new IOException(bounded(() -> read(response)).toString());
      }
      MappingIterator<JsonNode> messages =
          bounded(() -> JSON.readerFor(JsonNode.class).readValues(response.getBody()));
      while (bounded(messages::hasNextValue)) {
        JsonNode message = bounded(messages::nextValue);
        if (Thread.interrupted()) {
          throw new InterruptedException();
        }
        // The status came before the job began, so a failure is only ever a message.
        if (message.has("error") || message.has("errorDetail")) {
          String error = message.at("/errorDetail/message").asText(message.path("error").asText());
          throw new IOException(Text.oneLine(Text.bounded(error, 1000)));
        }
        output.accept(message.path("stream").asText(""));
      }
    }
  }

  /** Attaches to a container. What this returns outlives the client and its deadline. */
  AttachedStdio attach(String container) throws IOException {
    String path = versioned("/containers/" + container);
    AttachedStdio stdio =
        bounded(
            () -> {
              Socket connection = address.connect();
              attaching = connection;
              return AttachedStdio.open(connection, address.secure(connection), path);
            });
    attaching = null;
    return stdio;
  }

  boolean hasTimeLeft() {
    return deadline - System.nanoTime() > 0;
  }

  @Override
  public void close() throws IOException {
    try (Socket abandoned = attaching) {
      http.close();
    }
  }

  private Greeting greeting() throws IOException {
    if (greeting == null) {
      greeting = bounded(this::ping);
    }
    return greeting;
  }

  private Greeting ping() throws IOException {
    Request ping = Request.builder().method(Request.Method.GET).path("/_ping").build();
    try (Response response = http.execute(ping)) {
      read(response); // An unread answer would cost the connection.
      return new Greeting(
          ApiVersion.agree(header(response, "Api-Version")),
          header(response, "Libpod-Api-Version") != null);
    }
  }

  private String versioned(String path) throws IOException {
    return "/v" + version() + path;
  }

  private Reply delete(String path) throws IOException {
    return send(Request.builder().method(Request.Method.DELETE).path(versioned(path)));
  }

  private static @Nullable String header(Response response, String name) {
    return response.getHeaders().entrySet().stream()
        .filter(header -> header.getKey().equalsIgnoreCase(name))
        .map(header -> header.getValue().get(0))
        .findFirst()
        .orElse(null);
  }

  private Reply send(Request.Builder request) throws IOException {
    return bounded(
        () -> {
          try (Response response = http.execute(request.build())) {
            return read(response);
          }
        });
  }

  private static Reply read(Response response) throws IOException {
    byte[] body = response.getBody().readNBytes(MAX_REPLY_BYTES);
    return new Reply(response.getStatusCode(), new String(body, UTF_8));
  }

  /** Calls on another thread, since docker-java's local sockets ignore every timeout. */
  private <T> T bounded(Callable<T> call) throws IOException {
    // The sweeper counts on this: a process that wakes up late starts nothing.
    if (!hasTimeLeft()) {
      throw new IOException(reason(new TimeoutException()));
    }
    var result = new CompletableFuture<T>();
    Thread caller = Daemons.start("successor-docker-call", () -> complete(result, call));
    try {
      return result.orTimeout(deadline - System.nanoTime(), NANOSECONDS).join();
    } catch (CompletionException e) {
      caller.interrupt();
      throw new IOException(reason(e), e.getCause());
    }
  }

  private static <T> void complete(CompletableFuture<T> result, Callable<T> call) {
    try {
      result.complete(call.call());
    } catch (Throwable failure) {
      result.completeExceptionally(failure);
    }
  }

  private String reason(Throwable failure) {
    if (failure.getCause() != null) {
      return reason(failure.getCause());
    }
    return failure instanceof TimeoutException
        ? "no answer within " + limit.toSeconds() + " s"
        : Objects.requireNonNullElse(failure.getMessage(), failure.toString());
  }
}
