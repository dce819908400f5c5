package dev.successor.browser.pages;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A server on loopback that answers every request but a WebSocket's with one page. */
final class SocketServer implements AutoCloseable {
  static final int TEXT = 0x81;
  static final int BINARY = 0x82;
  static final int CLOSE = 0x88;
  static final int PONG = 0x8a;

  final List<Peer> peers = new CopyOnWriteArrayList<>();
  volatile String page = "";
  volatile String pageHeaders = "";

  private final Map<String, Handler> handlers = new ConcurrentHashMap<>();
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final List<Socket> connections = new CopyOnWriteArrayList<>();
  private final ServerSocket server;

  interface Handler {
    void serve(Peer peer) throws Exception;
  }

  /** A frame: its first byte, which holds the final bit and the opcode, and its payload. */
  record Frame(int kind, ByteBuffer payload) {
    String text() {
      return UTF_8.decode(payload.duplicate()).toString();
    }

    @Override
    public String toString() {
      if (kind != CLOSE) {
        return text();
      }
      ByteBuffer rest = payload.duplicate();
      return ("close " + (rest.hasRemaining() ? rest.getShort() + " " + UTF_8.decode(rest) : ""))
          .strip();
    }
  }

  /** One connection from the browser. */
  static final class Peer {
    final Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    final List<String> heard = new CopyOnWriteArrayList<>();
    final String target;
    volatile boolean isGone;
    private final DataInputStream input;
    private final OutputStream output;

    Peer(Socket socket) throws IOException {
      input = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
      output = socket.getOutputStream();
      target = line().split(" ", -1)[1];
      for (String line = line(); !line.isEmpty(); line = line()) {
        String[] parts = line.split(": ", 2);
        headers.put(parts[0], parts[1]);
      }
    }

    void accept(String... more) throws Exception {
      raw(acceptance(more));
    }

    String acceptance(String... more) throws Exception {
      String key = headers.get("Sec-WebSocket-Key") + "258EAFA5-E914-47DA-95CA-C5AB0DC85B11";
      byte[] proof = MessageDigest.getInstance("SHA-1").digest(key.getBytes(UTF_8));
      return "HTTP/1.1 101 Switching\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
          + Stream.of(more).map(header -> header + "\r\n").collect(Collectors.joining())
          + ("Sec-WebSocket-Accept: " + Base64.getEncoder().encodeToString(proof) + "\r\n\r\n");
    }

    /** Sends each message back, and then the close. */
    void echo() throws IOException {
      Frame frame;
      do {
        frame = read();
        if (frame.kind() != PONG) {
          send(frame.kind(), frame.payload().array());
        }
      } while (frame.kind() != CLOSE);
    }

    Frame read() throws IOException {
      int kind = input.readUnsignedByte();
      int size = input.readUnsignedByte() - 128;
      size = size == 126 ? input.readUnsignedShort() : size == 127 ? (int) input.readLong() : size;
      byte[] mask = input.readNBytes(4);
      byte[] payload = input.readNBytes(size);
      for (int i = 0; i < size; i++) {
        payload[i] ^= mask[i % 4];
      }
      var frame = new Frame(kind, ByteBuffer.wrap(payload));
      heard.add(size < 100 ? frame.toString() : size + " bytes");
      return frame;
    }

    void send(String text) throws IOException {
      send(TEXT, text.getBytes(UTF_8));
    }

    void send(int kind, byte[] payload) throws IOException {
      ByteBuffer frame = ByteBuffer.allocate(payload.length + 10).put((byte) kind);
      if (payload.length < 126) {
        frame.put((byte) payload.length);
      } else if (payload.length < 65_536) {
        frame.put((byte) 126).putShort((short) payload.length);
      } else {
        frame.put((byte) 127).putLong(payload.length);
      }
      output.write(frame.array(), 0, frame.put(payload).position());
    }

    /** Sends characters as the bytes with their numbers. */
    void raw(String bytes) throws IOException {
      output.write(bytes.getBytes(ISO_8859_1));
    }

    private String line() throws IOException {
      var line = new StringBuilder();
      for (int next = input.readUnsignedByte(); next != '\n'; next = input.readUnsignedByte()) {
        line.append((char) next);
      }
      return line.toString().strip();
    }
  }

  SocketServer() {
    try {
      server = new ServerSocket(0, 200, InetAddress.getLoopbackAddress());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    on(
        "/echo",
        peer -> {
          peer.accept();
          peer.echo();
        });
    var unused = threads.submit(this::listen);
  }

  URI address() {
    return URI.create("http://127.0.0.1:" + server.getLocalPort());
  }

  void on(String path, Handler handler) {
    handlers.put(path, handler);
  }

  @Override
  public void close() throws IOException {
    server.close();
    threads.shutdownNow();
    for (Socket connection : connections) {
      connection.close();
    }
  }

  private boolean listen() throws IOException {
    while (!server.isClosed()) {
      Socket socket = server.accept();
      connections.add(socket);
      var unused = threads.submit(() -> serve(socket));
    }
    return true;
  }

  private Peer serve(Socket socket) throws Exception {
    try (socket) {
      var peer = new Peer(socket);
      if (peer.headers.containsKey("Upgrade")) {
        peers.add(peer);
      }
      try {
        handlers.getOrDefault(peer.target.split("\\?", -1)[0], this::showPage).serve(peer);
      } finally {
        peer.isGone = true;
      }
      return peer;
    }
  }

  private void showPage(Peer peer) throws IOException {
    peer.raw(
        "HTTP/1.1 200 OK\r\nContent-Type: text/html; charset=utf-8\r\n" + pageHeaders + "\r\n");
    peer.output.write((PageSuite.PRELUDE + page).getBytes(UTF_8));
  }
}
