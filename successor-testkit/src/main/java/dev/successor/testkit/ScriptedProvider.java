package dev.successor.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.successor.api.Action;
import dev.successor.internal.Require;
import dev.successor.spi.ComputerSupplier;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * A test double for a provider: an HTTP server on a loopback port that answers from a script, so
 * that a real supplier can run with no model. It speaks Responses at {@code /responses}, Chat
 * Completions, in pixels, at {@code /chat/completions}, Messages at {@code /messages} and at the
 * paths of Vertex and Bedrock, and Gemini's {@code generateContent}. Thread-safe.
 *
 * <p>Each request takes the next reply, whoever sends it, and past the end gets an error. Scripted
 * replies claim 1,000 input and 10 output tokens. Pass the supplier through {@link #label}, so that
 * receipts say that no model took part.
 */
public final class ScriptedProvider implements AutoCloseable {
  private final HttpServer server;
  private final List<ScriptedReply> script;
  private final AtomicInteger served = new AtomicInteger();
  private final Collection<Request> requests = new ConcurrentLinkedQueue<>();

  private ScriptedProvider(HttpServer server, List<ScriptedReply> script) {
    this.server = server;
    this.script = List.copyOf(script);
  }

  /** Starts a script. */
  public static Builder builder() {
    return new Builder();
  }

  /** Returns the base URL to give a supplier. */
  public String baseUrl() {
    return "http://127.0.0.1:" + server.getAddress().getPort() + "/v1";
  }

  /**
   * Returns a supplier that does all that the given one does, and is marked as a test double.
   *
   * @param supplier a real supplier whose base URL is {@link #baseUrl}
   */
  public ComputerSupplier label(ComputerSupplier supplier) {
    String endpoint = supplier.identity().endpoint();
    Require.that(
        endpoint.equals(baseUrl()),
        "the supplier calls " + endpoint + "; give it the base URL " + baseUrl());
    return LabelledSupplier.of(supplier, () -> {});
  }

  /** Returns the requests received, oldest first. */
  public List<Request> requests() {
    return List.copyOf(requests);
  }

  /** Drops the requests received so far, which in a long run hold many screenshots. */
  public void forgetRequests() {
    requests.clear();
  }

  /** Stops the server. */
  @Override
  public void close() {
    server.stop(0);
  }

  private void serve(HttpExchange exchange) throws IOException {
    try (exchange) {
      String path = exchange.getRequestURI().getRawPath();
      byte[] body = exchange.getRequestBody().readAllBytes();
      var request = new Request(path, exchange.getRequestHeaders(), body);
      requests.add(request);
      int number = served.incrementAndGet();
      ScriptedReply.Http reply =
          number <= script.size()
              ? script.get(number - 1).render(request, number)
              : ScriptedReply.Http.error(500, "the script has no reply for request " + number);
      byte[] bytes = reply.body().getBytes(UTF_8);
      exchange.getResponseHeaders().add("Content-Type", "application/json");
      exchange.getResponseHeaders().add("x-request-id", "scripted-" + number);
      // On a connection that is kept open, this server's replies each wait for a delayed ACK.
      exchange.getResponseHeaders().add("Connection", "close");
      exchange.sendResponseHeaders(reply.status(), bytes.length);
      exchange.getResponseBody().write(bytes);
    }
  }

  /** One request, as it arrived. */
  public static final class Request {
    private final String path;
    private final Headers headers;
    private final byte[] body;

    private Request(String path, Headers headers, byte[] body) {
      this.path = path;
      this.headers = headers;
      this.body = body;
    }

    /** Returns the path, such as {@code /v1/responses}. */
    public String path() {
      return path;
    }

    /** Returns the first value of a header, named in any case. */
    public Optional<String> header(String name) {
      return Optional.ofNullable(headers.getFirst(name));
    }

    /** Returns the body. */
    public String body() {
      return new String(body, UTF_8);
    }

    private boolean offersChatTools() {
      return path.endsWith("/chat/completions") && body().contains("\"tools\":[");
    }

    /** Returns the body's size in bytes. */
    public int size() {
      return body.length;
    }
  }

  /** Collects replies in order. Not thread-safe. */
  public static final class Builder {
    private final List<ScriptedReply> script = new ArrayList<>();

    private Builder() {}

    /** Adds a reply that asks for a batch, as {@link #act(List)} does. */
    public Builder act(Action... batch) {
      return act(List.of(batch));
    }

    /**
     * Adds a reply that asks for a batch. In the Responses protocol a triple click, a navigation or
     * a reading of text is a call of its own, so each must be alone in its batch. In the Messages
     * protocol a drag has two points, and a scroll goes one way by hundreds of pixels. Gemini's is
     * much the same, and its grid may move a point by a pixel.
     */
    public Builder act(List<Action> batch) {
      script.add(ScriptedReply.acting(List.copyOf(batch)));
      return this;
    }

    /** Adds a chat completion that calls one tool, with arguments written as JSON. */
    public Builder call(String tool, String arguments) {
      script.add((request, number) -> ScriptedReply.calling(tool, arguments, number));
      return this;
    }

    /** Adds a reply that claims the goal is met. */
    public Builder done(String summary) {
      script.add(
          (request, number) ->
              request.offersChatTools()
                  ? ScriptedReply.chatMessage(
                      ScriptedReply.object("content", summary), "stop", number)
                  : ScriptedReply.finished(summary, request.path(), number));
      return this;
    }

    /** Adds a reply of exactly this status and body. */
    public Builder raw(int status, String body) {
      var reply = new ScriptedReply.Http(Require.inRange("status", status, 200, 599), body);
      script.add((request, number) -> reply);
      return this;
    }

    /** Starts a server on a free port. The caller closes it. */
    public ScriptedProvider start() {
      try {
        InetAddress loopback = InetAddress.getByAddress(new byte[] {127, 0, 0, 1});
        HttpServer server = HttpServer.create(new InetSocketAddress(loopback, 0), 0);
        var provider = new ScriptedProvider(server, script);
        server.createContext("/", provider::serve);
        server.start();
        return provider;
      } catch (IOException e) {
        throw new UncheckedIOException("the scripted provider could not listen on loopback", e);
      }
    }
  }
}
