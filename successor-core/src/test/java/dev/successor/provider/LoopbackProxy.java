package dev.successor.provider;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** A proxy that tunnels to one server of the test's own, whatever it is asked for. */
final class LoopbackProxy implements AutoCloseable {
  private final ServerSocket listener = new ServerSocket(0, 5, InetAddress.getLoopbackAddress());
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final List<String> heads = new CopyOnWriteArrayList<>();

  /** Starts a proxy that demands a {@code user:password}, unless that is empty. */
  LoopbackProxy(InetSocketAddress server, String login) throws IOException {
    threads.execute(
        () -> {
          while (!listener.isClosed()) {
            try (Socket client = listener.accept()) {
              serve(client, server, Base64.getEncoder().encodeToString(login.getBytes(UTF_8)));
            } catch (IOException closed) {
              // One side hung up, or the test is over.
            }
          }
        });
  }

  String url() {
    return "http://127.0.0.1:" + listener.getLocalPort();
  }

  InetSocketAddress address() {
    return new InetSocketAddress(listener.getInetAddress(), listener.getLocalPort());
  }

  List<String> heads() {
    return List.copyOf(heads);
  }

  private void serve(Socket client, InetSocketAddress server, String login) throws IOException {
    var head = new StringBuilder();
    while (head.indexOf("\r\n\r\n") < 0) {
      head.append((char) new DataInputStream(client.getInputStream()).readByte());
    }
    heads.add(head.toString());
    if (head.indexOf(login) < 0) {
      client
          .getOutputStream()
          .write(
              "HTTP/1.1 407 Who\r\nProxy-Authenticate: Basic realm=\"x\"\r\nContent-Length: 0\r\n\r\n"
                  .getBytes(UTF_8));
      return;
    }
    try (var upstream = new Socket(server.getAddress(), server.getPort())) {
      client.getOutputStream().write("HTTP/1.1 200 OK\r\n\r\n".getBytes(UTF_8));
      Future<?> back =
          threads.submit(() -> upstream.getInputStream().transferTo(client.getOutputStream()));
      client.getInputStream().transferTo(upstream.getOutputStream());
      back.cancel(true);
    }
  }

  @Override
  public void close() throws IOException {
    listener.close();
    threads.shutdownNow();
  }
}
