package dev.successor.core.decider;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.successor.api.Answer;
import dev.successor.api.JsonObject;
import dev.successor.core.provider.Cost;
import dev.successor.core.provider.ReportedUsage;
import dev.successor.core.provider.Wire;
import dev.successor.provider.ModelService;
import dev.successor.spi.Answers;
import dev.successor.spi.Inquiry;
import dev.successor.spi.SupplierIdentity;
import dev.successor.spi.Usage;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** The {@code /v1/decide} protocol, whose service gives a probability for every choice. */
public record DecideProtocol(ModelService service) implements Protocol {
  @Override
  public SupplierIdentity identity() {
    return service.identity("decide", JsonObject.empty());
  }

  @Override
  public String path() {
    return "/v1/decide";
  }

  @Override
  public JsonNode request(Inquiry inquiry) {
    ObjectNode request = Wire.object().put("state", inquiry.state());
    ObjectNode questions = request.putObject("questions");
    for (Inquiry.Question question : inquiry.questions()) {
      ObjectNode asked =
          questions
              .putObject(question.key())
              .put("type", "choice")
              .put("instructions", question.instructions());
      question.choices().forEach(asked.putObject("criteria")::put);
    }
    return request;
  }

  @Override
  public Answers answers(Inquiry inquiry, JsonNode reply) {
    Map<String, Answer> answers = new HashMap<>();
    for (Inquiry.Question question : inquiry.questions()) {
      JsonNode answer = reply.at("/result/answers").path(question.key());
      if (answer.path("choice").isTextual()) {
        answers.put(
            question.key(),
            Answer.of(answer.path("choice").asText(), probabilities(question, answer)));
      }
    }
    Answers read =
        reply.at("/result/status").asText().equals("evaluated")
            ? Answers.of(answers)
            : Answers.failed("the engine did not evaluate the questions");
    return reply.path("requestId").isTextual()
        ? read.withRequestId(reply.path("requestId").asText())
        : read;
  }

  private static Map<String, Double> probabilities(Inquiry.Question question, JsonNode answer) {
    Map<String, Double> probabilities = new HashMap<>();
    for (String choice : question.choices().keySet()) {
      JsonNode given = answer.path("probabilities").path(choice);
      if (given.isNumber() && given.asDouble() >= 0 && given.asDouble() <= 1) {
        probabilities.put(choice, given.asDouble());
      }
    }
    return probabilities;
  }

  @Override
  public Optional<Usage> usage(JsonNode reply) {
    return ReportedUsage.ofCounts(reply.at("/meta/inputTokens"), reply.at("/meta/outputTokens"));
  }

  // The service may read the state once for each question, and its reply cannot be capped.
  @Override
  public long tokenBound(Inquiry inquiry) {
    long rereads = (inquiry.questions().size() - 1) * Cost.tokensOf(inquiry.state());
    return Cost.tokensOf(request(inquiry).toString()) + rereads + service.maxOutputTokens();
  }
}
