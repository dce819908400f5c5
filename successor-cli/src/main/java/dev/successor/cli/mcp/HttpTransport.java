package dev.successor.cli.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.successor.api.SuccessorException;
import io.modelcontextprotocol.spec.McpSchema;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * Serves many clients over Streamable HTTP, on the JDK's own server: the SDK's transport would need
 * a servlet container. Every request must bear the token, and none may come from another origin.
 */
public final class HttpTransport implements AutoCloseable {
  private static final String PATH = "/mcp";
  private static final String SESSION = "Mcp-Session-Id";
  private static final String SCHEME = "Bearer ";
  private static final int SERVER_ERROR = -32000;
  private static final int MAX_OPEN_REQUESTS = 512;

  /**
   * How a client that has gone is noticed.
   *
   * @param heartbeat the longest that a stream stays quiet
   * @param grace how long a client whose standing stream broke has to come back
   */
  record Patience(Duration heartbeat, Duration grace) {
    static final Patience USUAL = new Patience(Duration.ofSeconds(5), Duration.ofSeconds(30));
  }

  private static final class Refusal extends Exception {
    private static final long serialVersionUID = 1L;

    private final int status;
    private final String body;

    Refusal(int status, String why) {
      this(status, SERVER_ERROR, why);
    }

    Refusal(int status, int code, String why) {
      super(why);
      this.status = status;
      this.body = Wire.error(code, why);
    }
  }

  private final HttpServer server;
  private final HttpSessions sessions;
  private final List<String> versions;
  private final byte[] token;
  private final Patience patience;
  private final ExecutorService threads =
      new ThreadPoolExecutor(
          0, MAX_OPEN_REQUESTS, 1, TimeUnit.MINUTES, new SynchronousQueue<>(), Threads::daemon);

  private HttpTransport(
      McpService service, HttpServer server, String token, int maxClients, Patience patience) {
    this.server = server;
    this.sessions = new HttpSessions(service, maxClients);
    this.versions = service.protocolVersions();
    this.token = token.getBytes(UTF_8);
    this.patience = patience;
  }

  /** Starts listening. */
  public static HttpTransport start(
      McpService service, InetSocketAddress address, String token, int maxClients)
      throws IOException {
    return start(service, address, token, maxClients, Patience.USUAL);
  }

  static HttpTransport start(
      McpService service,
      InetSocketAddress address,
      String token,
      int maxClients,
      Patience patience)
      throws IOException {
    // Without it, each event waits some 40 ms for the acknowledgement of the headers.
    System.setProperty("sun.net.httpserver.nodelay", "true");
    HttpServer server = HttpServer.create(address, 0);
    var transport = new HttpTransport(service, server, token, maxClients, patience);
    server.setExecutor(transport.threads);
    server.createContext("/", transport::handle);
    server.start();
    return transport;
  }

  /** Returns the endpoint. */
  public String url() {
    String host = server.getAddress().getAddress().getHostAddress();
    return origin(host.contains(":") ? "[" + host + "]" : host) + PATH;
  }

