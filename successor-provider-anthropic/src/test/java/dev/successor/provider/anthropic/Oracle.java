package dev.successor.provider.anthropic;

import static org.assertj.core.api.Assertions.assertThat;

import com.anthropic.core.JsonField;
import com.anthropic.core.JsonValue;
import com.anthropic.core.ObjectMappers;
import com.anthropic.models.beta.messages.BetaStopReason;
import com.anthropic.models.beta.messages.BetaToolUseBlock;
import com.anthropic.models.messages.ComputerToolUseBlock;
import com.anthropic.models.messages.MessageCreateParams;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Judges JSON by Anthropic's own SDK, and by the rules of the API that the SDK does not check. */
final class Oracle {
  private static final Set<String> FREE_FORM = Set.of("Input", "InputSchema", "Properties");

  private Oracle() {}

  static void assertValidRequest(JsonNode request)
      throws IOException, ReflectiveOperationException {
    // The SDK knows the earlier computer tools only as betas.
    Object body =
        request.at("/tools/0").has("name")
            ? ObjectMappers.jsonMapper()
                .readValue(
                    request.toString(),
                    com.anthropic.models.beta.messages.MessageCreateParams.Body.class)
                .validate()
            : ObjectMappers.jsonMapper()
                .readValue(request.toString(), MessageCreateParams.Body.class)
                .validate();
    assertThat(unknownFields(body)).as("fields that the SDK does not know").isEmpty();

    JsonNode messages = request.path("messages");
    assertThat(messages.size() % 2).as("the user speaks first and last").isOne();
    List<String> open = List.of();
    for (int i = 0; i < messages.size(); i++) {
      JsonNode message = messages.get(i);
      assertThat(message.path("role").asText()).isEqualTo(i % 2 == 0 ? "user" : "assistant");
      if (i % 2 == 0) {
        assertAnswers(message.path("content"), open);
      }
      open = calls(message.path("content"), "tool_use", "id");
    }
  }

  /** Returns a reply, built by the SDK, that calls an earlier computer tool. */
  static String callingEarlierTool(Map<String, Object> input) throws IOException {

    BetaToolUseBlock call =
        BetaToolUseBlock.builder()
            .id("toolu_1")
            .name("computer")
            .input(JsonValue.from(input))
            .build();
    ObjectNode reply =
        ObjectMappers.jsonMapper()
            .createObjectNode()
            .putPOJO("stop_reason", BetaStopReason.TOOL_USE);
    reply.putArray("content").addPOJO(call);
    reply
        .putObject("usage")
        .put("input_tokens", 100)
        .put("cache_read_input_tokens", 4000)
        .put("cache_creation_input_tokens", 900)
        .put("output_tokens", 70);
    return ObjectMappers.jsonMapper().writeValueAsString(reply);
  }

  /** Checks that a fixture is a call that the real model could make. */
  static void assertValidCall(String block) throws IOException {
    ObjectMappers.jsonMapper().readValue(block, ComputerToolUseBlock.class).validate();
  }

  private static void assertAnswers(JsonNode content, List<String> open) {
    assertThat(calls(content, "tool_result", "tool_use_id")).isEqualTo(open);
    assertThat(content.valueStream().limit(open.size()))
        .as("results come first")
        .allMatch(block -> block.has("tool_use_id"));
    assertThat(content.findValuesAsText("text")).doesNotContain("");
    assertThat(content.valueStream().filter(block -> block.has("is_error")))
        .as("an error holds only text")
        .allMatch(block -> block.findValues("source").isEmpty());
  }

  private static List<String> calls(JsonNode content, String type, String idName) {
    return content
        .valueStream()
        .filter(block -> block.path("type").asText().equals(type))
        .map(block -> block.path("toolset_name").asText() + " " + block.path(idName).asText())
        .toList();
  }

  private static List<String> unknownFields(Object value) throws ReflectiveOperationException {
    List<Object> parts = new ArrayList<>();
    List<String> unknown = new ArrayList<>();
    if (value instanceof JsonField<?> field) {
      field.asKnown().ifPresent(parts::add);
    } else if (value instanceof List<?> list) {
      parts.addAll(list);
    } else if (value instanceof Map<?, ?> extra) {
      extra.keySet().forEach(name -> unknown.add(name.toString()));
    } else if (isModel(value)) {
      for (Field field : value.getClass().getDeclaredFields()) {
        field.setAccessible(true);
        if (!Modifier.isStatic(field.getModifiers())) {
          parts.add(field.get(value));
        }
      }
    }
    for (Object part : parts) {
      unknown.addAll(unknownFields(part));
    }
    return unknown;
  }

  private static boolean isModel(Object value) {
    return value != null
        && value.getClass().getName().startsWith("com.anthropic.models")
        && !FREE_FORM.contains(value.getClass().getSimpleName());
  }
}
