package dev.successor.cli.mcp;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.successor.api.SuccessorException;
import dev.successor.tools.BrowserTools;
import dev.successor.tools.ToolResult;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.json.TypeRef;
import io.modelcontextprotocol.server.McpAsyncServerExchange;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpServerSession;
import io.modelcontextprotocol.spec.McpServerTransport;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/**
 * One client, with its own tools and so its own browser, on either transport. The SDK's session
 * answers its requests. What that session lacks is added here: cancellation, withdrawing a
 * question, and sending each message on the stream of the request that it belongs to. Thread-safe.
 */
final class Connection implements AutoCloseable {
  private static final String REQUEST = "request";
  private static final String CANCELLED = "notifications/cancelled";

  private record Question(Request cause, CompletableFuture<Optional<Object>> answer) {}

  private record Driving(String runId, Request cause) {}

  private final McpServerSession session;
  private final BrowserTools tools;
  private final Consumer<Connection> onClose;
  private final Map<String, Request> requests = new ConcurrentHashMap<>();
  private final Map<String, Question> questions = new ConcurrentHashMap<>();
  private volatile Outlet standing = Outlet.NONE;
  private volatile @Nullable Driving driving;
  private volatile String name = "";
  private volatile boolean initialized;
  private volatile boolean canAskUser;
  private volatile boolean closed;

  Connection(McpServerSession.Factory sessions, BrowserTools tools, Consumer<Connection> onClose) {
    this.tools = tools;
    this.onClose = onClose;
    this.session = sessions.create(new Replies());
  }

  /** Returns the request for which the SDK is calling a tool. */
  static Request requestOf(McpAsyncServerExchange exchange) {
    return (Request) exchange.transportContext().get(REQUEST);
  }

  /** Takes a message. A request's reply, and all that leads up to it, go to the outlet. */
  void receive(McpSchema.JSONRPCMessage message, Outlet outlet) {
    if (message instanceof McpSchema.JSONRPCRequest request) {
      begin(request, outlet);
    } else if (message instanceof McpSchema.JSONRPCResponse response) {
      Optional.ofNullable(questions.remove(String.valueOf(response.id())))
          .ifPresent(asked -> asked.answer().complete(Optional.ofNullable(response.result())));
    } else if (message instanceof McpSchema.JSONRPCNotification notice
        && notice.method().equals(CANCELLED)
        && notice.params() instanceof Map<?, ?> params) {
      Optional.ofNullable(requests.remove(String.valueOf(params.get("requestId"))))
          .ifPresent(
              request -> {
                request.cancel();
                request.end();
              });
    }
  }

  /** Sets where messages go that belong to no open request, and closes the earlier such outlet. */
  synchronized void listenOn(Outlet outlet) {
    standing.close();
    standing = outlet;
    if (closed) {
      outlet.close();
    }
  }

  boolean isInitialized() {
    return initialized;
  }

  boolean hasBrowser() {
    try {
      return tools.session().filter(open -> open.outcome().isEmpty()).isPresent();
    } catch (SuccessorException endedWithNoReceipt) {
      return false;
    }
  }

  /** Tells whether a run is this client's. */
  boolean drives(String runId) {
    Driving now = driving;
    return now != null && now.runId().equals(runId);
  }

  /** Returns the name that the client gave itself, which nothing has checked. */
  String name() {
    return name;
  }

  boolean canAskUser() {
    return canAskUser;
  }

  /** Calls a tool for a request. Cancelling the request cancels the future. */
  CompletableFuture<ToolResult> call(Request request, String tool, String arguments) {
    CompletableFuture<ToolResult> result =
        tools.callAsync(
            tool,
            arguments,
            progress -> {
              driving = new Driving(progress.runId(), request);
              request.status(progress.message());
            });
    // In this order, so that the call knows of its cancellation when its question comes back empty.
    request.whenCancelled(
        () -> {
          result.cancel(false);
          withdrawAll(question -> question.cause().equals(request));
        });
    return result;
  }

  /** Cancels the requests that have waited so long. They are still answered. */
  void cancelOlderThan(Duration age) {
    requests.values().stream()
        .filter(each -> each.age().compareTo(age) > 0)
        .forEach(Request::cancel);
  }

