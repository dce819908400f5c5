package dev.successor.examples.jobs;

import dev.successor.Json;
import dev.successor.api.JsonObject;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A real EVM node on a free loopback port. Its chain ends with it. */
final class Anvil implements AutoCloseable {
  static final int CHAIN_ID = 31_337;
  private static final Pattern LISTENING =
      Pattern.compile("Listening on (127\\.0\\.0\\.1:\\d+)\\R");
  private static final Duration PATIENCE = Duration.ofMinutes(1);
  private static final Duration POLL = Duration.ofMillis(20);

  private final HttpClient http = HttpClient.newHttpClient();
  private final Process process;
  private final URI url;

  Anvil(Path tools, Path log) throws IOException, InterruptedException {
    process =
        new ProcessBuilder(tools.resolve("anvil").toString(), "--host=127.0.0.1", "--port=0")
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    for (long left = PATIENCE.dividedBy(POLL); left > 0 && process.isAlive(); left--) {
      Matcher address = LISTENING.matcher(Files.readString(log));
      if (address.find()) {
        url = URI.create("http://" + address.group(1));
        return;
      }
      Thread.sleep(POLL.toMillis());
    }
    close();
    throw new IOException("anvil did not start; see " + log);
  }

  URI url() {
    return url;
  }

  /** Calls a JSON-RPC method, and returns its reply. */
  JsonObject ask(String method, Object... params) throws IOException, InterruptedException {
    JsonObject call =
        JsonObject.builder()
            .put("jsonrpc", "2.0")
            .put("id", 1)
            .put("method", method)
            .put("params", List.of(params))
            .build();
    HttpRequest request =
        HttpRequest.newBuilder(url)
            .version(HttpClient.Version.HTTP_1_1)
            .timeout(PATIENCE)
            .header("Content-Type", "application/json")
            .POST(BodyPublishers.ofString(call.toString()))
            .build();
    JsonObject reply = Json.parse(http.send(request, BodyHandlers.ofByteArray()).body());
    if (reply.has("error")) {
      throw new IOException(method + " failed: " + reply.object("error").string("message"));
    }
    return reply;
  }

  /** Sends a transaction from one of the node's own accounts, and returns its receipt. */
  JsonObject transact(JsonObject transaction) throws IOException, InterruptedException {
    JsonObject receipt = ask("eth_sendTransactionSync", transaction).object("result");
    if (!receipt.string("status").equals("0x1")) {
      throw new IOException("the contract refused the transaction");
    }
    return receipt;
  }

  @Override
  public void close() {
    // The npm command is a Node.js script, and the node is its child.
    process.descendants().forEach(ProcessHandle::destroy);
    process.destroy();
    process.onExit().join();
  }
}
