package dev.successor.cli.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/**
 * An HTTP response of server-sent events. Messages wait here for the request's own thread, so that
 * a client that is slow to read holds up nobody else.
 */
final class EventStream implements Outlet {
  private final BlockingQueue<Optional<String>> messages = new LinkedBlockingQueue<>();
  private volatile boolean open = true;

  @Override
  public boolean send(String message) {
    return open && messages.add(Optional.of(message));
  }

  @Override
  public void close() {
    open = false;
    messages.add(Optional.empty());
  }

  /**
   * Writes each message as an event, until there are no more.
   *
   * @param heartbeat how often a quiet stream gets a comment, which keeps it open through timeouts
   *     and is the only way to learn that its reader has gone
   * @throws IOException if the reader has gone
   */
  void writeTo(HttpExchange exchange, Duration heartbeat) throws IOException, InterruptedException {
    try {
      exchange.getResponseHeaders().set("Content-Type", "text/event-stream");
      exchange.getResponseHeaders().set("Cache-Control", "no-store");
      exchange.sendResponseHeaders(200, 0);
      OutputStream out = exchange.getResponseBody();
      while (true) {
        out.flush();
        Optional<String> next = messages.poll(heartbeat.toMillis(), TimeUnit.MILLISECONDS);
        if (next != null && next.isEmpty()) {
          return;
        }
        String event = next == null ? ":" : "event: message\ndata: " + next.get();
        out.write((event + "\n\n").getBytes(UTF_8));
      }
    } finally {
      open = false;
    }
  }
}
