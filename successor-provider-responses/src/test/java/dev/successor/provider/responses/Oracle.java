package dev.successor.provider.responses;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.openai.core.JsonField;
import com.openai.core.ObjectMappers;
import com.openai.models.responses.ResponseCreateParams;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Judges a request by OpenAI's own SDK, and by the rules of the API that the SDK does not check.
 */
final class Oracle {
  private Oracle() {}

  static void assertValid(JsonNode request) throws IOException, ReflectiveOperationException {
    assertThat(request.fieldNames()).toIterable().contains("model", "input", "tools");
    assertCallsAreAnswered(request.path("input"));
    assertThat(request.path("input").findValuesAsText("type"))
        .filteredOn("input_image"::equals)
        .as("beside the computer tool, the API takes one input image")
        .hasSizeLessThan(2);
    assertThat(request.findValues("pending_safety_checks")).isEmpty();
    assertThat(request.findValues("acknowledged_safety_checks")).isEmpty();

    // The SDK demands the empty list that the API refuses.
    JsonNode copy = request.deepCopy();
    for (JsonNode item : copy.path("input")) {
      if (item.path("type").asText().equals("computer_call")) {
        ((ObjectNode) item).putArray("pending_safety_checks");
      }
    }
    var body =
        ObjectMappers.jsonMapper().readValue(copy.toString(), ResponseCreateParams.Body.class);
    body.validate();
    List<String> unknown = new ArrayList<>();
    collectUnknownFields(body, unknown);
    // The guides recommend a screenshot's detail, which the SDK lacks.
    unknown.removeIf("ResponseComputerToolCallOutputScreenshot.detail"::equals);
    assertThat(unknown).as("fields that the SDK does not know").isEmpty();
  }

  static void assertCallsAreAnswered(JsonNode input) {
    List<String> open = new ArrayList<>();
    for (JsonNode item : input) {
      String type = item.path("type").asText();
      String id = item.path("call_id").asText();
      if (type.endsWith("_call")) {
        open.add(type + "_output " + id);
      } else if (type.endsWith("_call_output")) {
        assertThat(open.remove(type + " " + id)).as("%s answers a call", id).isTrue();
      }
    }
    assertThat(open).as("calls with no output").isEmpty();
  }

  private static void collectUnknownFields(Object value, List<String> unknown)
      throws ReflectiveOperationException {
    if (value instanceof JsonField<?> field) {
      collectUnknownFields(field.asKnown().orElse(null), unknown);
    } else if (value instanceof List<?> list) {
      for (Object element : list) {
        collectUnknownFields(element, unknown);
      }
    } else if (value != null && value.getClass().getName().startsWith("com.openai.models")) {
      for (Field field : value.getClass().getDeclaredFields()) {
        field.setAccessible(true);
        if (field.get(value) instanceof Map<?, ?> extra) {
          // A function's parameters are a free-form schema.
          if (!value.getClass().getSimpleName().equals("Parameters")) {
            extra.keySet().forEach(it -> unknown.add(value.getClass().getSimpleName() + "." + it));
          }
        } else if (!Modifier.isStatic(field.getModifiers())) {
          collectUnknownFields(field.get(value), unknown);
        }
      }
    }
  }
}
