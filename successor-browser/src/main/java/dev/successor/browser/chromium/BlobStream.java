package dev.successor.browser.chromium;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.successor.browser.devtools.Connection;
import dev.successor.browser.devtools.Reply;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Base64;
import java.util.Map;

/** A page's blob, read over the pipe in parts. It ends early if the page lets the blob go. */
final class BlobStream extends InputStream {
  private static final int PART_BYTES = 1 << 20;

  private final Connection connection;
  private final Tab tab;
  private final String object;
  private final String handle;
  private final long size;
  private InputStream part = InputStream.nullInputStream();
  private long fetched;

  /** Opens a blob that a script has returned. */
  BlobStream(Connection connection, Tab tab, String object) throws IOException {
    this.connection = connection;
    this.tab = tab;
    this.object = object;
    Reply resolving = tab.send("IO.resolveBlob", Map.of("objectId", object));
    Reply measuring =
        tab.send(
            "Runtime.callFunctionOn",
            Map.of("objectId", object, "functionDeclaration", "function () { return this.size }"));
    handle = "blob:" + await(resolving).path("uuid").asText();
    size = Math.max(0, await(measuring).at("/result/value").asLong());
  }

  long size() {
    return size;
  }

  @Override
  public int read() throws IOException {
    fill();
    return part.read();
  }

  @Override
  public int read(byte[] bytes, int offset, int length) throws IOException {
    fill();
    return part.read(bytes, offset, length);
  }

  @Override
  public void close() {
    tab.send("IO.close", Map.of("handle", handle));
    tab.send("Runtime.releaseObject", Map.of("objectId", object));
  }

  private void fill() throws IOException {
    if (part.available() > 0 || fetched >= size) {
      return;
    }
    // What was asked for is no flood, and its size has a limit of its own.
    connection.renewAllowance();
    JsonNode read = await(tab.send("IO.read", Map.of("handle", handle, "size", PART_BYTES)));
    String data = read.path("data").asText();
    byte[] bytes =
        read.path("base64Encoded").asBoolean()
            ? Base64.getDecoder().decode(data)
            : data.getBytes(UTF_8);
    fetched += bytes.length;
    part = new ByteArrayInputStream(bytes);
  }

  private JsonNode await(Reply reply) throws IOException {
    try {
      connection.await(reply::isDone, Deadline.CALL_MILLIS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return reply.result().orElseThrow(() -> new IOException("the page let its content go"));
  }
}
