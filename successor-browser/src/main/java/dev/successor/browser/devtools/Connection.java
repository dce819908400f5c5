package dev.successor.browser.devtools;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.module.SimpleModule;
import dev.successor.api.ErrorCode;
import dev.successor.api.SuccessorException;
import dev.successor.internal.Daemons;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One browser's pipe. Sending never blocks, so a browser that stops reading cannot hold a caller.
 * The first failure is final. Thread-safe.
 */
public final class Connection {
  /** The session of the browser itself. */
  public static final String BROWSER = "";

  /** The largest message, which leaves room for the largest screenshot in Base64. */
  public static final int MAX_MESSAGE_BYTES = 24_000_000;

  /** The most that the browser may send between two calls of {@link #renewAllowance}. */
  public static final int MAX_STEP_BYTES = 256_000_000;

  private static final Logger LOG = LoggerFactory.getLogger(Connection.class);

  private static final int MAX_FILE_MESSAGE_BYTES = 100_000_000;

  private static final int MAX_UNANSWERED = 20_000;
  private static final ObjectMapper JSON =
      new ObjectMapper(
              JsonFactory.builder()
                  .streamReadConstraints(
                      StreamReadConstraints.builder()
                          .maxStringLength(MAX_FILE_MESSAGE_BYTES)
                          .build())
                  .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
                  .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
                  .disable(StreamWriteFeature.FLUSH_PASSED_TO_STREAM)
                  .build())
          .registerModule(new SimpleModule().addSerializer(InputStream.class, new Base64Stream()));

  private final Runnable onFailure;
  private final BlockingQueue<Map<String, ?>> outbox = new LinkedBlockingQueue<>();
  private final Map<Integer, Reply> unanswered = new ConcurrentHashMap<>();
  private final AtomicInteger lastId = new AtomicInteger();
  private final AtomicLong received = new AtomicLong();
  private final AtomicReference<@Nullable SuccessorException> failure = new AtomicReference<>();
  private final Object progress = new Object();
  private volatile int maxMessageBytes = MAX_MESSAGE_BYTES;

  /** Makes a connection that runs a task once, when it fails. The task must unblock the pipe. */
  public Connection(Runnable onFailure) {
    this.onFailure = onFailure;
  }

  /** Makes room, before the start, for messages that hold a form with files or a data URL. */
  public void allowFiles() {
    maxMessageBytes = MAX_FILE_MESSAGE_BYTES;
  }

  /** Starts talking. The listener gets events in order on one thread, and must not block. */
  public void start(InputStream input, OutputStream output, Consumer<Event> listener) {
    spawn("successor-browser-reader", () -> read(input, listener));
    spawn("successor-browser-writer", () -> write(new BufferedOutputStream(output, 1 << 16)));
  }

  /** Queues a command with no parameters. */
  public Reply send(String session, String method) {
    return send(session, method, Map.of());
  }

  /** Queues a command. A stream among its parameters is sent in Base64, as it is read. */
  public Reply send(String session, String method, Map<String, ?> params) {
    var reply = new Reply(session, method);
    if (unanswered.size() >= MAX_UNANSWERED) {
      failBecause("it stopped answering while it kept sending");
    }
    if (failure.get() == null) {
      int id = lastId.incrementAndGet();
      unanswered.put(id, reply);
      outbox.add(
          session.equals(BROWSER)
              ? Map.of("id", id, "method", method, "params", params)
              : Map.of("id", id, "method", method, "params", params, "sessionId", session));
    }
    return reply;
  }

  /**
   * Waits for a condition, testing it after each message, and tells whether it came true in time.
   *
   * @throws SuccessorException if the connection has failed
   */
  public boolean await(BooleanSupplier condition, long millis) throws InterruptedException {
    long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(millis);
    synchronized (progress) {
      while (true) {
        check();
        long left = deadline - System.nanoTime();
        boolean met = condition.getAsBoolean();
        if (met || left <= 0) {
          return met;
        }
        TimeUnit.NANOSECONDS.timedWait(progress, left);
      }
    }
  }

