package dev.successor.cli.mcp;

import dev.successor.Confirmations;
import dev.successor.spi.Effect;
import io.modelcontextprotocol.server.McpSyncServerExchange;
import io.modelcontextprotocol.spec.McpSchema;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Puts a question to the client's user, by a route on which its model has no voice. */
public final class Elicitation implements Confirmations.Approver {
  private static final Map<String, Object> FORM =
      Map.of(
          "type", "object",
          "properties", Map.of("allow", Map.of("type", "boolean", "title", "Allow it")),
          "required", List.of("allow"));

  private final Consumer<String> log;
  private volatile @Nullable McpSyncServerExchange client;

  /** Makes an approver that says no until a client that can ask has called a tool. */
  public Elicitation(Consumer<String> log) {
    this.log = log;
  }

  void askThrough(McpSyncServerExchange exchange) {
    client = exchange;
  }

  @Override
  public boolean approves(String question, Effect effect) {
    McpSyncServerExchange exchange = client;
    if (exchange == null || exchange.getClientCapabilities().elicitation() == null) {
      log.accept("denied, since this client cannot ask its user: " + question);
      return false;
    }
    McpSchema.ElicitResult answer =
        exchange.createElicitation(
            McpSchema.ElicitFormRequest.builder(
                    "The browser is waiting to go ahead with: " + question, FORM)
                .build());
    return answer.action() == McpSchema.ElicitResult.Action.ACCEPT
        && answer.content() != null
        && Boolean.TRUE.equals(answer.content().get("allow"));
  }
}
