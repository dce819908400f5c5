package dev.successor.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A socket in front of the real engine, so that one test can lose an engine that others share. */
final class EngineRelay implements AutoCloseable {
  private final Path socket;
  private final UnixDomainSocketAddress engine;
  private final ServerSocketChannel listener;
  private final List<SocketChannel> connections = new ArrayList<>();
  private boolean cut;

  EngineRelay(Path socket) throws IOException, InterruptedException {
    String host = Witnesses.docker("context", "inspect", "--format", "{{.Endpoints.docker.Host}}");
    this.socket = socket;
    engine = UnixDomainSocketAddress.of(host.replaceFirst("^unix://", ""));
    listener =
        ServerSocketChannel.open(StandardProtocolFamily.UNIX)
            .bind(UnixDomainSocketAddress.of(socket));
    new Thread(this::acceptAll).start();
  }

  String address() {
    return "unix://" + socket;
  }

  /** Drops every connection, and each new one until {@link #restore}. */
  synchronized void cut() {
    cut = true;
    try {
      for (SocketChannel connection : connections) {
        connection.close();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  synchronized void restore() {
    cut = false;
  }

  private void acceptAll() {
    try {
      while (true) {
        join(listener.accept());
      }
    } catch (IOException expected) {
      // The relay was closed.
    }
  }

  private synchronized void join(SocketChannel client) throws IOException {
    if (cut) {
      client.close();
      return;
    }
    SocketChannel server = SocketChannel.open(engine);
    connections.addAll(List.of(client, server));
    new Thread(() -> copy(client, server)).start();
    new Thread(() -> copy(server, client)).start();
  }

  private static void copy(SocketChannel from, SocketChannel to) {
    ByteBuffer buffer = ByteBuffer.allocate(64 * 1024);
    try (from;
        to) {
      while (from.read(buffer.clear()) >= 0) {
        to.write(buffer.flip());
      }
    } catch (IOException expected) {
      // One side has gone, and now both have.
    }
  }

  @Override
  public void close() throws IOException {
    listener.close();
    cut();
  }
}
