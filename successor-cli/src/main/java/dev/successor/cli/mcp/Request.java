package dev.successor.cli.mcp;

import io.modelcontextprotocol.spec.McpSchema;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** A client's request, with all that is sent about it until it has been answered. Thread-safe. */
final class Request {
  private static final Duration PROGRESS_INTERVAL = Duration.ofSeconds(2);
  // A client that reads progress and the reply together has been known to drop the connection.
  private static final Duration QUIET_BEFORE_REPLY = Duration.ofMillis(150);

  private final Connection connection;
  private final String method;
  private final Outlet outlet;
  private final long began = System.nanoTime();
  private final CompletableFuture<Boolean> cancellation = new CompletableFuture<>();
  private volatile String status = "working";
  private int reports;
  private long quietUntil = began;
  private boolean ended;

  Request(Connection connection, String method, Outlet outlet) {
    this.connection = connection;
    this.method = method;
    this.outlet = outlet;
  }

  Connection connection() {
    return connection;
  }

  String method() {
    return method;
  }

  Duration age() {
    return Duration.ofNanos(System.nanoTime() - began);
  }

  void cancel() {
    cancellation.complete(true);
  }

  boolean isCancelled() {
    return cancellation.isDone();
  }

  void whenCancelled(Runnable action) {
    var unused = cancellation.thenRun(action);
  }

  /** Sets what the next report of progress says. */
  void status(String line) {
    status = line;
  }

  /** Reports progress at intervals until the request has ended, so a quick one reports none. */
  void reportProgress(Object token) {
    Threads.after(PROGRESS_INTERVAL, () -> report(token));
  }

  private synchronized void report(Object token) {
    Map<String, Object> progress =
        Map.of("progressToken", token, "progress", ++reports, "message", status);
    if (send(Wire.write(new McpSchema.JSONRPCNotification("notifications/progress", progress)))) {
      quietUntil = System.nanoTime() + QUIET_BEFORE_REPLY.toNanos();
      reportProgress(token);
    }
  }

  /** Sends a message ahead of the reply, unless it is too late. */
  synchronized boolean send(String message) {
    return !ended && outlet.send(message);
  }

  synchronized void reply(String message) {
    try {
      TimeUnit.NANOSECONDS.sleep(quietUntil - System.nanoTime());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    if (!ended) {
      outlet.reply(message);
    }
    end();
  }

  /** Sends nothing more, not even a reply. */
  synchronized void end() {
    ended = true;
    outlet.close();
  }
}
