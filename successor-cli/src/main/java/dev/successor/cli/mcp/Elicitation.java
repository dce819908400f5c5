package dev.successor.cli.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import dev.successor.Confirmations;
import dev.successor.spi.Effect;
import io.modelcontextprotocol.spec.McpSchema;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** Puts a question to the user of the client whose run it is, by a route closed to its model. */
public final class Elicitation implements Confirmations.Approver {
  private static final Map<String, Object> FORM =
      Map.of(
          "type", "object",
          "properties", Map.of("allow", Map.of("type", "boolean", "title", "Allow it")),
          "required", List.of("allow"));

  private final Consumer<String> log;
  private final Set<Connection> clients = ConcurrentHashMap.newKeySet();

  /** Makes an approver that says no whenever it cannot ask, and logs that. */
  public Elicitation(Consumer<String> log) {
    this.log = log;
  }

  void add(Connection client) {
    clients.add(client);
  }

  void remove(Connection client) {
    clients.remove(client);
  }

  @Override
  public boolean approves(String question, Effect effect) throws InterruptedException {
    Optional<Connection> client =
        clients.stream().filter(each -> each.drives(effect.runId()) && each.canAskUser()).findAny();
    if (client.isEmpty()) {
      log.accept("denied, since this client cannot ask its user: " + question);
      return false;
    }
    String message = "The browser is waiting to go ahead with: " + question;
    return client
        .get()
        .ask(
            McpSchema.METHOD_ELICITATION_CREATE,
            McpSchema.ElicitFormRequest.builder(message, FORM).build())
        .<JsonNode>map(Wire.JSON::valueToTree)
        .filter(answer -> answer.path("action").asText().equals("accept"))
        .filter(answer -> answer.at("/content/allow").booleanValue())
        .isPresent();
  }
}
