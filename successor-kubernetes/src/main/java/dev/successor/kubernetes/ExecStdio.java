package dev.successor.kubernetes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.successor.browser.chromium.BrowserProcess;
import dev.successor.internal.Daemons;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;

/**
 * The stdio of a command in a pod, as the browser's pipe. Each message is a stream's number and
 * then its content. It is never reopened: what a dropped stream had delivered cannot be known.
 */
final class ExecStdio implements BrowserProcess {
  /** The API server passes this version on as it is, where it would translate the next. */
  static final String PROTOCOL = "v4.channel.k8s.io";

  private static final byte STDIN = 0;
  private static final byte STDOUT = 1;
  private static final int MESSAGE_BYTES = 64 * 1024;
  private static final int TAIL_LENGTH = 2000;
  private static final int HEARTBEAT_SECONDS = 2;
  private static final ScheduledThreadPoolExecutor HEARTBEATS = heartbeats();

  private final ApiSocket socket;
  private final InputStream stdout = new Stdout();
  private final OutputStream stdin = new BufferedOutputStream(new Stdin(), MESSAGE_BYTES);
  private final CompletableFuture<Boolean> closed = new CompletableFuture<>();
  private ByteBuffer unread = ByteBuffer.allocate(0);
  private volatile String errors = "";

  private ExecStdio(ApiSocket socket) {
    this.socket = socket;
  }

  /** Takes over an exec of {@link PodProgram#browser}, and keeps its pod alive until it ends. */
  static ExecStdio over(ApiSocket socket) {
    var stdio = new ExecStdio(socket);
    stdio.beat();
    return stdio;
  }

  /** Tells whether the program says, before all else, that its filter is in force. */
  boolean awaitConfinement(Deadline deadline) throws InterruptedException {
    for (byte expected : PodProgram.CONFINED.getBytes(UTF_8)) {
      while (!unread.hasRemaining()) {
        if (!accept(socket.next(deadline))) {
          return false;
        }
      }
      if (unread.get() != expected) {
        return false;
      }
    }
    return true;
  }

  /** Runs a task that does not block, once, when this is closed. */
  void whenClosed(Runnable task) {
    var unused = closed.thenRun(task);
  }

  @Override
  public InputStream fromBrowser() {
    return stdout;
  }

  @Override
  public OutputStream toBrowser() {
    return stdin;
  }

  @Override
  public String diagnostics() {
    return errors;
  }

  @Override
  public void close() {
    socket.close();
    closed.complete(true);
  }

  /** Sorts a message into stdout or the errors, and tells whether there was one. */
  private boolean accept(Optional<ByteBuffer> next) {
    next.filter(ByteBuffer::hasRemaining)
        .ifPresent(
            message -> {
              if (message.get() == STDOUT) {
                unread = message;
              } else {
                String longer = errors + UTF_8.decode(message);
                errors = longer.substring(Math.max(0, longer.length() - TAIL_LENGTH));
              }
            });
    return next.isPresent();
  }

  /** A host that loses its power or its network closes nothing, so the pod listens for these. */
  private void beat() {
    try {
      socket.sendIfIdle(ByteBuffer.wrap(new byte[] {STDIN, PodProgram.HEARTBEAT}));
      var unused = HEARTBEATS.schedule(this::beat, HEARTBEAT_SECONDS, SECONDS);
    } catch (IOException ended) {
      // The reader learns of it too, and ends the run.
    }
  }

  private static ScheduledThreadPoolExecutor heartbeats() {
    var executor = new ScheduledThreadPoolExecutor(1, Daemons.named("successor-pod-heartbeat"));
    executor.setKeepAliveTime(2L * HEARTBEAT_SECONDS, SECONDS);
    executor.allowCoreThreadTimeOut(true);
    return executor;
  }

  private final class Stdout extends InputStream {
    @Override
    public int read() throws IOException {
      fill();
      return Byte.toUnsignedInt(unread.get());
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
      Objects.checkFromIndexSize(offset, length, buffer.length);
      if (length > 0) {
        fill();
      }
      int count = Math.min(length, unread.remaining());
      unread.get(buffer, offset, count);
      return count;
    }

    private void fill() throws IOException {
      try {
        while (!unread.hasRemaining()) {
          if (!accept(socket.next())) {
            throw ApiSocket.dropped();
          }
        }
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new InterruptedIOException("the wait for its pod was interrupted");
      }
    }
  }

  private final class Stdin extends OutputStream {
    @Override
    public void write(int octet) throws IOException {
      write(new byte[] {(byte) octet}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      for (int sent = 0; sent < length; sent += MESSAGE_BYTES) {
        int count = Math.min(MESSAGE_BYTES, length - sent);
        socket.send(
            ByteBuffer.allocate(1 + count).put(STDIN).put(bytes, offset + sent, count).flip());
      }
    }
  }
}
