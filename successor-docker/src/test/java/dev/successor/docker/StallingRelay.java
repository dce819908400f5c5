package dev.successor.docker;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;

/** A socket in front of the real engine, which holds each launch between create and start. */
final class StallingRelay implements AutoCloseable {
  final CountDownLatch stalled = new CountDownLatch(1);

  private final Path socket;
  private final UnixDomainSocketAddress engine =
      UnixDomainSocketAddress.of(EngineAddress.resolve(null).uri().getPath());
  private final ServerSocketChannel listener;
  private final List<SocketChannel> connections = new CopyOnWriteArrayList<>();

  StallingRelay(Path socket) throws IOException {
    this.socket = socket;
    listener =
        ServerSocketChannel.open(StandardProtocolFamily.UNIX)
            .bind(UnixDomainSocketAddress.of(socket));
    new Thread(this::acceptAll).start();
  }

  String address() {
    return "unix://" + socket;
  }

  private void acceptAll() {
    try {
      while (true) {
        SocketChannel client = listener.accept();
        SocketChannel server = SocketChannel.open(engine);
        connections.addAll(List.of(client, server));
        new Thread(() -> copy(client, server)).start();
        new Thread(() -> copy(server, client)).start();
      }
    } catch (IOException expected) {
      // The relay was closed.
    }
  }

  private void copy(SocketChannel from, SocketChannel to) {
    ByteBuffer buffer = ByteBuffer.allocate(64 * 1024);
    try (from;
        to) {
      while (from.read(buffer.clear()) >= 0) {
        if (new String(buffer.array(), 0, buffer.position(), ISO_8859_1).contains("/attach?")) {
          stalled.countDown();
        } else {
          to.write(buffer.flip());
        }
      }
    } catch (IOException expected) {
      // One side has gone, and now both have.
    }
  }

  @Override
  public void close() throws IOException {
    listener.close();
    for (SocketChannel connection : connections) {
      connection.close();
    }
  }
}
