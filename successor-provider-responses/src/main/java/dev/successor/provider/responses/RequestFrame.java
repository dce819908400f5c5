package dev.successor.provider.responses;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.successor.api.Action;
import dev.successor.core.provider.ActionSchema;
import dev.successor.core.provider.Frame;
import dev.successor.core.provider.Instructions;
import dev.successor.core.provider.Wire;
import dev.successor.provider.ModelService;
import dev.successor.spi.Briefing;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** All of a request but its input: the part that is the same on every turn. */
final class RequestFrame {
  /** What the computer tool cannot say. It goes back and forward with mouse buttons. */
  private static final Set<Action.Type> FUNCTIONS =
      Set.of(
          Action.Type.TRIPLE_CLICK,
          Action.Type.NAVIGATE,
          Action.Type.READ_TEXT,
          Action.Type.UPLOAD,
          Action.Type.READ_DOWNLOAD);

  /** An allowance for the provider's own description of the computer tool, which is unpublished. */
  private static final int COMPUTER_TOOL_TOKENS = 3000;

  private final List<String> functions = new ArrayList<>();
  private final Frame frame;

  RequestFrame(ModelService service, Briefing briefing) {
    ObjectNode request =
        Wire.object()
            .put("model", service.model())
            .put("instructions", Instructions.of(briefing, protocol(briefing.actionTypes())))
            .put("store", false)
            .put("max_output_tokens", service.maxOutputTokens());
    request.putArray("include").add("reasoning.encrypted_content");
    ArrayNode tools = request.putArray("tools");
    tools.addObject().put("type", "computer");
    for (Action.Type type : briefing.actionTypes()) {
      if (FUNCTIONS.contains(type)) {
        functions.add(ActionSchema.name(type));
        tools.add(function(type, briefing));
        request.put("parallel_tool_calls", false);
      }
    }
    frame = new Frame(request, "input");
  }

  private static String protocol(Set<Action.Type> offered) {
    return Prompts.PROTOCOL
        + (offered.contains(Action.Type.BACK) ? Prompts.BACK : "")
        + (offered.contains(Action.Type.FORWARD) ? Prompts.FORWARD : "");
  }

  private static ObjectNode function(Action.Type type, Briefing briefing) {
    ActionSchema schema = ActionSchema.of(type, briefing.policy(), /* fractional= */ false);
    return Wire.object()
        .put("type", "function")
        .put("name", ActionSchema.name(type))
        .put("description", schema.purpose())
        .put("strict", true)
        .set("parameters", Wire.parse(schema.parameters()).orElseThrow());
  }

  /** Returns the names of the function tools that the model is offered. */
  List<String> functions() {
    return List.copyOf(functions);
  }

  long tokens() {
    return frame.tokens() + COMPUTER_TOOL_TOKENS;
  }

  /** Returns the parts of a body whose input is these items, each already written as JSON. */
  List<byte[]> around(List<byte[]> items) {
    return frame.around(items);
  }
}
