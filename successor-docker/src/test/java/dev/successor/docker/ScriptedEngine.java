package dev.successor.docker;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.successor.docker.EngineClient.Reply;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.function.Function;

/** A double: a loopback server that answers each call, such as {@code GET /info}, by a script. */
final class ScriptedEngine implements AutoCloseable {
  final List<String> calls = new CopyOnWriteArrayList<>();
  final List<String> queries = new CopyOnWriteArrayList<>();

  final Set<String> versionsUsed = new CopyOnWriteArraySet<>();
  volatile String newestVersion = "1.41";

  private final Function<String, Reply> script;
  private final HttpServer server;

  ScriptedEngine(Function<String, Reply> script) throws IOException {
    this.script = script;
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", this::answer);
    server.start();
  }

  EngineAddress address() {
    return new EngineAddress(URI.create("tcp://127.0.0.1:" + server.getAddress().getPort()), null);
  }

  @Override
  public void close() {
    server.stop(0);
  }

  private void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      String[] path = exchange.getRequestURI().getPath().split("/", 3);
      if (path[1].equals("_ping")) {
        exchange.getResponseHeaders().set("Api-Version", newestVersion);
        exchange.sendResponseHeaders(200, -1);
        return;
      }
      versionsUsed.add(path[1]);
      String call = exchange.getRequestMethod() + " /" + path[2];
      calls.add(call);
      queries.add(String.valueOf(exchange.getRequestURI().getQuery()));
      exchange.getRequestBody().readAllBytes();
      Reply reply = script.apply(call);
      byte[] body = reply.body().getBytes(UTF_8);
      exchange.sendResponseHeaders(reply.status(), body.length);
      exchange.getResponseBody().write(body);
    }
  }
}
