package dev.successor.core.provider;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.successor.api.ErrorCode;
import dev.successor.api.SuccessorException;
import dev.successor.internal.Text;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Posts JSON to one URL for one conversation. Each call is one request, with one deadline from
 * connecting to the last byte and a cap on the reply, and with no proxy, redirect or retry.
 */
public final class Exchange {
  private final ProviderOptions options;
  private final URI url;
  private final @Nullable ApiKey key;
  private final Map<String, String> headers;

  // Not shared between runs: a connection left idle since the last may have died unseen, and a
  // request lost on it could not be sent again.
  private @Nullable HttpClient client;

  private Exchange(
      ProviderOptions options, URI url, @Nullable ApiKey key, Map<String, String> headers) {
    this.options = options;
    this.url = url;
    this.key = key;
    this.headers = Map.copyOf(headers);
  }

  /** Finds the key, refusing one that is missing or malformed. Nothing is sent. */
  public static Exchange open(ProviderOptions options, String path) {
    return new Exchange(
        options, options.endpoint().resolve(path), options.findKey().orElse(null), Map.of());
  }

  /** Returns this exchange with one more header of the protocol's in each request. */
  public Exchange withHeader(String name, String value) {
    Map<String, String> more = new HashMap<>(headers);
    more.put(name, value);
    return new Exchange(options, url, key, more);
  }

  /**
   * Sends a body, given in parts so that a long history is never copied whole.
   *
   * @throws SuccessorException if no whole reply came within the bounds
   */
  public Reply post(List<byte[]> body) throws InterruptedException {
    HttpClient http = client();
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
    var capped = new CappedBody(ProviderOptions.MAX_REPLY_BYTES);
    Future<HttpResponse<byte[]>> call = http.sendAsync(request(body), head -> capped);
    try {
      HttpResponse<byte[]> response = call.get(options.timeout().toMillis(), MILLISECONDS);
      return new Reply(response, new String(response.body(), UTF_8), key);
    } catch (TimeoutException e) {
      throw failure("gave no whole reply within " + options.timeout().toMillis() + " ms");
    } catch (ExecutionException e) {
      throw failure(
          capped.overflowed()
              ? "sent a reply of more than " + ProviderOptions.MAX_REPLY_BYTES + " bytes"
              : describe(requireNonNullElse(e.getCause(), e)));
    } finally {
      // Closes the connection of a call that is still in flight.
      call.cancel(true);
    }
  }

  private synchronized HttpClient client() {
    if (client == null) {
      client =
          HttpClient.newBuilder()
              // By default the client asks to upgrade plain HTTP, which breaks some local servers.
              .version(HttpClient.Version.HTTP_1_1)
              .proxy(HttpClient.Builder.NO_PROXY)
              .followRedirects(HttpClient.Redirect.NEVER)
              .build();
    }
    return client;
  }

  private HttpRequest request(List<byte[]> body) {
    long length = body.stream().mapToLong(part -> part.length).sum();
    HttpRequest.Builder request =
        HttpRequest.newBuilder(url)
            .header("Content-Type", "application/json")
            .header("Accept", "application/json")
            .POST(BodyPublishers.fromPublisher(BodyPublishers.ofByteArrays(body), length));
    headers.forEach(request::header);
    if (key != null && options.usesApiKeyHeader()) {
      request.header("api-key", key.expose());
    } else if (key != null) {
      request.header("Authorization", "Bearer " + key.expose());
    }
    return request.build();
  }

  private String describe(Throwable cause) {
    if (cause instanceof ConnectException) {
      return "could not be reached; check the base URL, and that the server is running";
    }
    String detail = Text.oneLine(Text.bounded(cause.toString(), 500));
    return "gave no whole reply (" + (key == null ? detail : key.removeFromMessage(detail)) + ")";
  }

  // The cause is left out: the client's exceptions quote what the server sent, key and all.
  private SuccessorException failure(String what) {
    return new SuccessorException(ErrorCode.PROVIDER_FAILED, url + " " + what);
  }
}
