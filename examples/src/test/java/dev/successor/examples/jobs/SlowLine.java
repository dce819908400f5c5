package dev.successor.examples.jobs;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/** A test double for a bad connection: a loopback relay to the real node that a test can stall. */
final class SlowLine implements AutoCloseable {
  // Within the check's deadline for one call. A check makes over twenty, so a stall can be long.
  private static final int STALL_SECONDS = 10;

  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final URI node;
  private final HttpServer server;
  private volatile CountDownLatch stall = new CountDownLatch(0);
  private volatile boolean broken;

  SlowLine(URI node) throws IOException {
    this.node = node;
    InetAddress loopback = InetAddress.getByAddress(new byte[] {127, 0, 0, 1});
    server = HttpServer.create(new InetSocketAddress(loopback, 0), 0);
    server.createContext("/", this::relay);
    server.setExecutor(threads);
    server.start();
  }

  String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  void stall() {
    stall = new CountDownLatch(1);
  }

  /** Lets the calls that wait, and all later ones, through to the node. */
  void mend() {
    broken = false;
    stall.countDown();
  }

  /** Answers the calls that wait, and all later ones, with status 502. */
  void cut() {
    broken = true;
    stall.countDown();
  }

  private void relay(HttpExchange exchange) throws IOException {
    try (exchange) {
      HttpRequest call =
          HttpRequest.newBuilder(node)
              .header("Content-Type", "application/json")
              .POST(BodyPublishers.ofByteArray(exchange.getRequestBody().readAllBytes()))
              .build();
      boolean unused = stall.await(STALL_SECONDS, TimeUnit.SECONDS);
      byte[] reply = http.send(call, BodyHandlers.ofByteArray()).body();
      exchange.getResponseHeaders().set("Connection", "close");
      exchange.sendResponseHeaders(broken ? 502 : 200, reply.length);
      exchange.getResponseBody().write(reply);
    } catch (InterruptedException closing) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public void close() {
    threads.shutdownNow();
    server.stop(0);
  }
}
