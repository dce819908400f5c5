package dev.successor.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.successor.api.Action;
import dev.successor.testkit.ScriptedProvider;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** A site, a provider and the docker command: what saw a run, apart from its own journal. */
final class Witnesses implements AutoCloseable {
  // The page tells of a click by a read, which no reservation holds back, and then writes.
  private static final String PAGE =
      """
      <button style="width:300px;height:100px" onclick="
          for (const [method, path] of [['GET', '/clicked'], ['POST', '/saved']]) {
            const request = new XMLHttpRequest();
            request.open(method, path, false);
            request.send();
          }">Save</button>
      """;

  final AtomicInteger clicks = new AtomicInteger();
  final AtomicInteger saves = new AtomicInteger();
  final ScriptedProvider provider =
      ScriptedProvider.builder().act(Action.click(100, 50)).done("It is saved.").start();
  volatile Runnable onClick = () -> {};

  private final HttpServer site;

  Witnesses() throws IOException {
    site = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    site.createContext("/", this::serve);
    site.start();
  }

  static String docker(String... arguments) throws IOException, InterruptedException {
    var command = new ProcessBuilder("docker").redirectError(ProcessBuilder.Redirect.INHERIT);
    command.command().addAll(List.of(arguments));
    Process docker = command.start();
    String output = new String(docker.getInputStream().readAllBytes(), UTF_8).strip();
    assertThat(docker.waitFor()).isZero();
    return output;
  }

  /** Returns a container's state, or nothing if the engine has none of that name. */
  static String stateOf(String container) throws IOException, InterruptedException {
    return docker("ps", "--all", "--filter", "name=" + container, "--format", "{{.State}}");
  }

  String siteUrl() {
    return "http://127.0.0.1:" + site.getAddress().getPort();
  }

  private void serve(HttpExchange exchange) throws IOException {
    try (exchange) {
      String path = exchange.getRequestURI().getPath();
      if (path.equals("/clicked")) {
        clicks.incrementAndGet();
        onClick.run();
      } else if (path.equals("/saved")) {
        saves.incrementAndGet();
      }
      exchange.getResponseHeaders().add("Content-Type", "text/html");
      exchange.sendResponseHeaders(200, 0);
      exchange.getResponseBody().write(PAGE.getBytes(UTF_8));
    }
  }

  @Override
  public void close() {
    site.stop(0);
    provider.close();
  }
}
