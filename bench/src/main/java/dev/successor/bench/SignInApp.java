package dev.successor.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;

/** The app that both suites test: a form, and the page that answers it. */
final class SignInApp implements AutoCloseable {
  static final String PASSWORD = "north-star";

  private static final String FORM =
      """
      <!doctype html><title>Sign in</title>
      <form method="post">
        <label>Username <input name="user"></label>
        <label>Password <input name="password" type="password"></label>
        <button>Sign in</button>
      </form>
      """;

  private final HttpServer server;

  SignInApp() {
    try {
      server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    server.createContext("/", SignInApp::answer);
    server.start();
  }

  int port() {
    return server.getAddress().getPort();
  }

  @Override
  public void close() {
    server.stop(0);
  }

  private static void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      String posted = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
      boolean isKnown = posted.equals("user=pilot&password=" + PASSWORD);
      byte[] page = (isKnown ? "<!doctype html><h1>Welcome, pilot</h1>" : FORM).getBytes(UTF_8);
      exchange.getResponseHeaders().set("Content-Type", "text/html; charset=utf-8");
      exchange.sendResponseHeaders(200, page.length);
      exchange.getResponseBody().write(page);
    }
  }
}
