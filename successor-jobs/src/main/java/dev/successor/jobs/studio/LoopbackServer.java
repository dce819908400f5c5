package dev.successor.jobs.studio;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.successor.Json;
import dev.successor.api.JsonObject;
import dev.successor.api.SuccessorException;
import dev.successor.jobs.format.Input;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.slf4j.LoggerFactory;

/** Serves routes on 127.0.0.1, to this machine's own pages and programs alone. */
public final class LoopbackServer implements AutoCloseable {
  /** The path of the studio's page. */
  public static final String PAGE = "/supplier-studio";

  private static final int MAX_BODY_BYTES = 512 * 1024;
  private static final Map<String, String> HEADERS =
      Map.of(
          "Cache-Control", "no-store",
          "X-Content-Type-Options", "nosniff",
          "Referrer-Policy", "no-referrer",
          "Cross-Origin-Opener-Policy", "same-origin",
          "Cross-Origin-Resource-Policy", "same-origin",
          "Content-Security-Policy",
              "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self';"
                  + " img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none';"
                  + " require-trusted-types-for 'script'",
          // On a connection that is kept open, this server's replies each wait for a delayed ACK.
          "Connection", "close");

  private final HttpServer server;
  private final ApiToken token;
  private final Map<String, Route> routes;
  private final Duration bodyDeadline;
  // An execution holds its thread to the end, and a stop must never queue behind one.
  private final ExecutorService threads = Executors.newCachedThreadPool(LoopbackServer::daemon);

  private LoopbackServer(
      HttpServer server, ApiToken token, Map<String, Route> routes, Duration bodyDeadline) {
    this.server = server;
    this.token = token;
    this.routes = Map.copyOf(routes);
    this.bodyDeadline = bodyDeadline;
  }

  /** Starts listening, on a free port if that is 0. */
  public static LoopbackServer start(
      int port, ApiToken token, Map<String, Route> routes, Duration bodyDeadline) {
    HttpServer server;
    try {
      InetAddress loopback = InetAddress.getByAddress(new byte[] {127, 0, 0, 1});
      server = HttpServer.create(new InetSocketAddress(loopback, port), 0);
    } catch (IOException e) {
      throw Input.invalid(
          "port " + port + " cannot be used (" + e.getMessage() + "); pick another");
    }
    var started = new LoopbackServer(server, token, routes, bodyDeadline);
    server.createContext("/", started::serve);
    server.setExecutor(started.threads);
    server.start();
    return started;
  }

  /** Returns the port. */
  public int port() {
    return server.getAddress().getPort();
  }

  @Override
  public void close() {
    server.stop(0);
    // Interrupting a thread would stop the run that it waits for.
    threads.shutdown();
  }

  private void serve(HttpExchange exchange) throws IOException {
    try (exchange) {
      Optional<Response> refusal = refusal(exchange);
      if (refusal.isPresent()) {
        send(exchange, refusal.get());
        return;
      }
      Future<byte[]> body = threads.submit(() -> exchange.getRequestBody().readAllBytes());
      try {
        send(exchange, answer(exchange, body));
      } finally {
        body.cancel(true);
      }
    }
  }

  private Optional<Response> refusal(HttpExchange exchange) {
    Headers headers = exchange.getRequestHeaders();
    String host = only(headers, "Host").toLowerCase(Locale.ROOT);
    // A page that has pointed a name of its own at 127.0.0.1 still sends that name.
    if (!List.of("127.0.0.1:" + port(), "localhost:" + port()).contains(host)) {
      return refuse(400, "the Host must be 127.0.0.1:" + port() + " or localhost:" + port());
    }
    if (headers.containsKey("Origin") && !only(headers, "Origin").equals("http://" + host)) {
      return refuse(403, "pages of other origins may not call this server");
    }
    Route route = routes.get(exchange.getRequestURI().getRawPath());
    if (route == null) {
      return refuse(404, "nothing is served here; the studio is at " + PAGE);
    }
    if (route.needsToken && !token.isIn(only(headers, "Authorization"))) {
      exchange.getResponseHeaders().set("WWW-Authenticate", "Bearer");
      return Optional.of(Response.stranger(401, "this needs the bearer token in api.token"));
    }
    if (!route.method.equals(exchange.getRequestMethod())) {
      exchange.getResponseHeaders().set("Allow", route.method);
      return refuse(405, "this path takes " + route.method);
    }
    return badFraming(headers, route);
  }

  private static Optional<Response> badFraming(Headers headers, Route route) {
    if (headers.containsKey("Transfer-Encoding")) {
      return refuse(400, "a body must have a Content-Length, and may not be chunked");
    }
    if (!headers.containsKey("Content-Length")) {
      return route.method.equals("POST")
          ? refuse(411, "a body must have a Content-Length")
          : Optional.empty();
    }
    String length = only(headers, "Content-Length");
    if (!length.matches("[0-9]{1,18}")) {
      return refuse(400, "the Content-Length must be one number");
    }
    return Long.parseLong(length) > MAX_BODY_BYTES
        ? refuse(413, "the body is larger than 512 KiB")
        : Optional.empty();
  }

  private Response answer(HttpExchange exchange, Future<byte[]> arriving) {
    Route route = requireNonNull(routes.get(exchange.getRequestURI().getRawPath()));
    try {
      byte[] bytes = arriving.get(bodyDeadline.toMillis(), TimeUnit.MILLISECONDS);
      JsonObject body = route.method.equals("POST") ? Json.parse(bytes) : JsonObject.empty();
      return route.handler.apply(new Request(exchange.getRequestHeaders(), body));
    } catch (TimeoutException e) {
      return Response.error(408, "the body did not arrive in " + bodyDeadline.toSeconds() + " s");
    } catch (ExecutionException e) {
      return Response.error(400, "the body is shorter than its Content-Length");
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return Response.error(503, "the server is closing");
    } catch (SuccessorException e) {
      return Response.error(e);
    } catch (RuntimeException e) {
      LoggerFactory.getLogger(LoopbackServer.class).error("A request failed", e);
      return Response.error(500, "unexpected " + e.getClass().getName());
    }
  }

  private static void send(HttpExchange exchange, Response response) throws IOException {
    byte[] bytes = response.text().getBytes(UTF_8);
    HEADERS.forEach(exchange.getResponseHeaders()::set);
    exchange.getResponseHeaders().set("Content-Type", response.mediaType() + "; charset=utf-8");
    if (exchange.getRequestMethod().equals("HEAD")) {
      exchange.sendResponseHeaders(response.status(), -1);
      return;
    }
    exchange.sendResponseHeaders(response.status(), bytes.length);
    exchange.getResponseBody().write(bytes);
    exchange.getResponseBody().flush();
  }

  /** Returns a header that was sent exactly once, and otherwise nothing that could match. */
  public static String only(Headers headers, String name) {
    List<String> values = headers.get(name);
    return values != null && values.size() == 1 ? values.get(0) : "";
  }

  private static Optional<Response> refuse(int status, String message) {
    return Optional.of(Response.error(status, message));
  }

  private static Thread daemon(Runnable work) {
    var thread = new Thread(work, "successor-studio");
    thread.setDaemon(true);
    return thread;
  }
}
