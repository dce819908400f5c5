package dev.successor.provider;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.successor.api.SuccessorException;
import dev.successor.internal.Require;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Posts JSON to one URL for one run. Each call is one request, with one deadline from connecting to
 * the last byte, a cap of 2,000,000 bytes on the reply, and no redirect or retry. Thread-safe.
 */
public final class Exchange implements AutoCloseable {
  /** Encrypted reasoning makes honest replies far larger than their text. */
  static final int MAX_REPLY_BYTES = 2_000_000;

  private static final Logger LOG = LoggerFactory.getLogger(Exchange.class);

  private final Destination destination;
  private final Map<String, String> headers;
  private final Credentials credentials;
  private final Credentials.Proof proxyLogin;
  private final Duration timeout;

  // These are guarded by this. The transport is made by the first call, since opening must be
  // quick.
  private final List<Future<?>> calls = new ArrayList<>();
  private @Nullable Transport transport;
  private boolean closed;

  Exchange(
      Destination destination,
      Map<String, String> headers,
      Credentials credentials,
      Duration timeout) {
    Map<String, String> all = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    all.put("Content-Type", "application/json");
    all.put("Accept", "application/json");
    all.putAll(headers);
    this.destination = destination;
    this.headers = Collections.unmodifiableMap(all);
    this.credentials = credentials;
    this.proxyLogin = destination.route().proxyLogin();
    this.timeout = timeout;
  }

  static String requireHeaderName(String name) {
    Require.that(name.matches("[A-Za-z0-9_-]{1,100}"), "a header's name is letters, digits and -");
    return name;
  }

  /**
   * Sends a body.
   *
   * @throws SuccessorException with a {@link dev.successor.api.CallFailure}, if no whole reply came
   *     within the bounds
   * @throws IllegalStateException if this is closed
   */
  public ServiceReply post(String json) throws InterruptedException {
    return post(List.of(json.getBytes(UTF_8)));
  }

  /** Is like {@link #post(String)} for a body in parts, so that a history is never copied whole. */
  public ServiceReply post(List<byte[]> parts) throws InterruptedException {
    var unsigned = new Credentials.Unsigned(destination.url(), headers, parts);
    Credentials.Proof proof = prove(unsigned);
    Keys keys = proof.keys().and(proxyLogin.keys());
    var body = new CappedBody(MAX_REPLY_BYTES);
    var head = new AtomicReference<@Nullable HttpHeaders>();
    Future<HttpResponse<byte[]>> call =
        send(
            request(unsigned, proof),
            received -> {
              head.set(received.headers());
              return body;
            });
    try {
      HttpResponse<byte[]> response = call.get(timeout.toMillis(), MILLISECONDS);
      var reply = new ServiceReply(destination, response, keys, !proof.headers().isEmpty());
      LOG.debug(
          "{} answered HTTP {}, request {}",
          destination,
          reply.status(),
          reply.requestId().orElse("unnamed"));
      return reply;
    } catch (TimeoutException e) {
      throw failure(LostCall.late(timeout), head.get(), keys);
    } catch (ExecutionException | CancellationException e) {
      throw failure(
          body.overflowed() ? LostCall.tooLarge() : LostCall.of(e, keys), head.get(), keys);
    } finally {
      // Closes the connection of a call that is still in flight.
      call.cancel(true);
      forget(call);
    }
  }

  /** Gives up any call in flight, and ends the connections and threads. It returns at once. */
  @Override
  public synchronized void close() {
    closed = true;
    List.copyOf(calls).forEach(call -> call.cancel(true));
    if (transport != null) {
      transport.release().run();
      transport = null;
    }
  }

  private Credentials.Proof prove(Credentials.Unsigned request) throws InterruptedException {
    try {
      return credentials.prove(request);
    } catch (InterruptedException e) {
      throw e;
    } catch (Exception e) {
      throw failure(LostCall.unsigned(e), null, Keys.NONE);
    }
  }

  private HttpRequest request(Credentials.Unsigned unsigned, Credentials.Proof proof) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(unsigned.url())
            // By default a client asks to upgrade plain HTTP, which breaks some local servers.
            .version(HttpClient.Version.HTTP_1_1)
            .POST(
                BodyPublishers.fromPublisher(
                    BodyPublishers.ofByteArrays(unsigned.parts()), unsigned.length()));
    Stream.of(headers, proof.headers(), proxyLogin.headers())
        .forEach(some -> some.forEach(request::setHeader));
    return request.build();
  }

  private synchronized Future<HttpResponse<byte[]>> send(
      HttpRequest request, HttpResponse.BodyHandler<byte[]> handler) throws InterruptedException {
    if (closed) {
      throw new IllegalStateException("the exchange is closed");
    }
    if (transport == null) {
      transport = Transport.open(destination.route());
    }
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
    Future<HttpResponse<byte[]>> call = transport.client().sendAsync(request, handler);
    calls.add(call);
    return call;
  }

  private synchronized void forget(Future<?> call) {
    calls.removeIf(other -> other == call);
  }

  // The cause is left out: the client's exceptions quote what the server sent, key and all.
  private SuccessorException failure(LostCall lost, @Nullable HttpHeaders head, Keys keys) {
    String message = destination + " " + lost.words();
    LOG.debug("{}", message);
    return SuccessorException.ofCall(
        message,
        Optional.ofNullable(head)
            .flatMap(it -> ServiceReply.requestIdIn(it, keys))
            .map(lost.failure()::withRequestId)
            .orElse(lost.failure()));
  }
}
