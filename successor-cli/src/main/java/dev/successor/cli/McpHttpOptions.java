package dev.successor.cli;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.successor.api.JsonObject;
import dev.successor.cli.mcp.HttpTransport;
import dev.successor.cli.mcp.McpService;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that serve MCP over HTTP. */
final class McpHttpOptions {
  private static final String TOKEN = "SUCCESSOR_MCP_TOKEN";
  private static final int USUAL_CLIENTS = 16;
  private static final int MAX_CLIENTS = 100;

  @Option(
      names = "--http",
      paramLabel = "PORT",
      description =
          "Serves Streamable HTTP in place of stdio, to clients that bear the token in "
              + TOKEN
              + ". With 0, a free port is taken.")
  private @Nullable Integer port;

  @Option(
      names = "--bind",
      paramLabel = "ADDRESS",
      description = "The address on which --http listens (default: 127.0.0.1). There is no TLS.")
  private @Nullable String bind;

  @Option(
      names = "--max-clients",
      paramLabel = "N",
      description =
          "How many clients --http serves, each with one browser: 1 to 100 (default: 16).")
  private @Nullable Integer maxClients;

  boolean isChosen() {
    if (port == null && (bind != null || maxClients != null)) {
      throw Invocation.invalid("--bind and --max-clients need --http");
    }
    return port != null;
  }

  /** Starts listening, and prints where. */
  HttpTransport start(McpService service, Invocation invocation) {
    int number = inRange("--http", requireNonNull(port), 0, 65535);
    int clients =
        inRange("--max-clients", requireNonNullElse(maxClients, USUAL_CLIENTS), 1, MAX_CLIENTS);
    String token = invocation.variable(TOKEN).orElse("").strip();
    if (!token.matches("[!-~]{32,256}")) {
      throw Invocation.invalid(
          "--http needs "
              + TOKEN
              + " to hold 32 to 256 visible ASCII characters; 'openssl rand -hex 32' makes such a token");
    }
    String host = requireNonNullElse(bind, "127.0.0.1");
    try {
      InetAddress address = InetAddress.getByName(host);
      HttpTransport server =
          HttpTransport.start(service, new InetSocketAddress(address, number), token, clients);
      Reply.done(JsonObject.builder().put("url", server.url()).build()).print(invocation);
      if (!address.isLoopbackAddress()) {
        invocation.tell("the token and the pages cross the network in clear; put TLS in front");
      }
      invocation.tell("Ctrl-C stops the server, and its sessions.");
      return server;
    } catch (IOException e) {
      throw Invocation.invalid(
          "cannot listen on port "
              + number
              + " of "
              + host
              + " ("
              + e.getMessage()
              + "); see --http and --bind");
    }
  }

  private static int inRange(String flag, int value, int min, int max) {
    if (value < min || value > max) {
      throw Invocation.invalid(flag + " must be from " + min + " to " + max + ", but is " + value);
    }
    return value;
  }
}