  /** Throws if the thread is interrupted or the connection has failed. */
  public void check() throws InterruptedException {
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
    SuccessorException cause = failure.get();
    if (cause != null) {
      throw new SuccessorException(cause.code(), cause.getMessage(), cause.getCause());
    }
  }

  /** Lets the browser send {@link #MAX_STEP_BYTES} more. */
  public void renewAllowance() {
    received.set(0);
  }

  /** Ends the connection, unless it has ended, and fails all who wait. */
  public void fail(SuccessorException cause) {
    if (failure.compareAndSet(null, cause)) {
      outbox.clear();
      outbox.add(Map.of());
      signal();
      onFailure.run();
    }
  }

  /** Ends the connection for something that the browser did. */
  public void failBecause(String reason) {
    if (failure.get() == null) {
      LOG.warn("The browser failed: {}", reason);
    }
    fail(new SuccessorException(ErrorCode.COMPUTER_FAILED, "the browser failed: " + reason));
  }

  private void read(InputStream input, Consumer<Event> listener) throws IOException {
    var messages = new MessageReader(input, maxMessageBytes);
    while (failure.get() == null) {
      String message = messages.next();
      if (received.addAndGet(message.length() + 1L) > MAX_STEP_BYTES) {
        throw new IOException("it sent more than " + MAX_STEP_BYTES + " bytes in one step");
      }
      try (JsonParser tokens = new BoundedParser(JSON.createParser(message))) {
        deliver(JSON.readValue(tokens, JsonNode.class), listener);
      }
      signal();
    }
  }

  private void deliver(JsonNode message, Consumer<Event> listener) throws IOException {
    if (message.has("id")) {
      Reply reply = unanswered.remove(message.path("id").asInt());
      if (reply != null) {
        reply.complete(message);
      }
    } else if (message.has("method")) {
      var event =
          new Event(
              message.path("sessionId").asText(BROWSER),
              message.path("method").asText(),
              message.path("params"));
      listener.accept(event);
      if (event.method().equals("Target.detachedFromTarget")) {
        abandon(event.text("/sessionId"));
      }
    } else {
      throw new IOException("it sent something that is no DevTools message");
    }
  }

  private void abandon(String session) {
    unanswered.forEach(
        (id, reply) -> {
          if (reply.session().equals(session)) {
            unanswered.remove(id);
            reply.abandon();
          }
        });
  }

  private void write(OutputStream output) throws IOException, InterruptedException {
    for (var command = outbox.take(); !command.isEmpty(); command = outbox.take()) {
      JSON.writeValue(output, command);
      output.write(0);
      if (outbox.isEmpty()) {
        output.flush();
      }
    }
  }

  private void signal() {
    synchronized (progress) {
      progress.notifyAll();
    }
  }

  private void spawn(String name, Loop loop) {
    Runnable guarded =
        () -> {
          try {
            loop.run();
          } catch (JacksonException e) {
            // The parser's message would quote the page.
            failBecause("it sent malformed or oversized JSON");
          } catch (IOException e) {
            failBecause(String.valueOf(e.getMessage()));
          } catch (SuccessorException e) {
            fail(e);
          } catch (InterruptedException | RuntimeException e) {
            fail(new SuccessorException(ErrorCode.COMPUTER_FAILED, "the browser's pipe broke", e));
          } finally {
            failBecause("its pipe closed");
          }
        };
    Daemons.start(name, guarded);
  }

  private static final class Base64Stream extends JsonSerializer<InputStream> {
    @Override
    public void serialize(InputStream bytes, JsonGenerator json, SerializerProvider unused)
        throws IOException {
      json.writeBinary(bytes, -1);
    }
  }

  private interface Loop {
    void run() throws IOException, InterruptedException;
  }
}
