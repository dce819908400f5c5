package dev.successor.cli.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.successor.api.SuccessorException;
import io.modelcontextprotocol.spec.McpSchema;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;

/**
 * Serves one client over stdio. The SDK's own transport does not say when the client has gone, and
 * stops reading after one malformed line; either would leave a browser working for nobody.
 */
public final class LineTransport implements AutoCloseable {
  private final Connection connection;
  private final PrintWriter out;

  private LineTransport(Connection connection, PrintWriter out) {
    this.connection = connection;
    this.out = out;
  }

  /**
   * Starts reading, on a thread of its own, since nothing can wake one that waits for stdin.
   *
   * @param whenGone runs once the client has gone and its browser with it
   */
  public static LineTransport start(
      McpService service, InputStream in, PrintWriter out, Runnable whenGone) {
    var transport = new LineTransport(service.connect(), out);
    transport.connection.listenOn(transport::write);
    Threads.POOL.execute(
        () -> {
          try (transport) {
            transport.readAll(in);
          } finally {
            whenGone.run();
          }
        });
    return transport;
  }

  /** Ends the client's calls, and any session that it left open. */
  @Override
  public void close() {
    connection.close();
  }

  private void readAll(InputStream stdin) {
    var in = new BufferedInputStream(stdin);
    var line = new ByteArrayOutputStream();
    try {
      for (int next = in.read(); next >= 0; next = in.read()) {
        if (next == '\n') {
          receive(line);
          line.reset();
        } else if (line.size() <= Wire.MAX_BYTES) {
          line.write(next);
        }
      }
    } catch (IOException gone) {
      // A broken pipe is one more way for a client to go.
    }
  }

  private void receive(ByteArrayOutputStream line) {
    try {
      if (!line.toString(UTF_8).isBlank()) {
        connection.receive(Wire.read(line.toByteArray()), this::write);
      }
    } catch (SuccessorException e) {
      write(Wire.error(McpSchema.ErrorCodes.PARSE_ERROR, e.getMessage()));
    }
  }

  private synchronized boolean write(String line) {
    out.print(line + "\n");
    return !out.checkError();
  }
}
