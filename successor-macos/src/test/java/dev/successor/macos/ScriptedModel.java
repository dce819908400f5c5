package dev.successor.macos;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A double of a model on the loopback address, which answers each request with its next step. */
final class ScriptedModel implements AutoCloseable {
  private static final ObjectMapper JSON = new ObjectMapper();

  final List<String> requests = new CopyOnWriteArrayList<>();

  private final ConcurrentLinkedQueue<ObjectNode> steps = new ConcurrentLinkedQueue<>();
  private final HttpServer server;
  private int calls;

  ScriptedModel() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/v1/responses", this::answer);
    server.start();
  }

  String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort() + "/v1";
  }

  /** Calls the REPL directly. */
  ScriptedModel js(String code) {
    steps.add(
        call("function_call")
            .put("namespace", "mcp__node_repl")
            .put("name", "js")
            .put("arguments", arguments(code)));
    return this;
  }

  /** Calls the REPL from one outer script, once for each piece of code. */
  ScriptedModel nested(String... codes) {
    return script(
        Stream.of(codes)
            .map(code -> "await tools.mcp__node_repl__js(" + arguments(code) + ");")
            .collect(Collectors.joining()));
  }

  ScriptedModel script(String script) {
    steps.add(call("custom_tool_call").put("name", "exec").put("input", script));
    return this;
  }

  void say(String text) {
    ObjectNode message = JSON.createObjectNode().put("type", "message").put("role", "assistant");
    message.putArray("content").addObject().put("type", "output_text").put("text", text);
    steps.add(message);
  }

  private ObjectNode call(String type) {
    return JSON.createObjectNode().put("type", type).put("call_id", "c" + calls++);
  }

  private static String arguments(String code) {
    return JSON.createObjectNode().put("code", code).put("title", "Step").toString();
  }

  private void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      requests.add(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
      ObjectNode step = steps.poll();
      exchange.getResponseHeaders().add("Content-Type", "text/event-stream");
      exchange.sendResponseHeaders(step == null ? 400 : 200, 0);
      String frames =
          """
          event: response.created
          data: {"type":"response.created","response":{"id":"r"}}

          event: response.output_item.done
          data: {"type":"response.output_item.done","item":%s}

          event: response.completed
          data: {"type":"response.completed","response":{"id":"r","usage":{"input_tokens":10,"output_tokens":5,"total_tokens":15}}}

          """;
      exchange.getResponseBody().write(frames.formatted(step).getBytes(UTF_8));
    }
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