  /**
   * Sends a request on behalf of the call that last drove the browser, and waits for its result.
   * There is none if it cannot be sent or fails, or if that call is cancelled.
   */
  Optional<Object> ask(String method, Object params) throws InterruptedException {
    Request cause = requireNonNull(driving).cause();
    String id = UUID.randomUUID().toString();
    var question = new Question(cause, new CompletableFuture<>());
    String message = Wire.write(new McpSchema.JSONRPCRequest(method, id, params));
    questions.put(id, question);
    if (closed || cause.isCancelled() || !(cause.send(message) || sendAnyhow(message))) {
      questions.remove(id);
      return Optional.empty();
    }
    try {
      cause.status("waiting for the user's answer");
      return question.answer().get();
    } catch (ExecutionException e) {
      throw new IllegalStateException(e);
    } finally {
      cause.status("working");
      withdrawAll(question::equals);
    }
  }

  /** Ends the client's calls and its browser, and waits for the receipt. */
  @Override
  public void close() {
    closed = true;
    withdrawAll(any -> true);
    try {
      tools.close();
    } finally {
      requests.values().forEach(Request::end);
      listenOn(Outlet.NONE);
      onClose.accept(this);
    }
  }

  private void begin(McpSchema.JSONRPCRequest message, Outlet outlet) {
    var request = new Request(this, message.method(), outlet);
    if (requests.putIfAbsent(String.valueOf(message.id()), request) != null) {
      request.reply(
          Wire.error(McpSchema.ErrorCodes.INVALID_REQUEST, "an unanswered request has that id"));
      return;
    }
    if (message.method().equals(McpSchema.METHOD_INITIALIZE)) {
      JsonNode params = Wire.JSON.<JsonNode>valueToTree(message).path("params");
      JsonNode offer = params.at("/capabilities/elicitation");
      name = params.at("/clientInfo/name").asText();
      canAskUser = offer.isObject() && (offer.has("form") || !offer.has("url"));
    }
    handle(message, McpTransportContext.create(Map.of(REQUEST, request)));
  }

  private void handle(McpSchema.JSONRPCMessage message, McpTransportContext context) {
    session
        .handle(message)
        .contextWrite(given -> given.put(McpTransportContext.KEY, context))
        .onErrorComplete()
        .subscribe();
  }

  private void answer(McpSchema.JSONRPCResponse response) {
    Request request = requests.remove(String.valueOf(response.id()));
    if (request == null) {
      return;
    }
    if (request.method().equals(McpSchema.METHOD_INITIALIZE) && response.error() == null) {
      // The SDK holds every request back, for ever, until it hears this from the client.
      handle(
          new McpSchema.JSONRPCNotification(McpSchema.METHOD_NOTIFICATION_INITIALIZED),
          McpTransportContext.EMPTY);
      initialized = true;
    }
    request.reply(Wire.write(response));
  }

  /** Takes questions back, so that nobody is left answering one that no longer counts. */
  private void withdrawAll(Predicate<Question> which) {
    questions.forEach(
        (id, question) -> {
          if (which.test(question) && questions.remove(id, question)) {
            String notice =
                Wire.write(new McpSchema.JSONRPCNotification(CANCELLED, Map.of("requestId", id)));
            if (!sendAnyhow(notice)) {
              question.cause().send(notice);
            }
            question.answer().complete(Optional.empty());
          }
        });
  }

  private boolean sendAnyhow(String message) {
    return standing.send(message)
        || requests.values().stream().anyMatch(request -> request.send(message));
  }

  private final class Replies implements McpServerTransport {
    @Override
    public Mono<Void> sendMessage(McpSchema.JSONRPCMessage message) {
      return Mono.fromRunnable(
          () -> {
            if (message instanceof McpSchema.JSONRPCResponse response) {
              answer(response);
            } else {
              sendAnyhow(Wire.write(message));
            }
          });
    }

    @Override
    public <T> T unmarshalFrom(Object data, TypeRef<T> type) {
      return Wire.MAPPER.convertValue(data, type);
    }

    @Override
    public Mono<Void> closeGracefully() {
      return Mono.empty();
    }
  }
}
