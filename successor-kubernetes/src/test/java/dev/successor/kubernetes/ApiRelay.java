package dev.successor.kubernetes;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** A network between a host and the local cluster, which a test can break. */
public final class ApiRelay implements AutoCloseable {
  private final URI cluster = LocalCluster.server();
  private final ServerSocket server = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
  private final List<Socket> sockets = new CopyOnWriteArrayList<>();
  private volatile boolean silent;
  private volatile boolean down;

  public ApiRelay() throws IOException {
    spawn(this::accept);
  }

  public Path kubeconfig() {
    return LocalCluster.kubeconfig(
        URI.create("https://127.0.0.1:" + server.getLocalPort()),
        LocalCluster.token("successor-host"));
  }

  /** Drops the connections that are open, as a restart of the API server would. */
  public void cut() {
    for (Socket socket : sockets) {
      try {
        socket.close();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  /** Passes nothing on and closes nothing, as a host without power would. */
  void fallSilent() {
    silent = true;
  }

  /** Drops the connections that are open, and every new one. */
  void goDown() {
    down = true;
    cut();
  }

  void comeBack() {
    down = false;
    silent = false;
    cut();
  }

  @Override
  public void close() throws IOException {
    server.close();
    cut();
  }

  private void accept() throws IOException {
    while (true) {
      Socket near = server.accept();
      if (down) {
        near.close();
        continue;
      }
      var far = new Socket(cluster.getHost(), cluster.getPort());
      sockets.addAll(List.of(near, far));
      spawn(() -> copy(near, far));
      spawn(() -> copy(far, near));
    }
  }

  private void copy(Socket from, Socket to) throws IOException {
    to.setTcpNoDelay(true);
    byte[] buffer = new byte[1 << 16];
    for (int count; (count = from.getInputStream().read(buffer)) > 0 && !silent; ) {
      to.getOutputStream().write(buffer, 0, count);
    }
    if (!silent) {
      to.shutdownOutput();
    }
  }

  private static void spawn(Loop loop) {
    var thread =
        new Thread(
            () -> {
              try {
                loop.run();
              } catch (IOException closed) {
                // That is how a loop is ended.
              }
            });
    thread.setDaemon(true);
    thread.start();
  }

  private interface Loop {
    void run() throws IOException;
  }
}
