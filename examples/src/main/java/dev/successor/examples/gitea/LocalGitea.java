package dev.successor.examples.gitea;

import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.TimeUnit;

/** A real Gitea on a free loopback port, with one user and nothing else in it. */
final class LocalGitea implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofMinutes(2);
  private static final Duration POLL = Duration.ofMillis(100);

  private final String password = UUID.randomUUID().toString();
  private final int port;
  private final Process process;

  /** Runs {@code scripts/gitea} on an empty folder, and waits until it takes connections. */
  LocalGitea(Path script, Path data) throws IOException, InterruptedException {
    try (var free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    Path log = data.resolve("gitea.log");
    var command =
        new ProcessBuilder(script.toString(), data.toString(), "" + port, FileAnIssue.ORIGIN);
    command
        .environment()
        .putAll(Map.of("GITEA_USER", FileAnIssue.USER, "GITEA_PASSWORD", password));
    process = command.redirectErrorStream(true).redirectOutput(log.toFile()).start();
    for (long left = PATIENCE.dividedBy(POLL); !listens(); left--) {
      if (left == 0 || process.waitFor(POLL.toMillis(), TimeUnit.MILLISECONDS)) {
        close();
        throw new IOException("Gitea did not start: " + Files.readString(log));
      }
    }
  }

  URI url() {
    return URI.create("http://127.0.0.1:" + port);
  }

  String password() {
    return password;
  }

  private boolean listens() throws IOException {
    try {
      new Socket(InetAddress.getLoopbackAddress(), port).close();
      return true;
    } catch (ConnectException notYet) {
      return false;
    }
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
