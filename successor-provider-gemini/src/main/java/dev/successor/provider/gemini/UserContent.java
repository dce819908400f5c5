package dev.successor.provider.gemini;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.successor.api.Observation;
import dev.successor.api.Viewport;
import dev.successor.core.provider.CallBatch;
import dev.successor.core.provider.Cost;
import dev.successor.core.provider.MessageLog;
import dev.successor.core.provider.Untrusted;
import dev.successor.core.provider.Wire;
import java.util.Base64;
import java.util.List;

/** Writes what the model is shown in one turn, while counting what it costs. */
final class UserContent {
  /**
   * Gemini charges by resolution setting or by tile, and may spend this on however small a picture.
   */
  private static final int LEAST_PICTURE_BOUND = 2600;

  private final Viewport screen;
  private final ObjectNode content = Wire.object().put("role", "user");
  private final ArrayNode parts = content.putArray("parts");
  private int pictures;
  private long tokens;

  private UserContent(Viewport screen) {
    this.screen = screen;
  }

  /** Returns a content that answers no call. */
  static MessageLog.Message showing(String text, Observation observation, Viewport screen) {
    var writer = new UserContent(screen);
    writer.parts.addObject().put("text", text);
    writer.tokens += Cost.tokensOf(text);
    writer.addPicture(writer.parts, observation);
    return writer.finish();
  }

  /** Answers each call of a batch. */
  static MessageLog.Message answering(
      List<CallBatch.Answer<FunctionCall>> answers, Viewport screen) {
    var writer = new UserContent(screen);
    answers.forEach(writer::answer);
    return writer.finish();
  }

  private void answer(CallBatch.Answer<FunctionCall> answer) {
    FunctionCall call = answer.call();
    ObjectNode reply = parts.addObject().putObject("functionResponse").put("name", call.name());
    if (!call.id().isEmpty()) {
      reply.put("id", call.id());
    }
    ObjectNode response = reply.putObject("response");
    switch (answer.status()) {
      case RAN -> response.put("output", answer.words());
      case FAILED -> response.put("error", answer.words());
      case SKIPPED -> response.put("error", Prompts.SKIPPED);
    }
    // A held batch is answered only once the authority has allowed it.
    call.safetyDecision().ifPresent(decision -> response.put("safety_acknowledgement", "true"));
    if (Functions.isPredefined(call.name())) {
      // The API refuses a response to its own function that names no page.
      String url = answer.shown().url();
      response.put("url", url.isEmpty() ? "about:blank" : Untrusted.defuse(url));
    }
    tokens += Cost.tokensOf(reply.toString());
    if (!call.name().equals(Functions.READ_TEXT) && !call.name().equals(Functions.READ_DOWNLOAD)) {
      addPicture(reply.putArray("parts"), answer.shown());
    }
  }

  private void addPicture(ArrayNode list, Observation observation) {
    list.addObject()
        .putObject("inlineData")
        .put("mimeType", "image/png")
        .put("data", Base64.getEncoder().encodeToString(observation.png()));
    pictures++;
    tokens += Math.max(LEAST_PICTURE_BOUND, Cost.tokensOf(screen));
  }

  private MessageLog.Message finish() {
    return new MessageLog.Message(content, pictures, tokens);
  }
}
