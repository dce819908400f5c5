package dev.successor.examples;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.successor.Json;
import dev.successor.api.JsonObject;
import dev.successor.provider.Exchange;
import dev.successor.provider.ModelService;
import dev.successor.provider.Prompting;
import dev.successor.provider.ServiceReply;
import dev.successor.provider.UsageFormat;
import dev.successor.spi.Advice;
import dev.successor.spi.Briefing;
import dev.successor.spi.ComputerSupplier;
import dev.successor.spi.Conversation;
import dev.successor.spi.SupplierIdentity;
import dev.successor.spi.Turn;
import java.util.Base64;
import java.util.OptionalLong;

/**
 * A supplier for a host's own model server, built from the kit. The server takes {@code {system,
 * text, png, max_tokens}}, and gives {@code actions} or an {@code answer}, with OpenAI's usage.
 *
 * @param service where the server is, and how it is called
 */
public record InHouseSupplier(ModelService service) implements ComputerSupplier {
  private static final String HOW_TO_ANSWER =
      "Give a list of these actions, or your final answer:\n";

  @Override
  public SupplierIdentity identity() {
    return service.identity("in-house", JsonObject.builder().put("prompt", HOW_TO_ANSWER).build());
  }

  @Override
  public Conversation open(Briefing briefing) {
    return new Calls(service.open("/advise"), briefing, service.maxOutputTokens());
  }

  /** It keeps no history, so any turn can be asked again. */
  private record Calls(Exchange exchange, Briefing briefing, int maxTokens)
      implements Conversation {
    @Override
    public Advice advise(Turn turn) throws InterruptedException {
      JsonObject request =
          JsonObject.builder()
              .put("system", system())
              .put("text", text(turn))
              .put("png", Base64.getEncoder().encodeToString(turn.observation().png()))
              .put("max_tokens", maxTokens)
              .build();
      ServiceReply reply = exchange.post(request.toString());
      return reply.advice(reply.usage(UsageFormat.CHAT_COMPLETIONS), () -> read(reply.body()));
    }

    @Override
    public long tokenBound(Turn turn) {
      long picture = Prompting.tokenBound(briefing.task().viewport());
      return Prompting.tokenBound(system() + text(turn)) + picture + maxTokens;
    }

    @Override
    public OptionalLong outputBound() {
      return OptionalLong.of(maxTokens);
    }

    @Override
    public void close() {
      exchange.close();
    }

    private String system() {
      return Prompting.instructions(briefing, HOW_TO_ANSWER + Prompting.actionList(briefing));
    }

    private String text(Turn turn) {
      return briefing.task().goal() + "\n" + Prompting.report(briefing, turn);
    }

    private static Advice read(String body) {
      JsonObject json = Json.parse(body.getBytes(UTF_8));
      return json.has("answer")
          ? Advice.done(json.string("answer"))
          : Prompting.actions(json.objects("actions").toString());
    }
  }
}
