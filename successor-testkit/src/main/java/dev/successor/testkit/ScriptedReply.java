package dev.successor.testkit;

import dev.successor.api.Action;
import dev.successor.api.JsonObject;
import dev.successor.api.MouseButton;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** One line of a {@link ScriptedProvider}'s script, written in the protocol that is asked for. */
@FunctionalInterface
interface ScriptedReply {
  /** A status and a body. */
  record Http(int status, String body) {
    static Http error(int status, String message) {
      return new Http(status, object("error", object("message", message)).toString());
    }
  }

  Http render(ScriptedProvider.Request request, int number);

  /** The protocols, each known by the end of its path. */
  enum Protocol {
    RESPONSES("/v1/responses"),
    MESSAGES(".*/v1/messages|.*:rawPredict|.*/invoke"),
    GEMINI(".*:generateContent"),
    CHAT("/v1/chat/completions");

    private final String paths;

    Protocol(String paths) {
      this.paths = paths;
    }

    static Http answer(String path, Function<Protocol, Http> reply) {
      return Stream.of(values())
          .filter(protocol -> path.matches(protocol.paths))
          .findFirst()
          .map(reply)
          .orElseGet(() -> Http.error(404, "the scripted provider serves nothing at this path"));
    }
  }

  static ScriptedReply acting(List<Action> batch) {
    List<JsonObject> actions = batch.stream().map(ScriptedReply::written).toList();
    return (request, number) ->
        Protocol.answer(
            request.path(),
            protocol ->
                switch (protocol) {
                  case RESPONSES -> call(batch, number);
                  case MESSAGES ->
                      MessagesReply.acting(
                          batch,
                          request.header("anthropic-beta").isPresent()
                              || request.path().endsWith("/invoke"),
                          number);
                  case GEMINI -> GeminiReply.acting(batch, request.body(), number);
                  case CHAT ->
                      completion(object("summary", "", "actions", actions, "done", false), number);
                });
  }

  static Http finished(String summary, String path, int number) {
    JsonObject text = object("type", "output_text", "text", summary, "annotations", List.of());
    JsonObject item =
        object(
            "type",
            "message",
            "role",
            "assistant",
            "phase",
            "final_answer",
            "content",
            List.of(text));
    return Protocol.answer(
        path,
        protocol ->
            switch (protocol) {
              case RESPONSES -> response(item, "msg_", number);
              case MESSAGES -> MessagesReply.finishing(summary, number);
              case GEMINI -> GeminiReply.finishing(summary, number);
              case CHAT ->
                  completion(
                      object("summary", summary, "actions", List.of(), "done", true), number);
            });
  }

  private static Http call(List<Action> batch, int number) {
    Set<Action.Type> functions =
        Set.of(
            Action.Type.TRIPLE_CLICK,
            Action.Type.NAVIGATE,
            Action.Type.READ_TEXT,
            Action.Type.UPLOAD,
            Action.Type.READ_DOWNLOAD);
    JsonObject.Builder call = JsonObject.builder().put("call_id", "call_" + number);
    if (batch.stream().map(Action::type).noneMatch(functions::contains)) {
      call.put("type", "computer_call")
          .put("actions", batch.stream().map(ScriptedReply::computerAction).toList())
          .put("pending_safety_checks", List.of());
      return response(call.build(), "cu_", number);
    }
    if (batch.size() > 1) {
      return Http.error(500, "script a triple click, navigate or read_text as a batch of its own");
    }
    Action action = batch.get(0);
    call.put("type", "function_call")
        .put("name", action.type())
        .put("arguments", written(action).toBuilder().remove("type").build().toString());
    return response(call.build(), "fc_", number);
  }

  private static JsonObject computerAction(Action action) {
    if (action.type() == Action.Type.BACK || action.type() == Action.Type.FORWARD) {
      return object("type", "click", "button", action.type(), "x", 0, "y", 0);
    }
    return action.button() == MouseButton.MIDDLE
        ? written(action).toBuilder().put("button", "wheel").build()
        : written(action);
  }

  private static JsonObject written(Action action) {
    JsonObject json = action.toJson();
    return action.points().isEmpty()
        ? json
        : json.toBuilder()
            .remove("modifiers")
            .put("keys", action.modifiers().stream().map(Enum::name).toList())
            .build();
  }

  private static Http response(JsonObject item, String idPrefix, int number) {
    JsonObject reasoning =
        object("type", "reasoning", "id", "rs_" + number, "summary", List.of()).toBuilder()
            .put("encrypted_content", "scripted-reasoning-" + number)
            .build();
    JsonObject completed =
        item.toBuilder().put("id", idPrefix + number).put("status", "completed").build();
    JsonObject response =
        object("id", "resp_" + number, "object", "response", "model", "scripted").toBuilder()
            .put("status", "completed")
            .put("output", List.of(reasoning, completed))
            .put("usage", usage("input_tokens", "output_tokens"))
            .build();
    return new Http(200, response.toString());
  }

  private static Http completion(JsonObject step, int number) {
    return chatMessage(object("content", step.toString()), "stop", number);
  }

  static Http calling(String tool, String arguments, int number) {
    JsonObject call =
        object(
            "id",
            "call_" + number,
            "type",
            "function",
            "function",
            object("name", tool, "arguments", arguments));
    return chatMessage(object("tool_calls", List.of(call)), "tool_calls", number);
  }

  static Http chatMessage(JsonObject fields, String finishReason, int number) {
    JsonObject message = fields.toBuilder().put("role", "assistant").build();
    JsonObject completion =
        object("id", "chat_" + number, "object", "chat.completion", "model", "scripted").toBuilder()
            .put(
                "choices",
                List.of(object("index", 0, "finish_reason", finishReason, "message", message)))
            .put("usage", usage("prompt_tokens", "completion_tokens"))
            .build();
    return new Http(200, completion.toString());
  }

  private static JsonObject usage(String input, String output) {
    return object(input, 1000, output, 10, "total_tokens", 1010);
  }

  static JsonObject object(Object... namesAndValues) {
    JsonObject.Builder object = JsonObject.builder();
    for (int i = 0; i < namesAndValues.length; i += 2) {
      object.put((String) namesAndValues[i], namesAndValues[i + 1]);
    }
    return object.build();
  }
}
