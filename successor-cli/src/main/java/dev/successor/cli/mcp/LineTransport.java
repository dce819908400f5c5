package dev.successor.cli.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.json.TypeRef;
import io.modelcontextprotocol.server.McpSyncServerExchange;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpServerSession;
import io.modelcontextprotocol.spec.McpServerTransport;
import io.modelcontextprotocol.spec.McpServerTransportProvider;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/**
 * Carries the SDK's session over stdio. The SDK's own transport does not say when the client has
 * gone, stops reading after one malformed line, and passes no cancellation on to a tool; each would
 * leave a browser working for nobody.
 */
final class LineTransport implements McpServerTransportProvider {
  private static final int MAX_LINE_BYTES = 1_000_000;
  private static final String CANCELLED = "cancelled";

  private final McpJsonMapper mapper;
  private final PrintWriter out;
  private final Map<String, AtomicBoolean> pending = new ConcurrentHashMap<>();
  private @Nullable McpServerSession session;

  LineTransport(McpJsonMapper mapper, PrintWriter out) {
    this.mapper = mapper;
    this.out = out;
  }

  /** Returns the test of whether the client has cancelled a request. */
  static BooleanSupplier cancellation(McpSyncServerExchange exchange) {
    return ((AtomicBoolean) exchange.transportContext().get(CANCELLED))::get;
  }

  /** Hands each line to the session, and returns when the client has gone. */
  void readAll(InputStream stdin) {
    var in = new BufferedInputStream(stdin);
    var line = new ByteArrayOutputStream();
    try {
      for (int next = in.read(); next >= 0; next = in.read()) {
        if (next == '\n') {
          receive(line);
          line.reset();
        } else if (line.size() <= MAX_LINE_BYTES) {
          line.write(next);
        }
      }
    } catch (IOException gone) {
      // A broken pipe is one more way for a client to go.
    }
  }

  private void receive(ByteArrayOutputStream line) {
    String text = line.toString(UTF_8).replaceFirst("^\uFEFF", "");
    if (line.size() > MAX_LINE_BYTES) {
      refuse("a message may have at most " + MAX_LINE_BYTES + " bytes");
    } else if (!text.isBlank()) {
      try {
        handle(McpSchema.deserializeJsonRpcMessage(mapper, text));
      } catch (IOException | RuntimeException e) {
        refuse("the line is not one JSON-RPC message");
      }
    }
  }

  private void handle(McpSchema.JSONRPCMessage message) {
    if (message instanceof McpSchema.JSONRPCNotification notice
        && notice.method().equals("notifications/cancelled")
        && notice.params() instanceof Map<?, ?> params) {
      pending.getOrDefault(String.valueOf(params.get("requestId")), new AtomicBoolean()).set(true);
      return;
    }
    var cancelled = new AtomicBoolean();
    if (message instanceof McpSchema.JSONRPCRequest request) {
      pending.put(String.valueOf(request.id()), cancelled);
    }
    var context = McpTransportContext.create(Map.of(CANCELLED, cancelled));
    Objects.requireNonNull(session)
        .handle(message)
        .contextWrite(given -> given.put(McpTransportContext.KEY, context))
        .onErrorComplete()
        .subscribe();
  }

  private void refuse(String why) {
    write(
        "{\"jsonrpc\":\"2.0\",\"id\":null,\"error\":{\"code\":-32700,\"message\":\""
            + why
            + "\"}}");
  }

  private void send(McpSchema.JSONRPCMessage message) throws IOException {
    AtomicBoolean cancelled =
        message instanceof McpSchema.JSONRPCResponse response
            ? pending.remove(String.valueOf(response.id()))
            : null;
    if (cancelled == null || !cancelled.get()) {
      write(mapper.writeValueAsString(message));
    }
  }

  private synchronized void write(String line) {
    out.print(line + "\n");
    out.flush();
  }

  @Override
  public void setSessionFactory(McpServerSession.Factory factory) {
    session = factory.create(new Outbound());
  }

  @Override
  public Mono<Void> notifyClients(String method, Object params) {
    return Objects.requireNonNull(session).sendNotification(method, params);
  }

  @Override
  public Mono<Void> closeGracefully() {
    return Mono.empty();
  }

  private final class Outbound implements McpServerTransport {
    @Override
    public Mono<Void> sendMessage(McpSchema.JSONRPCMessage message) {
      return Mono.fromCallable(
              () -> {
                send(message);
                return message;
              })
          .then();
    }

    @Override
    public <T> T unmarshalFrom(Object data, TypeRef<T> type) {
      return mapper.convertValue(data, type);
    }

    @Override
    public Mono<Void> closeGracefully() {
      return Mono.empty();
    }
  }
}
