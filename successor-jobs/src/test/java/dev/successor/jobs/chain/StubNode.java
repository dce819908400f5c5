package dev.successor.jobs.chain;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import dev.successor.Json;
import dev.successor.api.JsonObject;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.function.Function;

/** A test double for a node: a loopback server that answers as a test tells it to. */
final class StubNode implements AutoCloseable {
  /** An answer that is sent as an error, and not as a result. */
  record Fault(JsonObject error) {}

  private final HttpServer server;

  StubNode(HttpHandler handler) {
    try {
      InetAddress loopback = InetAddress.getByAddress(new byte[] {127, 0, 0, 1});
      server = HttpServer.create(new InetSocketAddress(loopback, 0), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    server.createContext("/", handler);
    server.start();
  }

  /** Starts a node that gives each request's result. */
  static StubNode answering(Function<JsonObject, Object> results) {
    return new StubNode(
        exchange -> {
          Object result = results.apply(Json.parse(exchange.getRequestBody().readAllBytes()));
          JsonObject.Builder reply = JsonObject.builder().put("jsonrpc", "2.0").put("id", 1);
          if (result instanceof Fault fault) {
            reply.put("error", fault.error());
          } else {
            reply.put("result", result);
          }
          send(exchange, 200, reply.build().toString());
        });
  }

  static void send(HttpExchange exchange, int status, String body) throws IOException {
    try (exchange) {
      exchange.getResponseHeaders().set("Connection", "close");
      exchange.sendResponseHeaders(status, body.getBytes(UTF_8).length);
      exchange.getResponseBody().write(body.getBytes(UTF_8));
    }
  }

  URI url() {
    return URI.create("http://127.0.0.1:" + server.getAddress().getPort());
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
