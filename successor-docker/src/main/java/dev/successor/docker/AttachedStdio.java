package dev.successor.docker;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.successor.browser.chromium.BrowserProcess;
import dev.successor.internal.Text;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Socket;

/**
 * A container's stdio, as the browser's pipe. Closing it closes the container's stdin, at which
 * Chromium exits.
 *
 * <p>The connection is used bare. docker-java's attach would add a thread each way, copy a kibibyte
 * at a time, and pass every typed secret through HttpClient's wire log.
 */
final class AttachedStdio implements BrowserProcess {
  private static final int BUFFER_BYTES = 64 * 1024;
  private static final int MAX_HEAD_BYTES = 8192;

  private final Socket connection;
  private final StdoutFrames stdout;
  private final OutputStream stdin;

  private AttachedStdio(Socket connection, StdoutFrames stdout, OutputStream stdin) {
    this.connection = connection;
    this.stdout = stdout;
    this.stdin = stdin;
  }

  /**
   * Asks the engine to turn a connection into a container's stdio.
   *
   * @param secured the connection itself, or TLS over it
   * @param containerPath the container's path in the API, with its version
   */
  static AttachedStdio open(Socket connection, Socket secured, String containerPath)
      throws IOException {
    var in = new BufferedInputStream(secured.getInputStream(), BUFFER_BYTES);
    var out = new BufferedOutputStream(secured.getOutputStream(), BUFFER_BYTES);
    String request =
        String.join(
            "\r\n",
            "POST " + containerPath + "/attach?stream=1&stdin=1&stdout=1&stderr=1 HTTP/1.1",
            "Host: docker",
            "Connection: Upgrade",
            "Upgrade: tcp",
            "Content-Length: 0",
            "\r\n");
    out.write(request.getBytes(US_ASCII));
    out.flush();
    String head = readHead(in);
    if (!head.startsWith("HTTP/1.1 101 ")) {
      throw new IOException("attaching was refused with " + Text.quote(head));
    }
    return new AttachedStdio(connection, new StdoutFrames(in), out);
  }

  private static String readHead(InputStream in) throws IOException {
    var head = new StringBuilder();
    while (head.indexOf("\r\n\r\n", head.length() - 4) < 0) {
      int next = in.read();
      if (next < 0 || head.length() == MAX_HEAD_BYTES) {
        throw new IOException("attaching got no proper answer");
      }
      head.append((char) next);
    }
    return head.toString();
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
    return stdout.stderrTail();
  }

  @Override
  public void close() {
    try {
      connection.close();
    } catch (IOException ignored) {
      // The socket is released all the same, and removal is verified apart from this.
    }
  }
}
