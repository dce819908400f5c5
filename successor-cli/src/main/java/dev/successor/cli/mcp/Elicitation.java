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
public final class Elicitation implements Confirmations.NamedApprover {
  private static final Map<String, Object> FORM =
      Map.of(
          "type", "object",
          "properties", Map.of("allow", Map.of("type", "boolean", "title", "Allow it")),
          "required", List.of("allow"));
  private static final Confirmations.Approval NO_ANSWER =
      Confirmations.Approval.declinedBy("the MCP server, which got no answer");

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
  public Confirmations.Approval answer(String question, Effect effect) throws InterruptedException {
    Optional<Connection> client =
        clients.stream().filter(each -> each.drives(effect.runId()) && each.canAskUser()).findAny();
    if (client.isEmpty()) {
      log.accept("denied, since this client cannot ask its user: " + question);
      return NO_ANSWER;
    }
    String message = "The browser is waiting to go ahead with: " + question;
    return client
        .get()
        .ask(
            McpSchema.METHOD_ELICITATION_CREATE,
            McpSchema.ElicitFormRequest.builder(message, FORM).build())
        .map(answer -> read(Wire.JSON.valueToTree(answer), client.get()))
        .orElse(NO_ANSWER);
  }

  private static Confirmations.Approval read(JsonNode answer, Connection client) {
    String user =
        String.format(
            "the user of MCP client \"%.80s\"", client.name().replaceAll("[^\\w .@/-]", "?"));
    return answer.path("action").asText().equals("accept")
            && answer.at("/content/allow").booleanValue()
        ? Confirmations.Approval.grantedBy(user)
        : Confirmations.Approval.declinedBy(user);
  }
}
