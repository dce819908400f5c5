package dev.successor.kubernetes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.fabric8.kubernetes.client.http.WebSocket;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * A WebSocket to the API server, as blocking calls. Neither direction buffers more than a few
 * messages, so a pod cannot fill this process's memory. One thread reads; any may send or close.
 */
final class ApiSocket implements WebSocket.Listener, Closeable {
  private static final int READ_AHEAD = 8;
  private static final int NORMAL_CLOSURE = 1000;
  private static final Duration SHORTEST_PAUSE = Duration.ofNanos(50_000);
  private static final Duration LONGEST_PAUSE = Duration.ofMillis(10);

  // An empty element follows the last message.
  private final BlockingQueue<Optional<ByteBuffer>> inbox = new LinkedBlockingQueue<>();
  private final Lock sending = new ReentrantLock();
  private volatile @Nullable WebSocket socket;
  private volatile boolean ended;

  /** Returns the next message, or nothing once the stream has ended. */
  Optional<ByteBuffer> next() throws InterruptedException {
    return taken(inbox.take());
  }

  /** As {@link #next()}, and also returns nothing at a deadline. */
  Optional<ByteBuffer> next(Deadline deadline) throws InterruptedException {
    Optional<ByteBuffer> message = inbox.poll(deadline.nanosLeft(), NANOSECONDS);
    return message == null ? Optional.empty() : taken(message);
  }

  /** Sends a message once the one before it has left, which the JDK requires. */
  void send(ByteBuffer message) throws IOException {
    sending.lock();
    try {
      // fabric8 has no other way to tell that a message has left.
      long pause = SHORTEST_PAUSE.toNanos();
      while (open().queueSize() > 0) {
        LockSupport.parkNanos(pause);
        pause = Math.min(2 * pause, LONGEST_PAUSE.toNanos());
      }
      if (!open().send(message)) {
        close();
        throw dropped();
      }
    } finally {
      sending.unlock();
    }
  }

  /** Sends a message unless another is on its way. It never waits. */
  void sendIfIdle(ByteBuffer message) throws IOException {
    if (sending.tryLock()) {
      try {
        if (open().queueSize() == 0) {
          send(message);
        }
      } finally {
        sending.unlock();
      }
    }
  }

  @Override
  public void close() {
    end();
    WebSocket opened = socket;
    if (opened != null) {
      opened.sendClose(NORMAL_CLOSURE, "");
    }
  }

  @Override
  public void onOpen(WebSocket opened) {
    socket = opened;
    if (ended) {
      close();
    }
    for (int i = 1; i < READ_AHEAD; i++) {
      opened.request();
    }
  }

  @Override
  public void onMessage(WebSocket source, String text) {
    onMessage(source, UTF_8.encode(text));
  }

  @Override
  public void onMessage(WebSocket source, ByteBuffer bytes) {
    if (ended) {
      source.request(); // The server's own close lies behind what nobody will read.
    } else {
      inbox.add(Optional.of(bytes));
    }
  }

  @Override
  public void onClose(WebSocket source, int code, String reason) {
    end();
  }

  @Override
  public void onError(WebSocket source, Throwable error) {
    end();
  }

  private void end() {
    ended = true;
    inbox.add(Optional.empty());
  }

  private Optional<ByteBuffer> taken(Optional<ByteBuffer> message) {
    WebSocket opened = socket;
    if (message.isEmpty()) {
      inbox.add(message);
    } else if (opened != null) {
      opened.request();
    }
    return message;
  }

  private WebSocket open() throws IOException {
    WebSocket opened = socket;
    if (ended || opened == null) {
      throw dropped();
    }
    return opened;
  }

  static IOException dropped() {
    return new IOException("the stream to its pod ended");
  }
}
