package dev.successor.docker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.github.dockerjava.httpclient5.ApacheDockerHttpClient;
import com.github.dockerjava.transport.DockerHttpClient;
import com.github.dockerjava.transport.DockerHttpClient.Request;
import com.github.dockerjava.transport.DockerHttpClient.Response;
import dev.successor.api.JsonObject;
import dev.successor.internal.Text;
import java.io.Closeable;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.Socket;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The calls of one operation, such as a launch, under one deadline. Paths carry no API version,
 * which every engine takes to mean its own. Not thread-safe.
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

  EngineClient(EngineAddress address, Duration limit) {
    this.address = address;
    this.limit = limit;
    this.http =
        new ApacheDockerHttpClient.Builder()
            .dockerHost(address.uri())
            .sslConfig(address::tls)
            .build();
    this.deadline = System.nanoTime() + limit.toNanos();
  }

  /** An answer of any status. */
  record Reply(int status, String body) {
    /** Returns the content of a success, and throws the engine's own words otherwise. */
    JsonNode json() throws IOException {
      if (status / 100 != 2) {
        throw new IOException(toString());
      }
      return parse(body);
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

  Reply get(String path) throws IOException {
    return send(Request.builder().method(Request.Method.GET).path(path));
  }

  Reply post(String path) throws IOException {
    return send(Request.builder().method(Request.Method.POST).path(path));
  }

  Reply post(String path, JsonObject body) throws IOException {
    return send(
        Request.builder()
            .method(Request.Method.POST)
            .path(path)
            .putHeader("Content-Type", "application/json")
            .bodyBytes(body.toString().getBytes(UTF_8)));
  }

  Reply delete(String path) throws IOException {
    return send(Request.builder().method(Request.Method.DELETE).path(path));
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
            .path(path)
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
    AttachedStdio stdio =
        bounded(
            () -> {
              Socket connection = address.connect();
              attaching = connection;
              return AttachedStdio.open(connection, address.secure(connection), container);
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
    var result = new CompletableFuture<T>();
    var caller = new Thread(() -> complete(result, call), "successor-docker-call");
    caller.setDaemon(true);
    caller.start();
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
