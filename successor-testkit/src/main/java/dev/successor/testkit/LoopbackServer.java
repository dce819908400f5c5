package dev.successor.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** A contract's own HTTP server, which remembers every request. Thread-safe. */
final class LoopbackServer implements AutoCloseable {
  /** One request, as it arrived. */
  record Received(String method, String path, String body) {}

  /** Answers a request. If it sends nothing, the connection is dropped. */
  @FunctionalInterface
  interface Handler {
    void handle(Received request, HttpExchange exchange) throws IOException, InterruptedException;
  }

  static final Handler DROP = (request, exchange) -> {};
  static final Handler HANG = (request, exchange) -> new CountDownLatch(1).await();

  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final List<Received> received = new CopyOnWriteArrayList<>();
  private final HttpServer server;

  LoopbackServer(Handler handler) {
    try {
      InetAddress loopback = InetAddress.getByAddress(new byte[] {127, 0, 0, 1});
      server = HttpServer.create(new InetSocketAddress(loopback, 0), 0);
    } catch (IOException e) {
      throw new UncheckedIOException("the contract's server could not listen on loopback", e);
    }
    server.setExecutor(threads);
    server.createContext("/", exchange -> serve(handler, exchange));
    server.start();
  }

  static void reply(HttpExchange exchange, int status, String type, String body)
      throws IOException {
    byte[] bytes = body.getBytes(UTF_8);
    exchange.getResponseHeaders().add("Content-Type", type);
    exchange.getResponseHeaders().add("Connection", "close");
    exchange.sendResponseHeaders(status, bytes.length == 0 ? -1 : bytes.length);
    exchange.getResponseBody().write(bytes);
  }

  static Handler answering(int status) {
    return (request, exchange) -> reply(exchange, status, "text/plain", "");
  }

  static Handler redirectingTo(String url) {
    return (request, exchange) -> {
      exchange.getResponseHeaders().add("Location", url);
      reply(exchange, 307, "text/plain", "");
    };
  }

  String origin() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  List<Received> received() {
    return List.copyOf(received);
  }

  @Override
  public void close() {
    threads.shutdownNow();
    server.stop(0);
  }

  private void serve(Handler handler, HttpExchange exchange) throws IOException {
    try (exchange) {
      var request =
          new Received(
              exchange.getRequestMethod(),
              exchange.getRequestURI().getPath(),
              new String(exchange.getRequestBody().readAllBytes(), UTF_8));
      received.add(request);
      handler.handle(request, exchange);
    } catch (InterruptedException closing) {
      Thread.currentThread().interrupt();
    }
  }
}
