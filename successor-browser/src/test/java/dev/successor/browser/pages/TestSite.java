package dev.successor.browser.pages;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;

/** A loopback server of the test's own. */
final class TestSite implements AutoCloseable {
  private static final Map<String, String> TYPES =
      Map.of(
          "html",
          "text/html; charset=utf-8",
          "css",
          "text/css",
          "js",
          "text/javascript; charset=utf-8");

  final List<String> requested = new CopyOnWriteArrayList<>();

  private final Map<String, HttpHandler> handlers = new ConcurrentHashMap<>();
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final HttpServer server;

  TestSite() {
    try {
      server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    server.setExecutor(threads);
    server.createContext("/", this::handle);
    server.start();
  }

  URI address() {
    return URI.create("http://127.0.0.1:" + server.getAddress().getPort());
  }

  void page(String path, String body) {
    file(path, "text/html; charset=utf-8", PageSuite.PRELUDE + body);
  }

  void file(String path, String type, String content) {
    on(path, exchange -> reply(exchange, 200, type, content));
  }

  /** Serves the files of a folder under a path that ends with a slash. */
  void folder(String path, Path folder) {
    server.createContext(
        path,
        exchange -> {
          Path file = folder.resolve(exchange.getRequestURI().getPath().substring(path.length()));
          if (Files.isRegularFile(file)) {
            String ending = file.toString().replaceFirst(".*\\.", "");
            String type = TYPES.getOrDefault(ending, "application/octet-stream");
            reply(exchange, 200, type, Files.readAllBytes(file));
          } else {
            reply(exchange, 404, "text/plain", "none");
          }
        });
  }

  void on(String path, HttpHandler handler) {
    handlers.put(path, handler);
  }

  /** Holds each request until there is a permit for it. */
  void answerOneByOne(String path, Semaphore permits) {
    on(
        path,
        exchange -> {
          try {
            permits.acquire();
            reply(exchange, 200, "text/plain", "");
          } catch (InterruptedException e) {
            exchange.close();
          }
        });
  }

  /** Answers with a text after a delay, as a slow server does. */
  void slow(String path, int millis, String content) {
    on(
        path,
        exchange -> {
          try {
            Thread.sleep(millis);
            reply(exchange, 200, "text/html", content);
          } catch (InterruptedException e) {
            exchange.close();
          }
        });
  }

  /** Answers with a page once the returned latch has been opened. */
  CountDownLatch held(String path, String content) {
    var latch = new CountDownLatch(1);
    on(
        path,
        exchange -> {
          try {
            latch.await();
            reply(exchange, 200, "text/html", content);
          } catch (InterruptedException e) {
            exchange.close();
          }
        });
    return latch;
  }

  static void reply(HttpExchange exchange, int status, String type, String content)
      throws IOException {
    reply(exchange, status, type, content.getBytes(UTF_8));
  }

  private static void reply(HttpExchange exchange, int status, String type, byte[] body)
      throws IOException {
    exchange.getResponseHeaders().set("Content-Type", type);
    exchange.sendResponseHeaders(status, body.length == 0 ? -1 : body.length);
    exchange.getResponseBody().write(body);
    exchange.close();
  }

  private void handle(HttpExchange exchange) throws IOException {
    String path = exchange.getRequestURI().getPath();
    requested.add(path);
    handlers.getOrDefault(path, other -> reply(other, 404, "text/plain", "none")).handle(exchange);
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }
}
