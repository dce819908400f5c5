package dev.successor.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.successor.api.Site;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.stream.Stream;

/** A loopback server of a test's own pages, which remembers what it was sent. */
@SuppressWarnings("ArrayRecordComponent") // Bodies are never compared as parts of a record.
final class PageServer implements AutoCloseable {
  record Request(String target, Headers headers, byte[] body) {
    String header(String name) {
      return String.join(",", headers.getOrDefault(name, List.of()));
    }
  }

  /** An answer, whose headers are names and values in turn. */
  record Answer(int status, byte[] body, List<String> headers) {
    static Answer page(String html, String... headers) {
      return of(
          200,
          "text/html; charset=utf-8",
          ("<!doctype html><body>" + html).getBytes(UTF_8),
          headers);
    }

    static Answer of(int status, String type, byte[] body, String... headers) {
      return new Answer(
          status,
          body,
          Stream.concat(Stream.of("Content-Type", type), Stream.of(headers)).toList());
    }

    static Answer redirect(String url, String... headers) {
      return new Answer(
          303, new byte[0], Stream.concat(Stream.of("Location", url), Stream.of(headers)).toList());
    }
  }

  private final HttpServer server;
  private final Map<String, Function<Request, Answer>> pages = new ConcurrentHashMap<>();
  private final List<Request> requests = new CopyOnWriteArrayList<>();

  PageServer() {
    try {
      server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    server.createContext("/", this::serve);
    server.start();
  }

  PageServer on(String path, Function<Request, Answer> page) {
    pages.put(path, page);
    return this;
  }

  PageServer page(String path, String html) {
    return on(path, request -> Answer.page(html));
  }

  String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  Site as(String origin) {
    return Site.server(origin, URI.create(url()));
  }

  List<Request> requests(String path) {
    return requests.stream().filter(each -> each.target().startsWith(path)).toList();
  }

  @Override
  public void close() {
    server.stop(0);
  }

  private void serve(HttpExchange exchange) throws IOException {
    try (exchange) {
      var request =
          new Request(
              exchange.getRequestURI().toString(),
              exchange.getRequestHeaders(),
              exchange.getRequestBody().readAllBytes());
      requests.add(request);
      Answer answer =
          pages
              .getOrDefault(
                  exchange.getRequestURI().getPath(),
                  unknown -> Answer.of(404, "text/plain", new byte[1]))
              .apply(request);
      for (int i = 0; i < answer.headers().size(); i += 2) {
        exchange.getResponseHeaders().add(answer.headers().get(i), answer.headers().get(i + 1));
      }
      exchange.sendResponseHeaders(
          answer.status(), answer.body().length == 0 ? -1 : answer.body().length);
      exchange.getResponseBody().write(answer.body());
    }
  }
}
