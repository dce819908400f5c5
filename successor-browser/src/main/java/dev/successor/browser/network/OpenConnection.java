package dev.successor.browser.network;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import org.apache.hc.core5.io.Closer;

/** A connection that stays open after the head of its answer. Thread-safe. */
final class OpenConnection implements AutoCloseable {
  private final Socket socket;
  private final InputStream input;
  private final OutputStream output;
  private final List<Runnable> whenClosed = new ArrayList<>();
  private boolean isClosed;

  /** Wraps the socket beneath any TLS, since closing that one never waits for a peer. */
  OpenConnection(Socket socket, InputStream input, OutputStream output) {
    this.socket = socket;
    this.input = input;
    this.output = output;
  }

  InputStream input() {
    return input;
  }

  OutputStream output() {
    return output;
  }

  /** Has each read give up after so long, or with 0 never. It can then be tried again. */
  void setPatience(int millis) throws IOException {
    socket.setSoTimeout(millis);
  }

  /** Runs a task once, before {@link #close} returns, or at once if that is past. */
  synchronized void whenClosed(Runnable task) {
    if (isClosed) {
      task.run();
    } else {
      whenClosed.add(task);
    }
  }

  @Override
  public synchronized void close() {
    if (!isClosed) {
      isClosed = true;
      Closer.closeQuietly(socket);
      whenClosed.forEach(Runnable::run);
    }
  }
}
