package dev.successor.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** A third-party server that a test has started on a loopback port, in a folder of its own. */
final class Application implements AutoCloseable {
  private final Path folder;
  private final int port;
  private Process server;

  Application(Path folder) throws IOException {
    this.folder = folder;
    try (var free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
  }

  int port() {
    return port;
  }

  URI url(String path) {
    return URI.create("http://127.0.0.1:" + port + path);
  }

  /** Runs a command to its end, and returns what it printed. */
  String run(List<String> command) throws IOException, InterruptedException {
    Process process = builder(command).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
    return output.strip();
  }

  /** Starts the server, and waits until it takes connections. */
  void start(List<String> command) throws IOException, InterruptedException {
    Path log = folder.resolve("server.log");
    server = builder(command).redirectOutput(log.toFile()).start();
    while (!server.waitFor(100, TimeUnit.MILLISECONDS)) {
      try {
        new Socket(InetAddress.getLoopbackAddress(), port).close();
        return;
      } catch (ConnectException notYet) {
        // It is still starting.
      }
    }
    throw new AssertionError("the server ended: " + Files.readString(log));
  }

  @Override
  public void close() {
    if (server != null) {
      server.destroyForcibly().onExit().join();
    }
  }

  private ProcessBuilder builder(List<String> command) {
    var builder = new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true);
    builder.environment().putAll(Map.of("HOME", folder.toString(), "TMPDIR", folder.toString()));
    return builder;
  }
}
