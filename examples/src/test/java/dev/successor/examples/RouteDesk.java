package dev.successor.examples;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.successor.api.Site;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** A loopback app of one page, which keeps every write that reaches it. */
final class RouteDesk implements AutoCloseable {
  static final String ORIGIN = "https://routes.test";

  private static final String FORM =
      """
      <!doctype html><meta charset="utf-8"><title>Routes</title>
      <h1>Ferry routes</h1>
      <form id="route" aria-label="Route" novalidate>
        <p><label>Route name <input name="route" required value="%s"></label>
        <p><label>Vessel <select name="vessel">
          <option>Ferry</option><option>Catamaran</option><option value="v3">Night boat</option>
        </select></label>
        <p><button>Save</button> <button type="reset">Clear</button>
      </form>
      <p id="result" role="status"></p>
      <p>Harbour time: <span id="clock"></span>
      <script>
        const fields = route.elements;
        fields.vessel.value = '%s';
        setInterval(() => (clock.textContent = Date.now()), 1000);
        route.onsubmit = async (event) => {
          event.preventDefault();
          if (!fields.route.value) return void (result.textContent = 'A route needs a name.');
          const body = `${fields.route.value} by ${fields.vessel.value}`;
          result.textContent = `Saved ${await (await fetch('/routes', {method: 'POST', body})).text()}`;
        };
      </script>
      """;

  final List<String> writes = new CopyOnWriteArrayList<>();
  private final HttpServer server;

  RouteDesk(String page) throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", exchange -> answer(exchange, page));
    server.start();
  }

  /** Serves the route form with what it holds at the start. */
  static RouteDesk form(String name, String vessel) throws IOException {
    return new RouteDesk(FORM.formatted(name, vessel));
  }

  Site site() {
    return Site.server(ORIGIN, URI.create("http://127.0.0.1:" + server.getAddress().getPort()));
  }

  private void answer(HttpExchange exchange, String page) throws IOException {
    try (exchange) {
      String answer = page;
      if (exchange.getRequestMethod().equals("POST")) {
        answer = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
        writes.add(answer);
      }
      exchange.getResponseHeaders().set("Content-Type", "text/html; charset=utf-8");
      exchange.sendResponseHeaders(200, 0);
      exchange.getResponseBody().write(answer.getBytes(UTF_8));
    }
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