  /** Ends every client's session, lets the last replies out, and stops listening. */
  @Override
  public void close() {
    try {
      sessions.close();
      threads.shutdown();
      var unused = threads.awaitTermination(2, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      server.stop(0);
    }
  }

  private void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      try {
        requireTrusted(exchange);
        route(exchange);
      } catch (Refusal refusal) {
        send(exchange, refusal.status, refusal.body);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void requireTrusted(HttpExchange exchange) throws Refusal {
    List<String> own = Stream.of("127.0.0.1", "localhost", "[::1]").map(this::origin).toList();
    if (!own.containsAll(exchange.getRequestHeaders().getOrDefault("Origin", List.of()))) {
      throw new Refusal(403, "a web page of another origin may not call this server");
    }
    String given = header(exchange, "Authorization").orElse("");
    if (!given.regionMatches(true, 0, SCHEME, 0, SCHEME.length())
        || !MessageDigest.isEqual(
            given.substring(SCHEME.length()).strip().getBytes(UTF_8), token)) {
      exchange.getResponseHeaders().set("WWW-Authenticate", "Bearer");
      throw new Refusal(401, "send the server's token, as the header Authorization: Bearer TOKEN");
    }
  }

  private void route(HttpExchange exchange) throws IOException, InterruptedException, Refusal {
    if (!List.of(PATH, PATH + "/").contains(exchange.getRequestURI().getPath())) {
      throw new Refusal(404, "the endpoint is " + PATH);
    }
    switch (exchange.getRequestMethod()) {
      case "POST" -> post(exchange);
      case "GET" -> listen(exchange);
      case "DELETE" -> {
        sessions.end(enter(exchange));
        exchange.sendResponseHeaders(204, -1);
      }
      default -> {
        exchange.getResponseHeaders().set("Allow", "GET, POST, DELETE");
        throw new Refusal(405, "use GET, POST or DELETE");
      }
    }
  }

  private void post(HttpExchange exchange) throws IOException, InterruptedException, Refusal {
    McpSchema.JSONRPCMessage message = read(exchange);
    String method = message instanceof McpSchema.JSONRPCRequest request ? request.method() : "";
    boolean initializes = method.equals(McpSchema.METHOD_INITIALIZE);
    HttpSessions.Client client = initializes ? admit() : enter(exchange);
    try {
      if (!(message instanceof McpSchema.JSONRPCRequest)) {
        client.connection.receive(message, Outlet.NONE);
        exchange.sendResponseHeaders(202, -1);
      } else if (method.equals(McpSchema.METHOD_TOOLS_CALL) && takesEvents(exchange)) {
        var events = new EventStream();
        client.connection.receive(message, events);
        // If this breaks, the call goes on: the protocol says that only a notification cancels.
        events.writeTo(exchange, patience.heartbeat());
      } else {
        var reply = new PlainReply();
        client.connection.receive(message, reply);
        String body =
            reply.await().orElseThrow(() -> new Refusal(409, "the request was cancelled"));
        if (client.connection.isInitialized()) {
          exchange.getResponseHeaders().set(SESSION, client.id);
        } else {
          sessions.end(client);
        }
        send(exchange, 200, body);
      }
    } finally {
      sessions.leave(client);
    }
  }

  private void listen(HttpExchange exchange) throws InterruptedException, Refusal {
    HttpSessions.Client client = enter(exchange);
    try {
      var events = new EventStream();
      client.connection.listenOn(events);
      events.writeTo(exchange, patience.heartbeat());
    } catch (IOException gone) {
      sessions.endUnlessBack(client, patience.grace());
    } finally {
      sessions.leave(client);
    }
  }

  private HttpSessions.Client admit() throws Refusal {
    return sessions
        .admit()
        .orElseThrow(
            () -> new Refusal(503, "the server has no room for another client; see --max-clients"));
  }

  private HttpSessions.Client enter(HttpExchange exchange) throws Refusal {
    if (!header(exchange, "MCP-Protocol-Version").map(versions::contains).orElse(true)) {
      throw new Refusal(400, "this server speaks the protocol versions " + versions);
    }
    String id =
        header(exchange, SESSION)
            .orElseThrow(() -> new Refusal(400, "send initialize first, and then its " + SESSION));
    return sessions
        .enter(id)
        .orElseThrow(() -> new Refusal(404, "that session has ended; send initialize again"));
  }

  private String origin(String host) {
    return "http://" + host + ":" + server.getAddress().getPort();
  }

  private static McpSchema.JSONRPCMessage read(HttpExchange exchange) throws IOException, Refusal {
    byte[] body = exchange.getRequestBody().readNBytes(Wire.MAX_BYTES + 1);
    try {
      return Wire.read(body);
    } catch (SuccessorException e) {
      int status = body.length > Wire.MAX_BYTES ? 413 : 400;
      throw new Refusal(status, McpSchema.ErrorCodes.PARSE_ERROR, e.getMessage());
    }
  }

  private static boolean takesEvents(HttpExchange exchange) {
    return exchange.getRequestHeaders().getOrDefault("Accept", List.of()).stream()
        .anyMatch(accepted -> accepted.contains("text/event-stream"));
  }

  private static Optional<String> header(HttpExchange exchange, String name) {
    return Optional.ofNullable(exchange.getRequestHeaders().getFirst(name));
  }

  private static void send(HttpExchange exchange, int status, String json) throws IOException {
    byte[] body = json.getBytes(UTF_8);
    exchange.getResponseHeaders().set("Content-Type", "application/json");
    exchange.sendResponseHeaders(status, body.length);
    exchange.getResponseBody().write(body);
  }
}
