package dev.successor.cli.mcp;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.successor.macos.MacRunner;
import dev.successor.tools.BrowserTools;
import dev.successor.tools.Tool;
import dev.successor.tools.ToolResult;
import io.modelcontextprotocol.json.schema.jackson2.DefaultJsonSchemaValidator;
import io.modelcontextprotocol.server.McpAsyncServerExchange;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpServerSession;
import io.modelcontextprotocol.spec.McpServerTransportProvider;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/** Offers the library's tools as MCP's, and gives each client a set of its own. */
public final class McpService {
  /** Which clients are sent {@code structuredContent} beside the text. */
  public enum Structured {
    ALWAYS,
    UNLESS_IT_HIDES_THE_TEXT,
    NEVER
  }

  // Calls that a model makes together arrive within this, and a person's interrupt takes longer.
  private static final Duration ONE_TURN = Duration.ofSeconds(2);

  private final Supplier<BrowserTools> tools;
  private final Elicitation elicitation;
  private final Structured structured;
  private final Sessions sessions = new Sessions();

  /**
   * Makes the service.
   *
   * @param tools makes a new set on each call
   * @param desktop adds {@code desktop_observe}
   */
  public McpService(
      Supplier<BrowserTools> tools,
      Optional<MacRunner> desktop,
      Elicitation elicitation,
      Structured structured) {
    this.tools = tools;
    this.elicitation = elicitation;
    this.structured = structured;
    String version = McpService.class.getPackage().getImplementationVersion();
    try (BrowserTools sample = tools.get()) {
      var server =
          McpServer.async(sessions)
              .serverInfo("successor", requireNonNullElse(version, "development"))
              .instructions(sample.instructions())
              .capabilities(McpSchema.ServerCapabilities.builder().tools(false).build())
              .jsonMapper(Wire.MAPPER)
              .jsonSchemaValidator(new DefaultJsonSchemaValidator(Wire.JSON))
              // The tools check their own arguments, so that this refusal has a code like any
              // other.
              .validateToolInputs(false);
      sample.tools().forEach(tool -> server.toolCall(describe(tool), this::call));
      desktop.ifPresent(
          mac ->
              server.toolCall(
                  DesktopTool.describe(), (exchange, call) -> observe(mac, exchange, call)));
      server.build();
    }
  }

  Connection connect() {
    var connection =
        new Connection(requireNonNull(sessions.factory), tools.get(), elicitation::remove);
    elicitation.add(connection);
    return connection;
  }

  List<String> protocolVersions() {
    return sessions.protocolVersions();
  }

  /** Runs on the thread that read the request, so calls reach the tools in the order sent. */
  private Mono<McpSchema.CallToolResult> call(
      McpAsyncServerExchange exchange, McpSchema.CallToolRequest call) {
    Request request = Connection.requestOf(exchange);
    if (ClientKind.of(exchange.getClientInfo()).givesUpSilently()) {
      request.connection().cancelOlderThan(ONE_TURN);
    }
    Optional.ofNullable(call.progressToken()).ifPresent(request::reportProgress);
    String arguments = Wire.write(requireNonNullElse(call.arguments(), Map.of()));
    return Mono.fromFuture(
        request
            .connection()
            .call(request, call.name(), arguments)
            .thenApply(result -> toMcp(result, exchange))
            .exceptionally(failure -> superseded(request, failure)));
  }

  /** Answers a cancelled call, which is heard only by a client that did not cancel it itself. */
  private static McpSchema.CallToolResult superseded(Request request, Throwable failure) {
    if (!request.isCancelled()) {
      throw new IllegalStateException(failure);
    }
    return McpSchema.CallToolResult.builder()
        .addTextContent(
            "conflict: a later call cancelled this one, and its result says how far this one got")
        .isError(true)
        .build();
  }

  private Mono<McpSchema.CallToolResult> observe(
      MacRunner mac, McpAsyncServerExchange exchange, McpSchema.CallToolRequest call) {
    return Mono.fromFuture(
        CompletableFuture.supplyAsync(
            () -> {
              DesktopTool.Answer answer =
                  DesktopTool.observe(mac, requireNonNullElse(call.arguments(), Map.of()));
              return result(answer.text(), answer::json, exchange)
                  .isError(answer.isError())
                  .build();
            },
            Threads.POOL));
  }

  private McpSchema.CallToolResult toMcp(ToolResult result, McpAsyncServerExchange exchange) {
    McpSchema.CallToolResult.Builder mcp = result(result.text(), result::json, exchange);
    result
        .png()
        .flatMap(Jpeg::of)
        .ifPresent(
            jpeg -> mcp.addContent(McpSchema.ImageContent.builder(jpeg, "image/jpeg").build()));
    return mcp.isError(result.isError()).build();
  }

  private McpSchema.CallToolResult.Builder result(
      String text, Supplier<String> json, McpAsyncServerExchange exchange) {
    McpSchema.CallToolResult.Builder result =
        McpSchema.CallToolResult.builder().addTextContent(text);
    boolean withJson =
        switch (structured) {
          case ALWAYS -> true;
          case UNLESS_IT_HIDES_THE_TEXT ->
              !ClientKind.of(exchange.getClientInfo()).hidesTextBehindJson();
          case NEVER -> false;
        };
    return withJson ? result.structuredContent(Wire.MAPPER, json.get()) : result;
  }

  private static McpSchema.Tool describe(Tool tool) {
    return McpSchema.Tool.builder(tool.name(), Wire.MAPPER, tool.inputSchema())
        .description(tool.description())
        .annotations(
            McpSchema.ToolAnnotations.builder()
                .readOnlyHint(tool.isReadOnly())
                .destructiveHint(tool.isDestructive())
                .openWorldHint(tool.isOpenWorld())
                .build())
        .build();
  }

  /** Takes from the SDK its way to make a session. The server has nothing to tell all clients. */
  private static final class Sessions implements McpServerTransportProvider {
    McpServerSession.@Nullable Factory factory;

    @Override
    public void setSessionFactory(McpServerSession.Factory factory) {
      this.factory = factory;
    }

    @Override
    public Mono<Void> notifyClients(String method, Object params) {
      return Mono.empty();
    }

    @Override
    public Mono<Void> closeGracefully() {
      return Mono.empty();
    }
  }
}
