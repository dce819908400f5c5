package dev.successor.browser.network;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import javax.net.ServerSocketFactory;

/** An HTTP server on a loopback port that writes whatever bytes a test wants, however wrong. */
final class LoopbackServer implements AutoCloseable {
  /** A request as it arrived, with a body of one character a byte. */
  record Received(String line, List<Header> headers, String body) {
    Optional<String> header(String name) {
      return Header.first(headers, name);
    }
  }

  interface Script {
    void answer(Received request, Socket socket) throws IOException, InterruptedException;
  }

  final List<Received> received = new CopyOnWriteArrayList<>();

  private final ServerSocket listener;
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final List<Socket> sockets = new CopyOnWriteArrayList<>();
  private volatile Script script = reply(200, "hello", "Content-Type: text/plain");

  private LoopbackServer(ServerSocketFactory factory) {
    try {
      listener = factory.createServerSocket(0, 200, InetAddress.getLoopbackAddress());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    threads.execute(this::accept);
  }

  static LoopbackServer plain() {
    return new LoopbackServer(ServerSocketFactory.getDefault());
  }

  static LoopbackServer tls() {
    return new LoopbackServer(TestCertificate.CONTEXT.getServerSocketFactory());
  }

  static Script reply(int status, String body, String... headers) {
    return reply(status, body.getBytes(UTF_8), headers);
  }

  static Script reply(int status, byte[] body, String... headers) {
    return (request, socket) -> {
      var head = new StringBuilder("HTTP/1.1 " + status + " X\r\n");
      List.of(headers).forEach(header -> head.append(header).append("\r\n"));
      raw(head + "Content-Length: " + body.length + "\r\n\r\n").answer(request, socket);
      if (!request.line().startsWith("HEAD")) {
        socket.getOutputStream().write(body);
      }
    };
  }

  static Script raw(String bytes) {
    return (request, socket) -> socket.getOutputStream().write(bytes.getBytes(UTF_8));
  }

  void answers(Script script) {
    this.script = script;
  }

  InetSocketAddress address() {
    return new InetSocketAddress(listener.getInetAddress(), listener.getLocalPort());
  }

  List<String> lines() {
    return received.stream().map(Received::line).toList();
  }

  private void accept() {
    try {
      while (true) {
        Socket socket = listener.accept();
        sockets.add(socket);
        threads.execute(() -> converse(socket));
      }
    } catch (IOException closed) {
      threads.shutdownNow();
    }
  }

  private void converse(Socket socket) {
    try (socket) {
      socket.setTcpNoDelay(true);
      InputStream in = socket.getInputStream();
      List<String> lines = head(in).lines().toList();
      List<Header> headers =
          lines.stream()
              .skip(1)
              .map(line -> line.split(": ?", 2))
              .map(parts -> new Header(parts[0], parts[1]))
              .toList();
      int length = Integer.parseInt(Header.first(headers, "Content-Length").orElse("0"));
      var request =
          new Received(
              lines.get(0).replace(" HTTP/1.1", ""),
              headers,
              new String(in.readNBytes(length), ISO_8859_1));
      received.add(request);
      script.answer(request, socket);
    } catch (IOException | InterruptedException e) {
      // The client hung up or the test is over, which is what many of the tests are about.
    }
  }

  private static String head(InputStream in) throws IOException {
    var head = new ByteArrayOutputStream();
    for (int lastFour = 0; lastFour != 0x0d0a0d0a; ) {
      int next = in.read();
      if (next < 0) {
        throw new EOFException();
      }
      head.write(next);
      lastFour = (lastFour << 8) | next;
    }
    return head.toString(UTF_8).strip();
  }

  @Override
  public void close() throws IOException {
    listener.close();
    for (Socket socket : sockets) {
      socket.close();
    }
  }
}
